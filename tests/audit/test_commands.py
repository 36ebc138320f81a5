import json
import sys

import pytest
from auditing import audit, handler, on, write
from systems import WINDOWS, needs_modes

from sprag.audit.commands import surroundings
from sprag.audit.commands.unix_machine import UnixMachine


@pytest.fixture(autouse=True)
def programs(home, monkeypatch):
    """A PATH of known programs. Each would leave a trace if the audit ran it."""
    for name in ("python3", "node", "bash", "sh", "uv", "npx", "pwsh", "env", "jq", "cmd", "bun"):
        write(home / "bin" / (name + ".exe" * WINDOWS), f"#!/bin/sh\n: > {home}/ran\n").chmod(0o755)
    monkeypatch.setenv("PATH", str(home / "bin"))
    yield
    assert not (home / "ran").exists()


def found(rule, command, event="PostToolUse", live=False, **keys):
    findings = audit(on(event, handler(command, **keys)), live).findings
    return [finding for finding in findings if finding.rule == rule]


def matches(rule, command, **keys):
    return [finding.match for finding in found(rule, command, **keys)]


@pytest.mark.parametrize(
    ("command", "path"),
    [
        ("./check.sh", "./check.sh"),
        ("python3 -u -W ignore hook.py --x", "hook.py"),
        ("A=1 env B=2 timeout 5 node --require x .claude/a.js", ".claude/a.js"),
        ("uv run --with rich .claude/a.py", ".claude/a.py"),
        ("uv run python tools/a.py", "tools/a.py"),
        ("npx -y tsx hooks/a.ts", "hooks/a.ts"),
        ("bun run hooks/a.ts", "hooks/a.ts"),
        ("pwsh -ExecutionPolicy Bypass -File a.ps1", "a.ps1"),
        ("bash -lc 'jq . | scripts/a.sh'", "scripts/a.sh"),
        ("bash -c 'A=b; scripts/a.sh'", "scripts/a.sh"),
        ("bash +x -eo pipefail a.sh", "a.sh"),
        ("cd web && node a.js", "a.js"),
        ("(cd /tmp && true); node a.js", "a.js"),
        ("if true; then . lib/a.sh; fi", "lib/a.sh"),
        ("X=$(node_modules/.bin/tsc)", "node_modules/.bin/tsc"),
    ],
)
def test_a_relative_path_is_found_behind_anything(command, path):
    assert matches("relative-path", command) == [path]


@pytest.mark.parametrize(
    "command",
    [
        'cd "$CLAUDE_PROJECT_DIR" && cd web && ./check.sh',
        'cd "$(git rev-parse --show-toplevel)"; python3 a.py',
        'uv run --directory "$CLAUDE_PROJECT_DIR" a.py',
        '"$CLAUDE_PROJECT_DIR"/a.sh docs/a.md',
        'cd "$CLAUDE_PROJECT_DIR" && env -C web ./a.sh',
        "env -C /srv bash -c ./a.sh",
        "uv run -m pytest tests/a.py",
        "python3 ~/a.py",
        "python3 -m pytest tests/a.py",
        "python3 -c 'open(\"a/b.py\")'",
        "npx @scope/tool src/a.ts",
        "npx prettier --write src/a.ts",
        "bun run lint",
        "pwsh -File C:/hooks/a.ps1",
        "echo ./a.sh # ./b.sh",
    ],
)
def test_an_anchored_path_or_a_mere_argument_passes(command):
    assert matches("relative-path", command) == []


def test_exec_form_and_powershell_are_read_too():
    assert matches("relative-path", "pwsh", args=["-File", "a/b.ps1"]) == ["a/b.ps1"]
    assert matches("relative-path", "node", args=["${CLAUDE_PROJECT_DIR}/a.js"]) == []
    assert matches("relative-path", "& ./a.ps1", shell="powershell") == ["./a.ps1"]
    assert audit(on("Stop", handler("Get-Date | % { $_ }", shell="powershell"))).findings == []


