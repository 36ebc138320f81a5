"""A local choice holds in every worktree of its repository."""

import shutil

import pytest
from repositories import add_worktree, git, new_repository
from running import registered_handlers
from systems import unix_only

from sprag.config import paths

pytestmark = unix_only("on Windows the client shares no local settings between worktrees")

LOCAL = ("--scope", "local")
FILE = ".claude/settings.local.json"


@pytest.fixture
def trees(home, project):
    """The main checkout, a worktree beside it, and one inside it, where Claude Code makes them."""
    new_repository(project)
    return {
        "main": project,
        "beside": add_worktree(project, home / "beside"),
        "inside": add_worktree(project, project / ".claude/worktrees/inside"),
    }


@pytest.fixture
def at(sprag, monkeypatch):
    def run(folder, *words):
        monkeypatch.chdir(folder)
        ran = sprag(*words)
        assert ran.code == 0, ran.err
        return ran

    return run


@pytest.fixture
def is_on(at, hook, tmp_path_factory):
    """By the hook. `status` has to agree, and to find nothing wrong."""

    def check(folder):
        said = at(folder, "status", "--json").json
        session = tmp_path_factory.mktemp("session").name
        is_given = bool(hook("SessionStart.startup", session_id=session).context)
        assert said["problems"] == []
        assert said["packs"]["cohesion"]["registered"] is is_given
        assert (said["packs"]["cohesion"]["state"] == "on") is is_given
        return is_given

    return check


@pytest.mark.parametrize("off", [(), LOCAL])
@pytest.mark.parametrize(("first", "last"), [("main", "beside"), ("beside", "inside")])
def test_on_in_one_holds_in_all_and_off_in_another_ends_it(
    at, is_on, trees, home, first, last, off
):
    assert "other worktrees" in at(trees[first], "cohesion", "on", *LOCAL).out
    assert [name for name, tree in trees.items() if (tree / FILE).exists()] == ["main"]
    assert all(map(is_on, [*trees.values(), trees["beside"] / "api"]))
    assert not is_on(home)
    assert "still on" not in at(trees[last], "cohesion", "off", *off).out
    assert not any(map(is_on, trees.values()))
    assert not (trees["main"] / FILE).exists()


def test_it_outlasts_the_worktree_in_which_it_was_made(at, is_on, trees, home):
    at(trees["beside"], "install", "--with", "cohesion", *LOCAL)
    git(trees["main"], "worktree", "remove", trees["beside"])
    assert is_on(add_worktree(trees["main"], home / "later"))


def test_a_local_off_holds_too_and_outranks_a_worktrees_project_choice(at, is_on, trees, home):
    at(trees["beside"], "cohesion", "on", "--scope", "project")
    at(home, "cohesion", "on")
    at(trees["main"], "cohesion", "off", *LOCAL)
    assert not any(map(is_on, trees.values()))
    at(trees["beside"], "cohesion", "on")
    assert all(map(is_on, trees.values()))


@pytest.mark.parametrize("form", ["--portable", "--no-portable"])
@pytest.mark.parametrize("first", ["main", "beside"])
def test_a_subfolders_choice_holds_in_that_subfolder_of_each(at, trees, first, form):
    at(trees[first] / "api", "cohesion", "on", *LOCAL, form)
    assert "SessionStart" in registered_handlers(trees["main"] / FILE)
    for tree in trees.values():
        for folder, state in (
            (tree / "api", "on"),
            (tree / "web", "undecided"),
            (tree, "undecided"),
        ):
            said = at(folder, "status", "--json").json
            assert (said["packs"]["cohesion"]["state"], said["drift"]) == (state, False)
    at(trees["inside"] / "api", "cohesion", "off", *LOCAL)
    assert not list(trees["main"].rglob("settings.local.json"))


def test_a_subfolders_choice_reaches_a_first_worktree_with_apply(at, is_on, project, home):
    new_repository(project)
    at(project / "api", "cohesion", "on", *LOCAL)
    assert is_on(project / "api") and not (project / FILE).exists()
    tree = add_worktree(project, home / "tree")
    (problem,) = at(tree / "api", "status", "--json").json["problems"]
    assert "sprag apply" in problem
    at(tree / "api", "apply")
    assert is_on(tree / "api")
    git(project, "worktree", "remove", tree)
    assert is_on(project / "api")


@pytest.mark.parametrize("off", [(), LOCAL])
def test_a_choice_on_record_under_a_worktree_holds_there_until_any_off(at, is_on, trees, off):
    paths.config_folder().mkdir(parents=True)
    paths.choices_file().write_text(f"[projects.'{trees['beside']}'.local]\ncohesion = 'on'\n")
    at(trees["beside"], "apply")
    assert is_on(trees["beside"]) and not is_on(trees["main"])
    at(trees["inside"], "cohesion", "off", *off)
    assert not is_on(trees["beside"]) and not (trees["beside"] / FILE).exists()


def test_a_copy_of_the_local_settings_is_no_problem_and_is_cleared_by_off(at, is_on, trees):
    at(trees["main"], "cohesion", "on", *LOCAL)
    (trees["beside"] / ".claude").mkdir()
    shutil.copy(trees["main"] / FILE, trees["beside"] / FILE)
    assert is_on(trees["beside"])
    at(trees["beside"], "cohesion", "off", *LOCAL)
    assert not is_on(trees["beside"])
    assert "sprag" not in (trees["beside"] / FILE).read_text()


def test_a_folder_that_only_claims_to_be_a_worktree_gets_nothing(at, is_on, trees, home):
    forged = home / "forged"
    forged.mkdir()
    shutil.copy(trees["beside"] / ".git", forged / ".git")
    at(forged, "cohesion", "on", *LOCAL)
    assert is_on(forged) and not is_on(trees["main"])


def test_a_choice_for_a_folder_around_the_main_checkout_stays_there(at, is_on, home):
    new_repository(home / "code/app")
    tree = add_worktree(home / "code/app", home / "elsewhere/app")
    at(home / "code", "cohesion", "on", *LOCAL)
    assert not is_on(tree)


def test_each_worktree_of_a_bare_repository_chooses_for_itself(at, is_on, trees, home):
    git(home, "clone", "--bare", trees["main"], "bare.git")
    one, other = (add_worktree(home / "bare.git", home / name) for name in ("one", "other"))
    assert "worktrees" not in at(one, "cohesion", "on", *LOCAL).out
    assert is_on(one) and not is_on(other)
