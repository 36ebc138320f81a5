import json
import os
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest
from packs import SURE, write_pack
from running import hook_command, path_with_sprag, payload, run_handler, spawn
from systems import needs_sh, needs_signals, windows_only

from sprag.clients.claude.shells import GIT_BASH_VARIABLE
from sprag.config import hook_commands, paths
from sprag.core.own_command import shell_words
from sprag.hooks.statusline.user_line import add_chip

CHIP = "✍️ Korean style"


@pytest.fixture
def chip(sprag):
    sent = json.dumps(payload("statusLine"))
    return lambda *options: sprag("statusline", "chip", *options, stdin=sent).out.rstrip("\n")


def edit(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_empty_while_no_pack_is_on(chip):
    assert chip() == ""


def test_styles(sprag, chip):
    sprag("korean", "on")
    assert [chip(), chip("--style", "compact"), chip("--style", "text")] == [CHIP, "✍️", CHIP[3:]]
    sprag("statusline", "on", "--style", "text")
    assert chip() == "Korean style"
    assert sprag("--statusline", "--icon").out == f"{CHIP}\n"


def test_shows_this_sessions_bernese_state(sprag, hook, chip):
    sprag("bern", "on")
    assert chip() == "✍️ Bärndütsch (waiting)"
    hook("UserPromptSubmit", prompt=SURE)
    assert chip() == "✍️ Bärndütsch (rules loaded)"
    hook("SessionStart.compact")
    assert chip() == "✍️ Bärndütsch (waiting)"


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        ({"hooks": {}}, "missing: sprag status"),
        ({"disableAllHooks": True}, "disabled: sprag audit"),
    ],
)
def test_warns_when_the_hooks_will_not_run(
    sprag, chip, settings_path, monkeypatch, change, warning
):
    sprag("korean", "on")
    edit(settings_path, **change)
    assert chip() == f"\x1b[33m⚠ hooks {warning}\x1b[0m"
    monkeypatch.setenv("NO_COLOR", "1")
    assert chip("--style", "text") == f"warning: hooks {warning}"


def test_warns_when_the_hooks_program_is_gone(sprag, chip, settings_path):
    sprag("korean", "on")
    settings_path.write_text(settings_path.read_text().replace("python", "gone"))
    assert "hooks missing" in chip()


def test_warns_after_a_failure_until_that_hook_works_again(sprag, hook, chip):
    sprag("korean", "on")
    sprag("hook", "SessionStart", stdin="not JSON")
    assert "hook failed" in chip()
    assert "SessionStart hook failed" in sprag("status").out
    hook("SessionStart.startup")
    assert chip() == CHIP


def test_a_command_that_wrote_nothing_does_not_clear_a_failed_write_check(sprag, hook, chip):
    sprag("korean", "on")
    sprag("hook", "PostToolUse", stdin="not JSON")
    assert hook("PostToolUse.Bash", tool_input={"command": "ls"}).out == ""
    assert "hook failed" in chip()


def test_warns_of_an_invalid_pack_that_is_on_and_of_invalid_choices(sprag, chip):
    folder = write_pack("plain")
    sprag("plain", "on")
    (folder / "pack.toml").write_text("title = 3")
    assert "plain pack invalid" in chip()
    paths.choices_file().write_text("?")
    assert "choices.toml invalid" in chip()


def test_the_bare_chip_does_not_wait_for_open_input(sprag):
    sprag("korean", "on")
    with subprocess.Popen(hook_command("statusline"), stdin=-1, stdout=-1) as started:
        assert started.wait(60) == 0
        assert started.stdout.read().decode() == f"{CHIP}\n"