@pytest.mark.parametrize(
    ("command", "is_split"),
    [
        ("$CLAUDE_PROJECT_DIR/a.sh", True),
        ("cd ${CLAUDE_PROJECT_DIR:-.} && true", True),
        ('echo "$(jq . $CLAUDE_PROJECT_DIR/a)"', True),
        ('bash -c "cd $CLAUDE_PROJECT_DIR"', True),
        ("[ -d $CLAUDE_PROJECT_DIR ]", True),
        ('"${CLAUDE_PROJECT_DIR}"/a.sh', False),
        ("D=$CLAUDE_PROJECT_DIR/a; true", False),
        ("[[ -d $CLAUDE_PROJECT_DIR ]]", False),
        ("case $CLAUDE_PROJECT_DIR in a) true;; esac", False),
        ("bash -c \"cd '$CLAUDE_PROJECT_DIR'\"", False),
        ("echo $CLAUDE_PROJECT_DIR", False),
        ("node $HOME/a.js", False),
    ],
)
def test_a_folder_variable_needs_quotes_only_where_the_shell_splits(command, is_split):
    assert bool(matches("unquoted-variable", command)) is is_split


@pytest.mark.parametrize(
    "command",
    [
        'jq . "$CLAUDE_FILE_PATHS"',
        'echo "${TOOL_INPUT:-none}"',
        "bash -c 'echo $CLAUDE_TOOL_NAME'",
        "python3 -c 'import os; os.environ[\"CLAUDE_HOOK_DATA\"]'",
        "node -e 'process.env.CLAUDE_TOOL_INPUT'",
        'echo "$CLAUDE_SESSION_ID"',
        "echo '$CLAUDE_TOOL_INPUT' | jq .",
        '"${CLAUDE_PLUGIN_ROOT}/a.sh"',
        'echo a >> "$CLAUDE_ENV_FILE"',
        r'"%USERPROFILE%\a.bat"',
    ],
)
def test_a_variable_that_is_never_set_is_reported(command):
    assert len(found("phantom-env", command)) == 1


@pytest.mark.parametrize(
    "command",
    [
        'FILE_PATH=$(jq -r .a); echo "$FILE_PATH"',
        'jq -r .a | while read -r file; do echo "$file"; done',
        'for file in a b; do echo "$file"; done',
        "env TOOL_NAME=a sh -c 'echo $TOOL_NAME'",
        'echo "${CLAUDE_FILE_PATH:-$(jq -r .a)}"',
        "echo '$file' \\$TOOL_INPUT",
        'echo "$CLAUDE_MY_DASHBOARD $CLAUDE_CODE_SESSION_ID $TMUX_PANE"',
        "echo $(date +%Y%m%d_%H%M%S) 100%",
        r'cmd /c "%USERPROFILE%\a.bat"',
    ],
)
def test_a_variable_that_something_sets_passes(command):
    assert found("phantom-env", command) == []


def test_the_env_file_is_set_at_the_start_of_a_session():
    assert audit(on("SessionStart", handler('echo "A=1" >> "$CLAUDE_ENV_FILE"'))).findings == []


def test_env_in_the_settings_defines_a_variable():
    assert (
        audit({"env": {"TOOL_NAME": "a"}, **on("Stop", handler("echo $TOOL_NAME"))}).findings == []
    )


@pytest.mark.parametrize(
    ("command", "keys", "reason"),
    [
        ("gone --flag", {}, "not on PATH"),
        ("node ~/gone.js", {}, "does not exist"),
        ('node "$CLAUDE_PROJECT_DIR/gone.js"', {}, "does not exist"),
        ('cd "$HOME" && node here.js', {}, "does not exist"),
        pytest.param('"$CLAUDE_PROJECT_DIR"/here.js', {}, "not executable", marks=needs_modes),
        ('node "~/project/here.js"', {}, "~ is not replaced"),
        ("node '$CLAUDE_PROJECT_DIR/here.js'", {}, "is not replaced"),
        ("node", {"args": ["$HOME/project/here.js"]}, "$HOME is not replaced"),
        ("node /a/b.js", {"args": []}, "the name of one program"),
        (r"node C:\hooks\a.js", {}, "backslashes"),
    ],
)
def test_a_missing_program_is_explained(project, command, keys, reason):
    write(project / "here.js", "")
    [finding] = found("missing-program", command, **keys)
    assert reason in finding.message


