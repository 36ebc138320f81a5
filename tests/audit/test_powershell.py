import json
from pathlib import Path

import pytest
from auditing import audit, handler, on, write

from sprag.audit.fix.repairs import repaired


@pytest.fixture(autouse=True)
def scripts(project):
    for name in ("a.ps1", "a/b.ps1", "hooks/a.ps1", "hooks/a.py"):
        write(project / name, "")


IN_HERE_STRING = 'echo @"\nA 5" disk isn\'t in {}\n"@'


def findings(command, **keys):
    return audit(on("Stop", handler(command, shell="powershell", **keys))).findings


def fixed(command, **keys):
    raw = json.dumps(on("Stop", handler(command, **keys))).encode()
    return json.loads(repaired(raw, Path("a.json")))["hooks"]["Stop"][0]["hooks"][0]["command"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('& "$CLAUDE_PROJECT_DIR/a.ps1"', '& "$env:CLAUDE_PROJECT_DIR/a.ps1"'),
        ('"$CLAUDE_PROJECT_DIR"/a/b.ps1 -X', '& "$env:CLAUDE_PROJECT_DIR/a/b.ps1" -X'),
        (r"cls; $CLAUDE_PROJECT_DIR\a.ps1", r"cls; & $env:CLAUDE_PROJECT_DIR\a.ps1"),
        ('pwsh -File "$CLAUDE_PROJECT_DIR"/a.ps1', 'pwsh -File "$env:CLAUDE_PROJECT_DIR/a.ps1"'),
        ("“$CLAUDE_PROJECT_DIR”/a.ps1", "& “$env:CLAUDE_PROJECT_DIR/a.ps1”"),
        (
            IN_HERE_STRING.format("$CLAUDE_PROJECT_DIR"),
            IN_HERE_STRING.format("$env:CLAUDE_PROJECT_DIR"),
        ),
        ("cd $claude_project_dir", "cd $env:CLAUDE_PROJECT_DIR"),
        ('"$CLAUDE_PROJECT_DIR/a.ps1" | gi', '"$env:CLAUDE_PROJECT_DIR/a.ps1" | gi'),
        ('echo "it\'s $CLAUDE_CODE_SESSION_ID"', 'echo "it\'s $env:CLAUDE_CODE_SESSION_ID"'),
    ],
)
def test_a_bare_variable_is_found_and_mended(before, after):
    [finding] = findings(before)
    assert (finding.rule, "$env:CLAUDE_" in finding.remedy) == ("phantom-env", True)
    assert fixed(before, shell="powershell") == after
    assert findings(after) == []
    assert fixed(before) == fixed(before, shell="powershell", args=[]) == before


@pytest.mark.parametrize(
    "command",
    [
        '& "${CLAUDE_PROJECT_DIR}/a.ps1"',
        '& "${env:CLAUDE_PROJECT_DIR}/a.ps1"',
        "bash -c 'echo \"$CLAUDE_PROJECT_DIR\"'",
        'echo "`$CLAUDE_PROJECT_DIR" # $CLAUDE_PROJECT_DIR',
        "echo ‘$CLAUDE_PROJECT_DIR’",
        "echo @'\nIt's $CLAUDE_PROJECT_DIR\n'@",
        "echo a;# $CLAUDE_PROJECT_DIR",
        "& “$env:CLAUDE_PROJECT_DIR/a.ps1” “a; ./gone.ps1”",
        "$CLAUDE_PROJECT_DIR = $env:CLAUDE_PROJECT_DIR; cd $CLAUDE_PROJECT_DIR",
    ],
)
def test_a_sound_command_is_left_alone(command):
    assert (findings(command), fixed(command, shell="powershell")) == ([], command)


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("./hooks/a.ps1", '& "$env:CLAUDE_PROJECT_DIR/hooks/a.ps1"'),
        ("python hooks/a.py", '`"$env:CLAUDE_PROJECT_DIR/hooks/a.py"'),
        ("cd $env:CLAUDE_PROJECT_ROOT", "$env:CLAUDE_PROJECT_DIR"),
        ("cd $env:CLAUDE_PLUGIN_ROOT", "$env:CLAUDE_PROJECT_DIR"),
        ("cd %USERPROFILE%/a", "$env:USERPROFILE"),
    ],
)
def test_the_advice_is_powershell_too(command, advice):
    [finding] = findings(command)
    assert advice in finding.remedy