class TestWrapper:
    @pytest.fixture
    def wrap(self, sprag, settings_path):
        def wrapped(command):
            settings_path.write_text(
                json.dumps({"statusLine": {"type": "command", "command": command}})
            )
            sprag("korean", "on"), sprag("statusline", "on")
            return json.loads(settings_path.read_text())["statusLine"]

        return wrapped

    @pytest.mark.parametrize(
        ("command", "shown"),
        [
            ("cut -c 2-13", f'"session_id"  {CHIP}'),
            ("printf 'a\\nb\\n'", f"a\nb  {CHIP}"),
            ("echo 'it'\\''s' \"$((1 + 1))\" # note", f"it's 2  {CHIP}"),
            ("exit 3", CHIP),
            ("no-such-program", CHIP),
            ("printf '\\377'", f"\ufffd  {CHIP}"),
            ("echo mine; sleep 5 &", f"mine  {CHIP}"),
            ("echo mine; sprag statusline chip", f"mine\n{CHIP}"),
        ],
    )
    def test_keeps_the_users_line(self, wrap, command, shown):
        ran = run_handler(wrap(command), payload("statusLine"), env={"PATH": path_with_sprag()})
        assert (ran.code, ran.out) == (0, f"{shown}\n")

    def test_ends_a_slow_command_and_its_children(self, wrap, project):
        line = wrap("sleep 600 & echo $! >pid; echo early; wait")
        with paths.choices_file().open("a") as choices:
            choices.write("[statusline]\ntimeout = 1.5\n")
        assert run_handler(line, b"x" * 200_000).out == f"early  {CHIP}\n"
        assert_ends(int((project / "pid").read_text()))

    @needs_signals
    def test_takes_its_child_along_when_cancelled(self, project):
        command = hook_command("statusline", "--wrap", "cat; echo $$ >p; mv p pid; exec sleep 600")
        with subprocess.Popen(command, stdin=subprocess.DEVNULL) as started:
            while not (project / "pid").exists() and started.poll() is None:
                time.sleep(0.01)
            os.kill(started.pid, signal.SIGTERM)
        assert_ends(int((project / "pid").read_text()))

    def test_a_script_that_calls_the_wrapper_again_does_not_loop(self, wrap, project):
        line = wrap("sh again.sh")
        (project / "again.sh").write_text(f"echo once >>runs; {line['command']}")
        assert run_handler(line, b"{}").out == f"{CHIP}\n"
        assert (project / "runs").read_text() == "once\n"

    @needs_sh
    def test_shows_the_users_line_with_no_pack_on(self):
        assert spawn(hook_command("statusline", "--wrap", "echo mine")).out == "mine\n"

    def test_a_chip_that_would_be_cut_off_gets_its_own_row(self, monkeypatch):
        monkeypatch.setenv("COLUMNS", "40")
        for syllable in ("한", "\u1112\u1161\u11ab"):
            assert add_chip(syllable * 8, CHIP) == syllable * 8 + f"  {CHIP}"
            assert add_chip(syllable * 9, CHIP) == syllable * 9 + f"\n{CHIP}"


@windows_only
class TestWrapperOnWindows:
    @pytest.fixture
    def wrapped(self, home, sprag):
        """Runs a line with Python in Git Bash's place. Both start the real program as a child."""
        if sys.prefix == sys.base_prefix:
            pytest.skip("needs the launcher of a virtual environment")
        (home / "깃 bin").mkdir()
        shutil.copy(sys.executable, home / "깃 bin/bash.exe")
        shutil.copy(os.path.join(sys.prefix, "pyvenv.cfg"), home)
        env = {GIT_BASH_VARIABLE: str(home / "깃 bin/bash.exe"), "PYTHONUTF8": "1"}

        def run(line, given=b"", timeout=30):
            paths.config_folder().mkdir(parents=True)
            paths.choices_file().write_text(f"[statusline]\ntimeout = {timeout}\n")
            sprag("korean", "on")
            return spawn(shell_words(hook_commands.status_line(line)), given, env).out

        return run

    def test_the_line_and_its_input_arrive_whole(self, wrapped):
        shown = wrapped(r"""print("it's 한", input(), r'\\')""", {"a": "글"})
        assert shown == rf"""it's 한 {{"a": "글"}} \\  {CHIP}""" + "\n"

    def test_ends_a_slow_command_and_its_children(self, wrapped):
        line = (
            "import subprocess as s, sys; "
            "p = s.Popen([sys.executable, '-c', 'import time; time.sleep(600)']); "
            "print(p.pid, flush=True); p.wait()"
        )
        assert_ends(int(wrapped(line, timeout=8).split()[0]))


def assert_ends(pid):
    deadline = time.monotonic() + 30
    try:
        while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.01)
    except psutil.NoSuchProcess:
        pass
