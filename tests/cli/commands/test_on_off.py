"""`sprag PACK on` and `off`."""

import errno
import json
import os
import subprocess
import sys

import pytest
from packs import given
from running import path_with_sprag, payload, registered_handlers, run_handler
from systems import block_folder, make_link, native, needs_removable_cwd, set_home, unix_only

from sprag.clients.claude.adapter import CLAUDE
from sprag.config import files, paths

THEIRS = {"type": "command", "command": "their-tool"}


def state(sprag, name="korean"):
    return sprag("status", "--json").json["packs"][name]["state"]


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_on_registers_one_handler_for_each_event_that_the_pack_needs(sprag, settings_path):
    sprag("cohesion", "on")
    assert list(registered_handlers(settings_path)) == list(CLAUDE.events)[:3]
    ran = sprag("korean", "on")
    assert "Korean style (korean) is on." in ran.out and "strict on" in ran.out
    for event in CLAUDE.events:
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
    sprag("korean", "on"), sprag("bern", "on"), sprag("bern", "off")
    assert settings_path.read_bytes() == once
    assert sprag("korean", "off").code == 0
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
    block_folder(paths.config_folder().parent)
    assert sprag("korean", "on").code == 1
    assert settings_path.read_text() == "{}"


@pytest.mark.parametrize("last", ["choices.toml", "targets.json"])
def test_a_disk_that_fills_up_leaves_no_half_change(sprag, settings_path, monkeypatch, last):
    """From the moment that `last` does not fit, nothing does, so nothing can be taken back."""
    staged, attempts = files.staged, []

    def until_full(target, *rest):
        attempts.append(target.name)
        if last in attempts:
            raise OSError(errno.ENOSPC, "No space left on device")
        return staged(target, *rest)

    settings_path.write_text("{}")
    monkeypatch.setattr(files, "staged", until_full)
    ran = sprag("korean", "on")
    assert ran.code == 1 and f"{last}: No space left" in ran.err
    assert settings_path.read_text() == "{}" and not files_in(paths.config_folder())


@needs_removable_cwd
def test_a_deleted_current_folder_is_named(sprag, project):
    project.rmdir()
    assert "The current folder: No such" in sprag("korean", "on").err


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
    assert [len(found) for found in registered_handlers(settings_path).values()] == [2] + [1] * 6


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
        set_home(monkeypatch, tmp_path)
        monkeypatch.setenv("PATH", path_with_sprag())
        assert sprag("korean", "--json").json["decided_by"] == "shared"
        sprag("bern", "on", "--scope", "project")
        (handler,) = registered_handlers(shared)["SessionStart"]
        assert "sprag hook SessionStart --with bern --with korean" in handler["command"]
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
        assert native("still on in ~/project") in sprag("korean", "off", "--scope", "user").out
        assert native("still on in ~/other") in sprag("korean", "off").out
        assert state(sprag) == "off" and list(project.iterdir()) == []

    def test_on_below_a_project_that_has_it_off_says_so(self, sprag, project, monkeypatch):
        sprag("korean", "off", "--scope", "local")
        (project / "below").mkdir()
        monkeypatch.chdir("below")
        assert "is on, but not in this folder" in sprag("korean", "on").out

    def test_a_subfolder_that_lacks_the_hooks_gets_a_remedy_that_works(
        self, sprag, project, monkeypatch
    ):
        sprag("korean", "on", "--scope", "project")
        (project / "below").mkdir()
        monkeypatch.chdir("below")
        (problem,) = sprag("status", "--json").json["problems"]
        assert "`sprag korean on --scope local`" in problem and "apply" not in problem
        sprag("korean", "on", "--scope", "local")
        assert sprag("status", "--json").json["problems"] == []

    @pytest.mark.parametrize(
        "mend", ["korean on --scope local", "korean off --scope local", "uninstall"]
    )
    def test_a_moved_project_is_pointed_out(self, sprag, home, project, monkeypatch, mend):
        sprag("korean", "on", "--scope", "local")
        monkeypatch.chdir(home)  # Windows does not move a working folder.
        monkeypatch.chdir(project.rename(home / "moved"))
        assert "was moved or copied" in sprag("status").out
        assert sprag(*mend.split()).code == 0
        assert sprag("status", "--json").json["problems"] == []

    def test_a_project_that_left_a_link_behind_keeps_its_choice(
        self, sprag, home, project, monkeypatch
    ):
        sprag("korean", "on", "--scope", "local")
        monkeypatch.chdir(home)  # Windows does not move a working folder.
        monkeypatch.chdir(project.rename(home / "moved"))
        make_link(project, home / "moved")
        sprag("apply")
        assert sprag("korean", "--json").json["registered"] is True
        sprag("korean", "off", "--scope", "local")
        assert "sprag" not in (project / ".claude/settings.local.json").read_text()

    def test_projects_that_share_a_settings_file_keep_each_others_hooks(
        self, sprag, home, project, monkeypatch
    ):
        sprag("korean", "on", "--scope", "local")
        (home / "worktree").mkdir()
        make_link(home / "worktree/.claude", project / ".claude")
        monkeypatch.chdir(home / "worktree")
        sprag("cohesion", "on", "--scope", "local"), sprag("cohesion", "off", "--scope", "local")
        monkeypatch.chdir(project)
        assert sprag("korean", "--json").json["registered"] is True

    @pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
    def test_a_folder_that_toml_cannot_name_is_refused(self, sprag, project, monkeypatch):
        os.mkdir(b"caf\xe9")
        monkeypatch.chdir(os.fsdecode(b"caf\xe9"))
        ran = sprag("korean", "on", "--scope", "local")
        assert ran.code == 1 and "not valid UTF-8" in ran.err
        assert os.listdir() == [] and not paths.choices_file().exists()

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

    def test_a_local_pack_does_not_hide_the_line_that_we_wrap(self, sprag, project, settings_path):
        settings_path.write_bytes(self.LINE)
        sprag("korean", "on"), sprag("statusline", "on"), sprag("bern", "on", "--scope", "local")
        assert "statusLine" not in (project / ".claude/settings.local.json").read_text()

    @unix_only("on Windows the client reads no local settings above its folder")
    def test_a_line_is_wrapped_in_its_own_file_from_a_subfolder(self, sprag, project, monkeypatch):
        for name in (".git", ".claude", "below"):
            (project / name).mkdir()
        (project / ".claude/settings.local.json").write_bytes(self.LINE)
        monkeypatch.chdir("below")
        sprag("statusline", "on")
        assert b"--wrap" in (project / ".claude/settings.local.json").read_bytes()
        assert os.listdir() == []

    def test_a_linked_home_is_not_taken_for_a_project(
        self, sprag, home, settings_path, tmp_path, monkeypatch
    ):
        settings_path.write_bytes(self.LINE)
        make_link(tmp_path / "link", home)
        set_home(monkeypatch, tmp_path / "link")
        monkeypatch.chdir(home)
        assert "stays empty until a pack is on" in sprag("statusline", "on").out
        assert b"--wrap" in settings_path.read_bytes()

    def test_off_sticks(self, sprag, settings_path):
        sprag("korean", "on"), sprag("statusline", "off"), sprag("bern", "on"), sprag("apply")
        assert "statusLine" not in settings_path.read_text()

    def test_a_managed_line_is_not_ours_to_wrap(self, sprag, home):
        (home / "managed").mkdir()
        (home / "managed/managed-settings.json").write_bytes(self.LINE)
        ran = sprag("statusline", "on")
        assert ran.code == 1 and "administrator" in ran.err
