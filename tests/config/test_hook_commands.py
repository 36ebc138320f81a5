"""The status line starts in every shell that the client may give it to."""

import json

import pytest
from both_shells import AWKWARD_NAME
from running import ROOT, path_with_sprag, payload, spawn
from systems import needs_sh

from sprag.config import hook_commands
from sprag.core import own_command
from sprag.core.secrets import mask, mask_settings

CHIP = "✍️ Korean style"
# Away from Windows the wrapper gives this to sh, whichever shell started the wrapper.
OWN_LINE = r"""printf '%s ' "it's" ‘한\\글’ 100%22 "a  b" x=/y; grep -c "세션" # \ """.strip()
OWN_OUTPUT = "it's ‘한\\글’ 100%22 a  b x=/y 1"
WITH_SPRAG = path_with_sprag()


@pytest.fixture
def sent():
    return payload("statusLine", session_name="세션")


def line_of(settings_path):
    return json.loads(settings_path.read_bytes())["statusLine"]["command"]


def with_line(command):
    return json.dumps({"statusLine": {"type": "command", "command": command}})


def test_the_chip_starts_from_any_path(
    shell, windows_quoting, awkward_python, sprag, settings_path, home, monkeypatch, sent
):
    monkeypatch.setenv("SPRAG_STATE_DIR", str(home / AWKWARD_NAME / "state"))
    sprag("bern", "on")
    ran = shell(line_of(settings_path), sent, env={"SPRAG_STATE_DIR": ""})
    # Only the session's id, from standard input, brings the word in brackets.
    assert (ran.code, ran.out) == (0, "✍️ Bärndütsch (waiting)\n")


@needs_sh
@pytest.mark.parametrize("form", ["--no-portable", "--portable"])
def test_the_users_line_arrives_whole_and_comes_back_exactly(
    shell, windows_quoting, awkward_python, sprag, settings_path, sent, form
):
    settings_path.write_text(with_line(OWN_LINE))
    sprag("korean", "on", form), sprag("statusline", "on")
    ran = shell(line_of(settings_path), sent, env={"PATH": WITH_SPRAG})
    assert (ran.code, ran.out.rstrip("\n"), ran.err) == (0, f"{OWN_OUTPUT}  {CHIP}", "")
    sprag("statusline", "off")
    assert line_of(settings_path) == OWN_LINE


@pytest.mark.parametrize(
    ("line", "wrapped"),
    [
        ("npx -y ccstatusline@latest", "npx -y ccstatusline@latest"),
        (r"~/.claude/line.sh 5% C:\a https://b/c", r"~/.claude/line.sh 5% C:\a https://b/c"),
        ("jq -r '.a + \"5%\"'", "%escaped jq -r %27.a + %225%25%22%27"),
        ("/c/Users/홍/line.sh", "%escaped %2Fc/Users/홍/line.sh"),
        ("node C:/a.js --b=/c", "%escaped node C:%2Fa.js --b=%2Fc"),
        ("dir \\\\a\\b\\", "%escaped dir %5C\\a\\b%5C"),
        ("", "%escaped "),
    ],
)
def test_on_windows_only_what_would_be_lost_is_escaped(windows_quoting, line, wrapped):
    assert hook_commands.status_line(line).endswith(f" --wrap '{wrapped}'")


@pytest.mark.parametrize(
    ("value", "line"), [("5% %2 %zz %+1 %", "5% %2 %zz %+1 %"), ("%ff%ed%95%9c", "\ufffd한")]
)
def test_escapes_that_the_user_got_wrong_are_no_error(value, line):
    assert own_command.unescaped(own_command.ESCAPED + value) == line


@pytest.mark.parametrize("portable", [False, True])
@pytest.mark.parametrize(
    "line",
    [
        'curl -H "Authorization: Bearer hunter2hunter2" x',
        "curl -u 'me:hunter2hunter2' x",
        'API_TOKEN="a hunter2hunter2" x',
        "x --password 'hunter2hunter2'",
    ],
)
def test_a_secret_is_still_hidden_inside_the_wrapper(windows_quoting, line, portable):
    command = hook_commands.status_line(line, portable=portable)
    assert "hunter2" not in mask(command) + mask_settings(with_line(command))


def test_no_line_has_syntax_that_only_powershell_7_knows(pwsh, windows_quoting):
    lines = [
        *(hook_commands.status_line(i, portable=p) for i in (None, "a && b") for p in (0, 1)),
        hook_commands.portable_handler("Stop", ["korean"])["command"],
        own_command.plugin_hook("hook Stop"),
        (ROOT / "packaging/plugin/scripts/sprag.ps1").read_text("ascii"),
    ]
    script = """foreach ($line in $env:LINES | ConvertFrom-Json) {
        $tokens = $errors = $null
        $parser = [Management.Automation.Language.Parser]
        $null = $parser::ParseInput($line, [ref]$tokens, [ref]$errors)
        $errors.Count + @($tokens.Kind -match 'AndAnd|OrOr|Question').Count
    }"""
    env = {"LINES": json.dumps([*lines, "a && b"])}
    ran = spawn([pwsh, "-NoProfile", "-Command", script], env=env)
    assert ran.out.split() == ["0"] * len(lines) + ["1"]
