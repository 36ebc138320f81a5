"""On Windows, Claude Code reads only the local settings of the folder that it starts in."""

import pytest
from repositories import add_worktree, new_repository
from running import registered_handlers
from systems import needs_git

from sprag.clients.claude import locations

pytestmark = needs_git
FILE = ".claude/settings.local.json"


@pytest.fixture(autouse=True)
def trees(home, project, monkeypatch):
    monkeypatch.setattr(locations, "SHARES_LOCAL_SETTINGS", False)
    new_repository(project)
    (project / "api").mkdir(exist_ok=True)
    return {
        "main": project,
        "below": project / "api",
        "beside": add_worktree(project, home / "beside"),
    }


@pytest.fixture
def at(sprag, monkeypatch, trees):
    def run(place, *words):
        monkeypatch.chdir(trees[place])
        return sprag(*words)

    return run


@pytest.mark.parametrize("place", ["below", "beside"])
def test_the_roots_file_is_not_read_elsewhere(trees, place):
    assert str(trees["main"] / FILE) not in locations.settings_paths(str(trees[place]))
    assert locations.repository_root(str(trees[place])) == str(trees["main"])


@pytest.mark.parametrize("place", ["below", "beside"])
def test_status_names_the_command_that_brings_the_hooks_there(at, trees, place):
    assert "other worktrees" not in at("main", "cohesion", "on", "--scope", "local").out
    assert "`sprag cohesion on --scope local`" in at(place, "status").out
    at(place, "cohesion", "on", "--scope", "local")
    assert "SessionStart" in registered_handlers(trees[place] / FILE)
    said = at(place, "status", "--json").json
    assert said["packs"]["cohesion"]["registered"] and not (said["problems"] or said["drift"])


def test_off_in_one_worktree_ends_the_choice_in_all(at, trees):
    at("beside", "cohesion", "on", "--scope", "local")
    at("main", "cohesion", "off", "--scope", "local")
    assert not [tree for tree in trees.values() if (tree / FILE).exists()]


def test_a_local_off_still_holds_in_every_worktree(at, trees):
    at("main", "cohesion", "on"), at("main", "cohesion", "off", "--scope", "local")
    states = {at(place, "status", "--json").json["packs"]["cohesion"]["state"] for place in trees}
    assert states == {"off"}
