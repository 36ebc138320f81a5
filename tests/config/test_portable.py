"""Entries that other machines read: a project's shared ones, and those of --portable."""

import json
import os
import sys

import pytest
from both_shells import AWKWARD_NAME
from packs import rulebook
from running import path_with, path_with_sprag, payload, registered_handlers, run_handler
from systems import BARE_PATH, needs_sh, needs_symlinks

from sprag.config import hook_commands, paths
from sprag.core.shell import quoting
from sprag.daemon.worker import make_pass

OWN_LINE = """echo "it's $(cat | grep -c session_id)" # mine"""
WITH_LINE = json.dumps({"statusLine": {"type": "command", "command": OWN_LINE}}, indent=2)
NAMESAKES = [
    "echo usage; echo 'no such command' >&2; exit 2",
    "echo 'Tokens saved: 0'",
    """echo '{"decision": "block"}'; exit 1""",
    "kill -9 $$",
]
SPRAG = os.path.join(os.path.dirname(sys.executable), "sprag")
START = "SessionStart.startup"
# Letter for letter as releases wrote it.
WRAPPER_FOR_SH = (
    "own='echo mine'; out=$(sprag hook statusline --wrap \"$own\" 2>/dev/null) "
    '&& printf %s "$out" || eval "$own"'
)


@pytest.fixture(autouse=True)
def _sprag_on_path(monkeypatch):
    monkeypatch.setenv("PATH", path_with_sprag())


@pytest.fixture(params=["--scope=project", "--portable"])
def handlers(request, sprag, project, settings_path):
    assert sprag("korean", "on", request.param).code == 0
    path = settings_path if request.param == "--portable" else project / ".claude/settings.json"
    return {event: handler for event, (handler,) in registered_handlers(path).items()}


@pytest.fixture
def machine(tmp_path, monkeypatch, settings_path):
    """Moves to a machine with its own folders and the same settings file."""

    def move(name):
        monkeypatch.setenv("SPRAG_CONFIG_DIR", str(tmp_path / name / "config"))
        monkeypatch.setenv("SPRAG_STATE_DIR", str(tmp_path / name / "state"))

    return move


def line_of(settings_path):
    return json.loads(settings_path.read_text())["statusLine"]


def test_they_are_silent_without_sprag(handlers):
    for handler in handlers.values():
        ran = run_handler(handler, payload(START), env={"PATH": BARE_PATH})
        assert (ran.code, ran.out, ran.err) == (0, "", "")


@pytest.mark.parametrize("script", NAMESAKES)
def test_a_namesake_neither_blocks_nor_speaks(handlers, tmp_path, script):
    env = {"PATH": path_with(tmp_path / "bin", "sprag", script)}
    ran = run_handler(handlers["UserPromptSubmit"], payload("UserPromptSubmit"), env=env)
    assert (ran.code, ran.out) == (0, "")


def test_they_serve_someone_who_has_chosen_nothing(handlers, machine, sprag, project):
    machine("other")
    assert "korean-rules" in run_handler(handlers["SessionStart"], payload(START)).context
    (project / "a.md").write_text("결과가 보여집니다.", "utf-8")
    wrote = payload("PostToolUse.Bash", tool_input={"command": "make > a.md"})
    assert run_handler(handlers["PostToolUse"], wrote).json["decision"] == "block"
    assert sprag("status", "--json").json["problems"] == []
    assert sprag("doctor").code == 0
    assert "takes effect" not in sprag("korean", "lint", "warn").out


def test_the_audit_finds_nothing_on_a_machine_without_sprag(handlers, machine, sprag, monkeypatch):
    machine("other")
    monkeypatch.setenv("PATH", BARE_PATH)
    assert sprag("audit", "--json").json["findings"] == []


def test_every_shell_runs_them(shell, sprag, settings_path, tmp_path):
    sprag("korean", "on", "--portable")
    (handler,) = registered_handlers(settings_path)["SessionStart"]
    installed = {"PATH": path_with(tmp_path / AWKWARD_NAME, "sprag", f'exec "{SPRAG}" "$@"')}
    assert rulebook("korean") in shell(handler["command"], payload(START), installed).context
    chip = line_of(settings_path)["command"]
    assert shell(chip, payload("statusLine"), installed).out == "✍️ Korean style\n"
    for line in (handler["command"], chip):
        without = shell(line, payload(START), env={"PATH": BARE_PATH})
        assert (without.code, without.out) == (0, "")
    namesake = {"PATH": path_with(tmp_path / "bin", "sprag", NAMESAKES[0])}
    assert shell(handler["command"], payload(START), namesake).code == 0


def test_their_bytes_are_those_that_earlier_releases_know():
    assert hook_commands.portable_handler("Stop", ["bern"])["command"] == (
        "eval 'out=$(sprag hook Stop --with bern 2>/dev/null) && "
        """case $out in {*) printf %s "$out"; esac; exit 0'; sprag hook Stop --with bern; exit 0"""
    )
    chip = hook_commands.status_line(portable=True)
    assert chip == "exec 2>/dev/null; sprag hook statusline; exit 0"


