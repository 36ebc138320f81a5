"""How `hooks test` starts a hook, and how it ends one."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest
from hook_trials import handler, hook_ids, install_hooks, install_plugin, python
from systems import needs_sh, needs_signals

from sprag.user_hooks.tryout.answer import MOST_BYTES

STARTS_SLEEPER = """import subprocess, sys
sleeping = [sys._base_executable, "-c", "import time; time.sleep(300)"]
print(subprocess.Popen(sleeping, stdout=sys.stdout).pid)"""


def tried(sprag, hook, *options, event="SessionStart", stdin="", **settings):
    (name,) = install_hooks({event: [hook]}, **settings)
    return sprag("hooks", "test", name, "--json", *options, stdin=stdin).json


def assert_ends(pid):
    """Without an init process that collects it, an ended process stays as a zombie."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        for _ in range(600):
            if process.status() == psutil.STATUS_ZOMBIE:
                return
            psutil.wait_procs([process], 0.05)
        process.kill()
        pytest.fail("the process was left running")


@needs_sh
def test_a_shell_command_runs_in_the_project_with_the_clients_variables(
    sprag, project, monkeypatch
):
    monkeypatch.setenv("CLAUDE_PLUGIN_ROOT", "/of/another/hook")
    command = 'echo "$PWD $CLAUDE_PROJECT_DIR $A [$CLAUDE_PLUGIN_ROOT]"; : >> "$CLAUDE_ENV_FILE"'
    found = tried(sprag, command, env={"A": "b"})
    assert (found["stdout"], found["exit_code"]) == (f"{project} {project} b []\n", 0)


def test_exec_form_fills_in_placeholders_and_nothing_else(sprag, project):
    hook = python("import sys; print(*sys.argv[1:], end='')")
    hook["args"] += ["${CLAUDE_PROJECT_DIR}/a", "$HOME", "~", "a;b"]
    assert tried(sprag, hook)["stdout"] == f"{project}/a $HOME ~ a;b"


@needs_sh
def test_exec_form_uses_the_path_of_the_settings(sprag, home):
    (home / "mine").write_text("#!/bin/sh\necho Found\n")
    (home / "mine").chmod(0o755)
    assert tried(sprag, handler("mine", args=[]))["exit_code"] is None
    assert tried(sprag, handler("mine", args=[]), env={"PATH": str(home)})["context"] == "Found"


@needs_sh
def test_a_plugin_gets_its_folders(sprag, home):
    root = install_plugin(
        {"Stop": [handler('ls -d "${CLAUDE_PLUGIN_ROOT}" "$CLAUDE_PLUGIN_DATA"')]}
    )
    printed = sprag("hooks", "test", *hook_ids(), "--json").json["stdout"].split()
    assert printed == [str(home / ".claude/plugins/data/kit-skills-dir"), str(root)]


@pytest.mark.parametrize(
    ("event", "seconds"), [("PreToolUse", 600), ("UserPromptSubmit", 30), ("SessionEnd", 1.5)]
)
def test_the_default_timeout(sprag, event, seconds):
    assert tried(sprag, python("pass"), event=event)["timeout_seconds"] == seconds


@needs_sh
def test_a_timeout_ends_every_process_even_one_that_ignores_the_request(sprag, project):
    command = "trap '' TERM; sleep 300 & echo $! > pid; wait"
    found = tried(sprag, handler(command, timeout=2))
    assert (found["outcome"], found["exit_code"]) == ("times-out", None)
    assert_ends(int((project / "pid").read_text()))


def test_a_timeout_ends_a_process_whose_parent_is_gone(sprag):
    middle = f"subprocess.run([sys._base_executable, '-c', {STARTS_SLEEPER!r}], stdout=sys.stdout)"
    hook = python(f"import subprocess, sys, time; {middle}; time.sleep(300)", timeout=5)
    found = tried(sprag, hook)
    assert found["outcome"] == "times-out"
    assert_ends(int(found["stdout"]))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@needs_signals
def test_ending_sprag_ends_the_hook(project, number):
    os.mkfifo(project / "pid")
    (hook,) = install_hooks({"Stop": ["sleep 1; echo $$ > pid; exec sleep 300"]})
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "sprag", "hooks", "test", hook],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as running:
        pid = int((project / "pid").read_text())
        running.send_signal(number)
    assert running.returncode == 128 + number
    assert_ends(pid)


def test_a_child_that_holds_the_output_is_not_waited_for(sprag):
    found = tried(sprag, python(STARTS_SLEEPER))
    psutil.Process(int(found["context"])).kill()
    assert "left a process running" in found["notes"][0]


def test_much_output_is_cut_and_input_need_not_be_read(sprag):
    command = python(f"import os; print('y\\n' * {MOST_BYTES}); os.write(2, bytes([255]))")
    found = tried(sprag, command, "--payload", "-", stdin=json.dumps({"prompt": "a " * 500_000}))
    assert (found["exit_code"], found["stderr"]) == (0, "\ufffd")
    assert len(found["stdout"]) < 200_000
    assert "only the first 8 MB" in found["notes"][0]


@needs_sh
def test_a_dry_run_starts_nothing(sprag, project):
    found = tried(sprag, "touch ran", "--dry-run")
    assert found["started_as"] == "/bin/sh -c 'touch ran'"
    assert not (project / "ran").exists()


def test_a_disabled_hook_can_be_tried(sprag):
    (hook,) = install_hooks({"PreToolUse": [python("exit(2)")]})
    assert sprag("hooks", "disable", hook).code == 0
    found = sprag("hooks", "test", hook, "--json").json
    assert (found["outcome"], found["would_start"]) == ("blocks", False)


@pytest.mark.parametrize(
    ("event", "hook", "words"),
    [
        ("Stop", {"type": "prompt", "prompt": "Is it done?"}, "asks a model"),
        ("Stop", {"type": "agent", "prompt": "Check it."}, "starts a subagent"),
        ("Stop", {"type": "mcp_tool", "server": "a", "tool": "b"}, "MCP server"),
        ("Stop", {"type": "command", "command": 5}, "sprag audit"),
        ("Stop", {"type": "command", "command": "true", "args": "a"}, "sprag audit"),
        ("Stop", {"command": "true"}, "sprag audit"),
        ("Stopp", "true", "no event Stopp"),
    ],
)
def test_what_cannot_be_run_says_why(sprag, event, hook, words):
    ran = sprag("hooks", "test", *install_hooks({event: [hook]}))
    assert (ran.code, ran.out) == (1, "")
    assert words in ran.err


@pytest.mark.parametrize("is_moved", [False, True])
@pytest.mark.parametrize("form", [[], pytest.param(["--portable"], marks=needs_sh)])
def test_our_own_hooks_leave_the_real_ledger_alone(sprag, home, monkeypatch, form, is_moved):
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
    if is_moved:
        monkeypatch.setenv("SPRAG_STATE_DIR", str(home / "my state"))
    assert sprag("korean", "on", *form).code == 0
    hooks = hook_ids()
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    outcomes = {sprag("hooks", "test", hook, "--json").json["outcome"] for hook in hooks}
    assert outcomes == {"adds-context", "passes"}
    assert {path: path.read_bytes() for path in home.rglob("*") if path.is_file()} == before


@needs_sh
def test_our_hook_in_a_users_pipe_gets_another_state_folder(sprag, home):
    assert sprag("korean", "on").code == 0
    command = f"{sys.executable} -m sprag.hooks SessionStart --state '{home}/my state' | cat"
    assert tried(sprag, command)["outcome"] == "adds-context"
    assert not (home / "my state").exists()
