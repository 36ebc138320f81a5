"""`sprag PACK on` and `off`."""

import json
import subprocess
import sys

import pytest
from packs import given
from running import path_with_sprag, payload, registered_handlers, run_handler

from sprag.config import paths
from sprag.config.desired import MATCHERS

THEIRS = {"type": "command", "command": "their-tool"}


def state(sprag, name="korean"):
    return sprag("status", "--json").json["packs"][name]["state"]


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_on_registers_one_handler_for_each_event_that_the_pack_needs(sprag, settings_path):
    sprag("cohesion", "on")
    assert list(registered_handlers(settings_path)) == list(MATCHERS)[:3]
    ran = sprag("korean", "on")
    assert "Korean style is on." in ran.out and "--strict" in ran.out
    for event in MATCHERS:
        (handler,) = registered_handlers(settings_path)[event]
        assert handler["command"] == sys.executable
        assert handler["args"] == ["-E", "-P", "-m", "sprag.hooks", event]
    sprag("korean", "lint", "off")
    assert "PostToolUse" not in registered_handlers(settings_path)


@pytest.mark.parametrize("original", [None, b"", b'{"hooks": {}}', b'{\r\n\t"a": "\\ud55c"\r\n}'])
def test_on_twice_is_once_and_off_gives_back_the_bytes(sprag, settings_path, original):
    if original is not None:
        settings_path.write_bytes(original)
    sprag("korean", "on")
    once = settings_path.read_bytes()
    sprag("korean", "on"), sprag("bern", "on"), sprag("korean", "off")
    assert settings_path.read_bytes() == once
    assert sprag("bern", "off").code == 0
    assert (settings_path.read_bytes() if settings_path.exists() else None) == original
    assert state(sprag) == "off"


@pytest.mark.parametrize(
    ("content", "mode", "said"),
    [
        ('{\n  "a": 1,\n}', 0o644, "line 2"),
        ("{}", 0o444, '"SessionStart"'),
        ('{"hooks": {"PreToolUse": [{"hooks": [{"type": "command"}]}]}}', 0o644, "ignores all"),
    ],
)
def test_a_file_that_cannot_take_our_hooks_is_left_and_nothing_recorded(
    sprag, settings_path, content, mode, said
):
    settings_path.write_text(content)
    settings_path.chmod(mode)
    ran = sprag("korean", "on")
    assert (ran.code, ran.out) == (1, "") and said in ran.err
    assert settings_path.read_text() == content
    assert state(sprag) == "undecided"


def test_unwritable_choices_leave_the_settings_as_they_were(sprag, settings_path):
    settings_path.write_text("{}")
    paths.config_folder().parent.write_text("in the way")
    assert sprag("korean", "on").code == 1
    assert settings_path.read_text() == "{}"


def test_disabled_hooks_are_named_instead_of_saying_on(sprag, settings_path):
    settings_path.write_text('{"disableAllHooks": true}')
    ran = sprag("korean", "on")
    assert "disableAllHooks" in ran.out and "is on" not in ran.out


@pytest.mark.parametrize("words", ["korean on", "install --with bern", "statusline on"])
def test_a_dry_run_prints_the_diff_and_writes_nothing(sprag, home, words):
    ran = sprag(*words.split(), "--dry-run")
    assert ran.code == 0 and "+++ " in ran.out and "sprag.hooks" in ran.out
    assert list(home.rglob("*")) == [home / "project"]


def test_concurrent_commands_lose_nothing(sprag, settings_path):
    settings_path.write_text(json.dumps({"hooks": {"Stop": [{"hooks": [THEIRS]}]}}))
    names = ["korean", "bern", "cohesion"] * 2
    started = [subprocess.Popen([sys.executable, "-m", "sprag", name, "on"]) for name in names]
    assert [process.wait() for process in started] == [0] * 6
    assert [state(sprag, name) for name in names] == ["on"] * 6
    assert [len(found) for found in registered_handlers(settings_path).values()] == [2] + [1] * 5


def test_every_profile_that_was_set_up_follows_the_choice(sprag, home, settings_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "work"))
    sprag("korean", "on")
    assert registered_handlers(home / "work/settings.json") and not settings_path.exists()
    monkeypatch.delenv("CLAUDE_CONFIG_DIR")
    sprag("korean", "off")
    assert not (home / "work").exists()