@needs_sh
@pytest.mark.parametrize("namesake", [None, "echo 'no such command' >&2; exit 2"])
def test_every_shell_shows_the_own_line_without_sprag(shell, tmp_path, namesake):
    line = hook_commands.status_line('''grep -o "세.'s ’"''', portable=True)
    path = path_with(tmp_path / "bin", "sprag", namesake) if namesake else BARE_PATH
    ran = shell(line, {"name": "세션's ’"}, env={"PATH": path, "LC_ALL": "C.UTF-8"})
    assert (ran.code, ran.out) == (0, "세션's ’\n")


class TestTheWrapperOfEarlierReleases:
    @pytest.fixture(autouse=True)
    def _written(self, sprag, settings_path, monkeypatch):
        monkeypatch.setattr(quoting, "IS_WINDOWS", False)
        sprag("korean", "on", "--portable")
        settings = json.loads(settings_path.read_text())
        settings["statusLine"]["command"] = WRAPPER_FOR_SH
        settings_path.write_text(json.dumps(settings))

    def test_it_stays_where_sh_runs_it(self, sprag, settings_path):
        assert sprag("status", "--json").json["drift"] is False
        sprag("apply"), sprag("bern", "on"), sprag("statusline", "on")
        assert line_of(settings_path)["command"] == WRAPPER_FOR_SH
        sprag("statusline", "off")
        assert line_of(settings_path)["command"] == "echo mine"

    def test_windows_renews_it_and_other_machines_leave_it_at_that(
        self, sprag, settings_path, monkeypatch
    ):
        seen = []
        for is_windows in (True, False) * 2:
            monkeypatch.setattr(quoting, "IS_WINDOWS", is_windows)
            make_pass()
            seen.append(line_of(settings_path)["command"])
        assert set(seen) == {hook_commands.status_line("echo mine", portable=True)}

    def test_it_goes_with_the_portable_form(self, sprag, settings_path):
        sprag("install", "--no-portable")
        assert line_of(settings_path)["command"] == hook_commands.status_line("echo mine")


def test_status_says_when_sprag_is_not_on_the_path(handlers, sprag, monkeypatch):
    monkeypatch.setenv("PATH", BARE_PATH)
    assert "not on your PATH" in sprag("status").out


def test_a_strangers_pack_name_cannot_break_out_of_the_quotes():
    command = hook_commands.portable_handler("Stop", ["korean", "x'; touch y; '"])["command"]
    assert "--with korean" in command and "touch" not in command


def test_a_released_shared_entry_is_no_drift_and_apply_renews_it(sprag, project):
    sprag("cohesion", "on", "--scope", "project")
    shared = project / ".claude/settings.json"
    renewed, settings = shared.read_text(), json.loads(shared.read_text())
    for event, (group,) in settings["hooks"].items():
        group["hooks"][0]["command"] = f"sprag hook {event} --with cohesion"
    shared.write_text(json.dumps(settings, indent=2) + "\n")
    status = sprag("status", "--json").json
    assert not status["problems"] and "`sprag apply`" in status["advice"][0]
    sprag("apply")
    assert shared.read_text() == renewed and not sprag("status", "--json").json["advice"]


def test_a_plain_off_takes_portable_entries_out_of_the_local_file(sprag, project):
    sprag("korean", "on", "--scope", "local", "--portable"), sprag("korean", "off")
    assert not (project / ".claude/settings.local.json").exists()