@pytest.mark.parametrize(
    "command",
    [
        'node "$CLAUDE_PROJECT_DIR/a b.js"',
        r"node ~/project/a\ b.js",
        "[ -f ~/gone.py ] && python3 ~/gone.py",
        "test -f ~/gone.py || exit 0; python3 ~/gone.py",
        "command -v gone >/dev/null && gone",
        "gone || true",
        "env -S 'node \"${HOME}/project/a b.js\"'",
        "cat() { true; }; cat <<끝\n글\n끝",
        "f() { true; }; f",
        'PATH="$HOME/x:$PATH" gone',
        'python3 "$UNKNOWN/a.py"',
        "python3 ~/*/a.py",
        "python3 - <<'EOF'\nit's\nEOF",
    ],
)
def test_a_program_that_is_there_or_optional_passes(project, command):
    write(project / "a b.js", "")
    assert audit(on("PreToolUse", handler(command)), live=True).findings == []


@pytest.mark.parametrize(
    ("command", "event", "keys", "level"),
    [
        ("python3 /gone.py", "UserPromptSubmit", {}, "error"),
        ("python3", "PreToolUse", {"args": ["/gone.py"]}, "error"),
        ("jq . | python3 /gone.py 2>/dev/null", "PreToolUse", {}, "error"),
        ("bash -c 'cd / && uv run gone.py'", "PreToolUse", {}, "error"),
        ("/gone || exit 2", "PreToolUse", {}, "error"),
        ("/gone", "UserPromptSubmit", {"onFailure": "block"}, "error"),
        ("python3 /gone.py", "Stop", {}, "warning"),
        ("python3 /gone.py", "SessionStart", {}, "warning"),
        ("python3 /gone.py", "PreToolUse", {"async": True}, "warning"),
        ("python3 /gone.py || true", "PreToolUse", {}, "warning"),
        ("python3 /gone.py; exit 0", "PreToolUse", {}, "warning"),
        ("python3 /gone.py &", "PreToolUse", {}, "warning"),
        ("python3 /gone.py | jq .", "PreToolUse", {}, "warning"),
        ("node /gone.js", "PreToolUse", {}, "warning"),
        ("/gone/python3 /gone.py", "PreToolUse", {}, "warning"),
    ],
)
def test_only_a_lock_out_in_live_settings_is_an_error(command, event, keys, level):
    if WINDOWS:  # There a path without a drive proves nothing.
        command, keys = json.loads(json.dumps([command, keys]).replace("/gone", "C:/gone"))
    assert {f.level for f in found("missing-program", command, event, True, **keys)} == {level}
    assert {f.level for f in found("missing-program", command, event, False, **keys)} == {"warning"}


def test_a_hook_that_never_runs_locks_nobody_out():
    settings = {"disableAllHooks": True, **on("UserPromptSubmit", handler("python3 /gone.py"))}
    assert {finding.level for finding in audit(settings, live=True).findings} == {"warning"}


def test_a_relative_python_guard_locks_out_after_cd(project):
    write(project / "a.py", "")
    for live, level in ((True, "error"), (False, "warning")):
        [finding] = found("relative-path", "python3 a.py", "PreToolUse", live)
        assert finding.level == level


@pytest.mark.parametrize(
    ("program", "is_versioned"),
    [
        ("~/.nvm/versions/node/v22.1.0/bin/node", True),
        ("/opt/homebrew/Cellar/node/22.1.0/bin/node", True),
        ("~/.pyenv/versions/3.12.1/bin/python", True),
        ("~/.local/share/mise/installs/node/22.1/bin/node", True),
        ("/usr/bin/python3.11", True),
        ("C:/Python312/python.exe", True),
        ("/usr/bin/python3", False),
        ("~/.pyenv/shims/python", False),
        ("~/app-1.2/hook.sh", False),
    ],
)
def test_a_versioned_path_is_reported(program, is_versioned):
    assert bool(found("versioned-interpreter", program)) is is_versioned


def test_our_own_handler_is_sound():
    ours = handler(sys.executable, args=["-E", "-P", "-m", "sprag.hooks", "UserPromptSubmit"])
    assert audit(on("UserPromptSubmit", ours), live=True).findings == []


def test_an_open_quote_locks_out():
    [finding] = found("shell-syntax", "echo 'it's done'", "UserPromptSubmit", live=True)
    assert finding.level == "error"


@pytest.mark.parametrize("is_dash", [True, False])
def test_bash_syntax_matters_only_under_dash(monkeypatch, is_dash):
    machine = UnixMachine(None)
    machine.sh_is_dash = is_dash
    monkeypatch.setattr(surroundings, "this_machine", lambda _: machine)
    assert matches("shell-syntax", "[[ -n a ]] && true") == (["[["] if is_dash else [])
    assert matches("shell-syntax", "bash -c '[[ -n a ]]'") == []