class TestProjects:
    @pytest.mark.parametrize("scope", ["project", "local"])
    def test_a_pack_is_on_there_and_nowhere_else(self, sprag, hook, home, project, scope):
        sprag("korean", "on", "--scope", scope)
        name = "settings.json" if scope == "project" else "settings.local.json"
        assert [path.name for path in (project / ".claude").iterdir()] == [name]
        assert not (home / ".claude").exists()
        (handler,) = registered_handlers(project / ".claude" / name)["SessionStart"]
        ran = run_handler(handler, payload("SessionStart.startup"), env={"PATH": path_with_sprag()})
        assert given(ran.context, "korean") == "full"
        assert hook("SessionStart.startup", cwd=f"{project}-two", session_id="2").out == ""
        sprag("korean", "off", "--scope", scope)
        assert list(project.iterdir()) == []

    def test_a_shared_file_is_portable_and_serves_a_colleague(
        self, sprag, project, monkeypatch, tmp_path
    ):
        sprag("korean", "on", "--scope", "project")
        shared = project / ".claude/settings.json"
        assert "statusLine" not in shared.read_text()
        monkeypatch.setenv("HOME", str(tmp_path))
        monkeypatch.setenv("PATH", path_with_sprag())
        assert sprag("korean", "--json").json["decided_by"] == "shared"
        sprag("bern", "on", "--scope", "project")
        (handler,) = registered_handlers(shared)["SessionStart"]
        assert handler["command"] == "sprag hook SessionStart --with bern --with korean"
        assert (
            given(run_handler(handler, payload("SessionStart.startup")).context, "korean") == "full"
        )
        sprag("korean", "off")
        assert run_handler(handler, payload("SessionStart.startup")).out == ""

    def test_off_in_one_project_overrides_the_users_on(self, sprag, hook, home):
        sprag("korean", "on"), sprag("korean", "off", "--scope", "local")
        assert hook("SessionStart.startup").out == ""
        assert hook("SessionStart.startup", cwd=str(home)).context
        sprag("korean", "on")
        assert state(sprag) == "on"

    def test_plain_off_holds_here_and_names_other_projects(self, sprag, home, project, monkeypatch):
        (home / "other").mkdir()
        for folder in (home / "other", project):
            monkeypatch.chdir(folder)
            sprag("korean", "on", "--scope", "local")
        assert "still on in ~/project" in sprag("korean", "off", "--scope", "user").out
        assert "still on in ~/other" in sprag("korean", "off").out
        assert state(sprag) == "off" and list(project.iterdir()) == []

    def test_the_home_folder_is_no_project(self, sprag, home, monkeypatch):
        monkeypatch.chdir(home)
        ran = sprag("korean", "on", "--scope", "project")
        assert ran.code == 1 and "your user settings" in ran.err


class TestStatusLine:
    LINE = b'{ "statusLine": {"type": "command", "command": "~\\/line \\u00e9", "padding": 1} }'

    def test_a_foreign_line_is_left_until_asked_and_restored_exactly(self, sprag, settings_path):
        settings_path.write_bytes(self.LINE)
        assert "sprag statusline on" in sprag("korean", "on").out
        before = settings_path.read_bytes()
        assert b"~\\/line \\u00e9" in before
        sprag("statusline", "on"), sprag("statusline", "on")
        command = json.loads(settings_path.read_bytes())["statusLine"]["command"]
        assert command.endswith(" statusline --wrap '~/line é'")
        sprag("statusline", "off")
        assert settings_path.read_bytes() == before

    @pytest.mark.parametrize("leave", ["korean off", "uninstall"])
    def test_the_wrapper_goes_with_the_last_pack(self, sprag, settings_path, leave):
        settings_path.write_bytes(self.LINE)
        sprag("korean", "on"), sprag("statusline", "on"), sprag(*leave.split())
        assert settings_path.read_bytes() == self.LINE

    def test_a_projects_line_is_wrapped_without_touching_the_shared_file(
        self, sprag, project, settings_path
    ):
        (project / ".claude").mkdir()
        (project / ".claude/settings.json").write_bytes(self.LINE)
        before = files_in(project)
        sprag("korean", "on")
        assert "statusLine" not in settings_path.read_text()
        sprag("statusline", "on")
        assert "--wrap '~/line é'" in (project / ".claude/settings.local.json").read_text("utf-8")
        sprag("statusline", "off")
        assert files_in(project) == before

    def test_off_sticks(self, sprag, settings_path):
        sprag("korean", "on"), sprag("statusline", "off"), sprag("bern", "on"), sprag("apply")
        assert "statusLine" not in settings_path.read_text()

    def test_a_managed_line_is_not_ours_to_wrap(self, sprag, home):
        (home / "managed").mkdir()
        (home / "managed/managed-settings.json").write_bytes(self.LINE)
        ran = sprag("statusline", "on")
        assert ran.code == 1 and "administrator" in ran.err
