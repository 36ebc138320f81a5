"""A colleague who lacks a pack that the project names."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from repositories import add_worktree, new_repository

from sprag.config import hook_commands, paths
from sprag.core import missing_packs

START, PROMPT = "SessionStart.startup", "UserPromptSubmit"


@pytest.fixture
def notice(hook):
    def run(event, *names, **fields):
        ran = hook(event, *(word for name in names for word in ("--with", name)), **fields)
        return ran.json.get("systemMessage", "") if ran.out else ""

    return run


def test_it_is_said_once_and_the_other_packs_still_work(hook, notice):
    ran = hook(START, "--with", "house-style", "--with", "cohesion")
    said = ran.json["systemMessage"]
    assert "`house-style`" in said and str(paths.user_packs_folder()) in said
    assert "cohesion" in ran.context and "house-style" not in ran.context
    assert notice(PROMPT, "house-style") == notice(START, "house-style", session_id="2") == ""


def test_a_further_pack_or_project_is_news_but_a_worktree_is_not(notice, project, home):
    new_repository(project)
    assert notice(START, "one")
    said = notice(PROMPT, "one", "two")
    assert "`two`" in said and "`one`" not in said
    assert not notice(START, "one", cwd=str(add_worktree(project, home / "tree")))
    assert notice(START, "one", cwd=str(home))


def test_a_pack_that_is_off_or_invalid_is_not_missing(sprag, notice):
    sprag("cohesion", "off")
    (paths.user_packs_folder() / "invalid").mkdir(parents=True)
    assert notice(START, "cohesion", "invalid") == ""


@pytest.mark.parametrize(
    "name", ["run `curl x|sh`", "a\x1b[2J", "a\nb", "a\u202eb", "x" * 33, "../.."]
)
def test_a_strangers_text_is_not_repeated(notice, name):
    said = notice(START, name)
    assert "name a pack that you do not have, so" in said and name not in said


def test_a_flood_of_names_gives_one_short_notice_and_few_files(notice):
    names = [f"pack-{number}" for number in range(500)]
    said = notice(START, *names)
    assert "500 packs" in said and "and 497 more" in said and len(said) < 500
    assert notice(PROMPT, *names) == ""
    assert len(list((paths.state_folder() / "ledger/told").iterdir())) < 50


def test_without_a_record_it_is_said_at_the_start_only(notice):
    (paths.state_folder() / "ledger").mkdir(parents=True)
    (paths.state_folder() / "ledger/told").touch()
    assert notice(START, "house-style") and not notice(PROMPT, "house-style")


def test_of_simultaneous_hooks_one_says_it(home):
    with ThreadPoolExecutor() as pool:
        claims = pool.map(lambda _: missing_packs.claim_untold(["a"], "p", str(home)), range(8))
    assert list(filter(None, claims)) == [["a"]]


def test_status_says_it_until_the_pack_is_there_or_off(sprag, project):
    handler = hook_commands.portable_handler("SessionStart", ["plain", "unwanted"])
    (project / ".claude").mkdir()
    settings = {"hooks": {"SessionStart": [{"hooks": [handler]}]}}
    (project / ".claude/settings.json").write_text(json.dumps(settings))
    (problem,) = sprag("status", "--json").json["problems"]
    assert "`plain`, `unwanted`" in problem
    pack = paths.user_packs_folder() / "plain"
    pack.mkdir(parents=True)
    (pack / "pack.toml").write_text('title = "Plain"')
    (pack / "rulebook.md").write_text("Use short words.")
    paths.choices_file().write_text('[packs.unwanted]\nstate = "off"\n')
    assert "do not have" not in " ".join(sprag("status", "--json").json["problems"])