class TestSyncedSettings:
    def test_every_machine_writes_the_same_bytes(self, sprag, settings_path, machine):
        written = set()
        for name in ("one", "two"):
            machine(name)
            settings_path.write_text(WITH_LINE)
            sprag("korean", "on", "--portable"), sprag("bern", "on"), sprag("statusline", "on")
            written.add(settings_path.read_text())
            sprag("korean", "lint", "off")
            written.add(settings_path.read_text())
        (text,) = written
        assert sys.prefix not in text and "--state" not in text
        sprag("uninstall")
        assert settings_path.read_text() == WITH_LINE

    def test_the_choice_converts_entries_both_ways(self, sprag, settings_path):
        settings_path.write_text(WITH_LINE)
        sprag("korean", "on"), sprag("statusline", "on")
        usual = json.loads(settings_path.read_text())
        sprag("install", "--portable")
        assert sys.executable not in settings_path.read_text()
        assert "portable = true" in paths.choices_file().read_text()
        sprag("install", "--no-portable")
        assert json.loads(settings_path.read_text()) == usual

    @pytest.mark.parametrize("there", [("korean", "off"), ("bern", "on"), ("statusline", "off")])
    def test_watchers_with_other_choices_come_to_rest(self, sprag, settings_path, machine, there):
        machine("one")
        sprag("korean", "on", "--portable")
        machine("two")
        sprag(*there)
        seen = []
        for name in ("one", "two") * 2:
            machine(name)
            make_pass()
            seen.append(settings_path.read_text())
            assert sprag("status", "--json").json["drift"] is False
        assert len(set(seen)) == 1 and "--with korean" in seen[0]
        assert sys.executable not in seen[0]

    def test_they_also_rest_when_the_last_portable_entry_has_gone(
        self, sprag, settings_path, machine
    ):
        settings_path.write_text(WITH_LINE)
        machine("one")
        sprag("korean", "on", "--portable")
        machine("two")
        sprag("korean", "on")
        machine("one")
        sprag("korean", "off")
        seen = []
        for name in ("two", "one") * 3:
            machine(name)
            make_pass()
            seen.append(settings_path.read_text())
        assert len(set(seen[2:])) == 1
        assert "--with korean" in seen[-1] and sys.executable not in seen[-1]

    def test_the_home_folder_is_not_called_a_project(self, sprag, machine, home, monkeypatch):
        sprag("korean", "on", "--portable")
        machine("other")
        monkeypatch.chdir(home)
        assert "the hooks in your settings" in sprag("status").out

    def test_the_own_line_shows_with_and_without_sprag(self, sprag, settings_path, tmp_path):
        settings_path.write_text(WITH_LINE)
        sprag("korean", "on", "--portable"), sprag("statusline", "on")
        line, sent = line_of(settings_path), payload("statusLine")
        assert run_handler(line, sent).out == "it's 1  ✍️ Korean style"
        for path in (BARE_PATH, path_with(tmp_path / "bin", "sprag", NAMESAKES[0])):
            ran = run_handler(line, sent, env={"PATH": path})
            assert (ran.code, ran.out, ran.err) == (0, "it's 1\n", "")

    def test_the_chip_alone_is_blank_without_sprag(self, sprag, settings_path):
        sprag("korean", "on", "--portable")
        line, sent = line_of(settings_path), payload("statusLine")
        assert "✍️" in run_handler(line, sent).out
        ran = run_handler(line, sent, env={"PATH": BARE_PATH})
        assert (ran.code, ran.out, ran.err) == (0, "", "")

    @needs_symlinks
    def test_it_is_suggested_for_settings_in_git_until_the_user_decides(
        self, sprag, settings_path, home
    ):
        assert "--portable" not in sprag("cohesion", "on").out
        (home / "dotfiles/.git").mkdir(parents=True)
        settings_path.symlink_to(settings_path.rename(home / "dotfiles/claude.json"))
        assert "--portable" in sprag("korean", "on").out and "--portable" in sprag("status").out
        assert "--portable" not in sprag("korean", "on", "--no-portable").out


@needs_sh
@pytest.mark.parametrize("form", [[], ["--portable"]])
def test_the_block_for_a_read_only_file_works_once_it_is_pasted(
    sprag, settings_path, home, monkeypatch, form
):
    python = home / "nix/store/0c7vsz4p9m1wq8xk2h5jd3nfl6yrb0ag-env/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    (source := home / "nix/settings.json").write_text("{}")
    source.chmod(0o444)
    settings_path.symlink_to(source)
    ran = sprag("korean", "on", *form)
    block = ran.err[ran.err.index("{") :]
    assert ran.code == 1 and "***" not in block

    source.unlink(), source.write_text(block), source.chmod(0o444)
    (handler,) = registered_handlers(settings_path)["SessionStart"]
    assert "korean-rules" in run_handler(handler, payload(START)).context
    assert "✍️" in run_handler(line_of(settings_path), payload("statusLine")).out
    assert sprag("status", "--json").json["problems"] == []
    assert [sprag(*words).code for words in (["doctor"], ["apply"], ["korean", "on"])] == [0] * 3


@pytest.mark.parametrize(
    ("prefix", "is_throwaway"),
    [
        ("/home/a/.cache/uv/archive-v0/x", True),
        (r"C:\Users\a\AppData\Local\uv\cache\archive-v0\x", True),
        ("/Users/a/Library/Caches/pipx/1f", True),
        (r"C:\Users\a\AppData\Local\pipx\pipx\Cache\1f", True),
        ("/home/a/.local/pipx/.cache/1f", True),
        ("/home/a/.local/share/pipx/venvs/sprag", False),
        ("/home/a/.local/share/uv/tools/sprag", False),
    ],
)
def test_a_temporary_environment_is_told_on_every_system(monkeypatch, prefix, is_throwaway):
    monkeypatch.setattr(sys, "prefix", prefix)
    assert hook_commands.is_throwaway() is is_throwaway


def test_the_step_that_is_left_after_the_block_is_named(sprag, settings_path):
    sprag("korean", "off")
    settings_path.write_text("{}"), settings_path.chmod(0o444)
    message, brace, rest = sprag("korean", "on").err.partition("{")
    assert "Run the command again" in message
    settings_path.chmod(0o644), settings_path.write_text(brace + rest), settings_path.chmod(0o444)
    assert "Korean style (korean) is on" in sprag("korean", "on").out
