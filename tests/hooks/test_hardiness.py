"""Whatever they meet, the hooks exit 0 and give the right answer where there is one."""

import json
import sys
import venv

import pytest
from checking import replace_state_with_a_file
from packs import ENGLISH, SURE, given
from running import hook_command, payload, registered_handlers, run_handler, run_hook, spawn
from systems import WINDOWS, set_home

from sprag.clients.claude.adapter import CLAUDE
from sprag.config import paths
from sprag.core import failures, plan_file

ODD_FIELDS = ("session_id", "prompt", "cwd", "source", "tool_input", "last_assistant_message")
ODD_INPUTS = [
    b"",
    bytes(range(256)),
    b"[1]",
    b"[" * 100_000,
    b'{"prompt": "\\ud800 \xff", "session_id": "\\u0000", "cwd": "\\u0000"}',
    json.dumps(dict.fromkeys(ODD_FIELDS, 7)).encode(),
]


@pytest.fixture(autouse=True)
def packs(sprag):
    assert sprag("install", "--with", "korean", "--with", "bern").code == 0


@pytest.mark.parametrize("event", CLAUDE.events)
def test_odd_input_gives_json_or_nothing_and_no_crash(sprag, event):
    for raw in ODD_INPUTS:
        ran = sprag("hook", event, stdin=raw)
        assert (ran.code, ran.err) == (0, "")
        assert not ran.out or "decision" not in ran.json
    assert "Error" not in (paths.state_folder() / failures.LOG).read_text()


@pytest.mark.parametrize(
    "env", [{"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0"}, {"PYTHONIOENCODING": "cp949"}]
)
def test_any_locale(env):
    portable = [sys.executable, "-m", "sprag"]
    ran = spawn(
        [*portable, "hook", "UserPromptSubmit"], payload("UserPromptSubmit", prompt=SURE), env
    )
    assert (given(ran.context, "korean"), given(ran.context, "bern")) == ("full", "full")
    assert "✍️" in spawn([*portable, "statusline"], b"{}", env).out


def test_a_project_with_its_own_json_module(project):
    for name in ("json", "zlib", "sprag", "subprocess"):
        (project / f"{name}.py").write_text("raise SystemExit(2)")
    paths.choices_file().touch()
    ran = run_hook("SessionStart.startup", env={"PYTHONPATH": str(project)})
    assert given(ran.context, "korean") == "full"


def test_a_home_with_spaces_and_hangul(sprag, home, monkeypatch):
    set_home(monkeypatch, home / "홍 길동's")
    monkeypatch.setenv("XDG_STATE_HOME", str(home / "상태 폴더"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "설정 폴더"))
    sprag("korean", "on")
    # The client need not have been started with the same variables.
    monkeypatch.delenv("XDG_STATE_HOME"), monkeypatch.delenv("XDG_CONFIG_HOME")
    settings = home / "홍 길동's" / ".claude" / "settings.json"
    (handler,) = registered_handlers(settings)["SessionStart"]
    assert given(run_handler(handler, payload("SessionStart.startup")).context, "korean") == "full"
    line = json.loads(settings.read_text("utf-8"))["statusLine"]
    assert run_handler(line, payload("statusLine")).out == "✍️ Korean style\n"


def test_an_unwritable_state_folder_still_gives_the_rules_once(hook, monkeypatch):
    replace_state_with_a_file(monkeypatch)
    assert given(hook("SessionStart.startup").context, "korean") == "full"
    assert hook("SessionStart.resume").out == hook("UserPromptSubmit").out == ""


@pytest.mark.parametrize("damage", ["", "{}", "7" * 200, '{"version": 99}'])
def test_a_damaged_plan_is_compiled_again(hook, damage):
    (plan,) = paths.state_folder().glob("plan-*.json")
    plan.write_text(damage)
    assert given(hook("SessionStart.startup").context, "korean") == "full"
    assert json.loads(plan.read_text("utf-8"))["version"] == 1


def test_another_releases_plan_is_not_reused_while_the_choices_are_broken(sprag, hook):
    (path,) = paths.state_folder().glob("plan-*.json")
    plan = json.loads(path.read_text("utf-8"))["plan"]
    plan["stamps"] = dict.fromkeys(plan["stamps"], "of another release")
    plan["packs"] = [{"name": "in another shape"}]
    path.write_bytes(plan_file.sealed(json.dumps(plan).encode()))
    paths.choices_file().write_text("[")
    hook("SessionStart.startup")
    assert not failures.failing(str(paths.state_folder()))
    assert "not valid TOML" in sprag("status").out


def test_with_sprag_deleted_the_exit_code_blocks_nothing(home):
    venv.create(home / "empty", symlinks=not WINDOWS)
    python = home / "empty" / ("Scripts/python.exe" if WINDOWS else "bin/python")
    command = [str(python), *hook_command("UserPromptSubmit")[1:]]
    assert spawn(command, payload("UserPromptSubmit")).code == 1


@pytest.mark.parametrize(
    "words",
    [
        "hook",
        "hook NoSuchEvent",
        "hook SessionStart --new-flag 1",
        "route-scan --hook",
        "route-scan --hook-delegated",
        "brief --hook",
        "--hook-run --threshold 3",
    ],
)
def test_unknown_hook_calls_are_quiet(sprag, words):
    ran = sprag(*words.split(), stdin=json.dumps(payload("SessionStart.startup")))
    assert (ran.code, ran.out, ran.err) == (0, "", "")


def test_the_log_is_bounded(home):
    for _ in range(200):
        failures.log(str(home), "Stop", "x" * 10_000)
    assert sum(path.stat().st_size for path in home.glob("hooks.log*")) < 150_000


LIGHT = {"__future__", "_json", "gc", "math", "msvcrt", "select", "unicodedata", "zlib"}


@pytest.mark.parametrize(
    ("action", "name", "fields"),
    [
        ("SessionStart", "SessionStart.startup", {}),
        ("UserPromptSubmit", "UserPromptSubmit", {"prompt": ENGLISH}),
        ("UserPromptSubmit", "UserPromptSubmit", {"prompt": SURE}),
        ("SubagentStart", "SubagentStart", {}),
        ("PostToolUse", "PostToolUse.Write.subagent", {}),
        ("PostToolUse", "PostToolUse.Bash", {"tool_input": {"command": "ls 2>&1 >/dev/null"}}),
        ("Stop", "Stop", {}),
        ("statusline", "statusLine", {}),
    ],
)
def test_the_common_path_imports_only_light_modules(project, action, name, fields):
    def imported(*command):
        ran = spawn([sys.executable, "-X", "importtime", *command], payload(name, **fields))
        return {line.rpartition("|")[2].strip() for line in ran.err.splitlines()}

    (project / "nothing.py").touch()
    modules = imported(*hook_command(action)[1:]) - imported("-m", "nothing")
    assert "sprag.hooks.dispatch" in modules
    assert {name for name in modules if name.split(".")[0] != "sprag"} <= LIGHT
    assert not failures.failing(str(paths.state_folder()))


def test_a_command_that_wrote_nothing_leaves_before_the_plan_is_read():
    sent = payload("PostToolUse.Bash", tool_input={"command": "git status"})
    ran = spawn([sys.executable, "-X", "importtime", *hook_command("PostToolUse")[1:]], sent)
    assert "sprag.hooks.dispatch" in ran.err
    assert not [name for name in ("plan_file", "ledger") if name in ran.err]
