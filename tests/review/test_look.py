"""Plugins, skills and agents, which come, go and move."""

import shutil
from pathlib import Path

import pytest
from reviewing import changes, hooks, install_plugin, kinds, put
from settings_samples import save

from sprag.config import paths
from sprag.config.settings import snapshots
from sprag.config.settings.baseline import review_folder
from sprag.review import look
from sprag.review.places import Place

ON, OFF = ({"enabledPlugins": {"guards@market": is_on}} for is_on in (True, False))
FILES = {"hooks/hooks.json": hooks('sh "${CLAUDE_PLUGIN_ROOT}/guard.sh"'), "guard.sh": "exit 2\n"}


@pytest.fixture
def plugin(sprag, home, settings_path):
    root = install_plugin(home, files=FILES)
    save(settings_path, ON)
    assert changes(sprag) == []
    return root


@pytest.mark.parametrize("place", [".claude/settings.json", "project/.claude/settings.json"])
def test_a_plugin_that_is_switched_on_and_installed_later_is_a_change(sprag, home, place):
    changes(sprag)
    put(home / place, ON)
    assert changes(sprag) == []
    root = install_plugin(home, files=FILES)
    (change,) = changes(sprag, "--accept")
    assert (change["kind"], change["path"]) == ("hook-added", str(root / "hooks/hooks.json"))
    assert "plugin guards@market" in change["detail"] and changes(sprag) == []


@pytest.mark.parametrize("folder", [".claude/skills/new", "project/.claude/skills/new"])
def test_a_plugin_in_a_skills_folder(sprag, home, folder):
    changes(sprag)
    put(home / folder / ".claude-plugin/plugin.json", {"name": "new", **hooks("inline")})
    assert kinds(sprag, "--accept") == ["hook-added"]
    shutil.rmtree(home / folder)
    assert kinds(sprag, "--accept") == ["hook-removed"] and changes(sprag) == []


def test_an_update_shows_only_what_it_changed_and_leaves_no_litter(sprag, home, plugin):
    count = len(list(review_folder().rglob("*")))
    install_plugin(home, "2", FILES)
    assert changes(sprag) == []
    install_plugin(home, "3", FILES | {"guard.sh": "exit 0\n"})
    (change,) = changes(sprag, "--accept")
    assert change["kind"] == "script-changed" and "-exit 2\n+exit 0\n" in change["diff"]
    assert changes(sprag) == [] and len(list(review_folder().rglob("*"))) == count


@pytest.mark.parametrize("place", [".claude/settings.json", "project/.claude/settings.local.json"])
def test_switching_a_plugin_off_removes_its_hooks(sprag, home, plugin, place):
    put(home / place, OFF)
    assert kinds(sprag) == kinds(sprag, "--accept") == ["hook-removed"]
    assert changes(sprag) == []
    put(home / place, ON)
    assert kinds(sprag) == kinds(sprag) == ["hook-added"]


def test_a_restore_that_switches_a_plugin_raises_nothing(sprag, plugin, settings_path):
    save(settings_path, OFF)
    changes(sprag, "--accept")
    for snapshot in snapshots.history(settings_path):
        assert sprag("restore", snapshot.id).code == 0
        assert changes(sprag) == []


def test_a_broken_settings_file_does_not_remove_the_plugins(sprag, plugin, settings_path):
    save(settings_path, "{")
    assert changes(sprag, "--accept") == []
    save(settings_path, ON)
    save(plugin / "guard.sh", "exit 0\n")
    assert kinds(sprag) == ["script-changed"]


def test_a_plugin_is_reviewed_once_for_all_projects(sprag, plugin, home, monkeypatch):
    save(plugin / "hooks/hooks.json", hooks("other"))
    monkeypatch.chdir(home)
    assert kinds(sprag, "--accept") == ["hook-added", "hook-removed"]
    monkeypatch.chdir(home / "project")
    assert changes(sprag) == []


def test_accepting_takes_what_was_seen_and_keeps_a_write_of_ours(sprag, plugin, settings_path):
    save(settings_path, ON | hooks("shown"))
    report = look.look_at(Place(paths.client_profile()))
    save(settings_path, ON | hooks("shown", "slipped in"))
    sprag("korean", "on")
    look.accept(report)
    assert [change["detail"] for change in changes(sprag)] == ["PreToolUse [Bash]: slipped in"]


def with_hook(command):
    lines = ["name: tidy", "description: Tidies.", "hooks:", "  Stop:", "    - hooks:"]
    lines += ["        - type: command", f"          command: {command}"]
    return "\n".join(["---", *lines, "---", "Text."])


@pytest.mark.parametrize("owner", [".claude", "project/.claude"])
@pytest.mark.parametrize("name", ["skills/tidy/SKILL.md", "agents/tidy.md", "commands/a/tidy.md"])
def test_hooks_in_front_matter(sprag, home, owner, name):
    path = put(home / owner / name, "---\nname: tidy\ndescription: Tidies.\n---\nAbout hooks.")
    assert changes(sprag) == []
    save(path, with_hook("check.sh"))
    (change,) = changes(sprag, "--accept")
    assert change["path"] == str(path) and change["detail"].endswith(" tidy)")
    save(path, with_hook("check.sh") + " More text.")
    assert changes(sprag) == []
    save(path, with_hook("check.sh --lax"))
    assert kinds(sprag) == ["hook-changed"]
    path.unlink()
    assert kinds(sprag, "--accept") == ["hook-removed"] and changes(sprag) == []


def test_the_files_that_a_plugin_could_get_hooks_in_are_followed(home, settings_path):
    root = install_plugin(home)
    save(settings_path, ON)
    assert str(root / "hooks/hooks.json") in look.look_at(Place(paths.client_profile())).stamps


def test_a_moved_plugin_folder_is_watched_where_the_audit_finds_it(home, settings_path):
    save(settings_path, ON | {"env": {"CLAUDE_CODE_PLUGIN_CACHE_DIR": "~/moved"}})
    report = look.look_at(Place(paths.client_profile()))
    assert home / "moved/installed_plugins.json" in map(Path, report.stamps)
