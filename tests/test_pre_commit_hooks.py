"""The entries of .pre-commit-hooks.yaml, started the way pre-commit starts them."""

import re
import shlex

import pytest
import yaml
from old_repository import CLEAN, NEW_ERROR, append, commit, commit_id, old, write  # noqa: F401
from running import ROOT

HOOKS = {h["id"]: h for h in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_bytes())}
pytestmark = pytest.mark.usefixtures("old")


@pytest.fixture
def run(sprag):
    def run(id, *files):
        return sprag(*shlex.split(HOOKS[id]["entry"])[1:], *HOOKS[id].get("args", []), *files)

    return run


@pytest.mark.parametrize("id", HOOKS)
def test_every_hook_runs_and_is_in_the_manual(run, project, id):
    write(project / "empty.json", "{}")
    assert run(id, "empty.json").code == 0
    assert f"`{id}`" in (ROOT / "docs/reference/integrations.md").read_text("utf-8")


def test_old_errors_stop_only_the_hook_for_whole_files(run, project):
    append(project / "old.md", CLEAN)
    assert run("sprag-korean", "old.md").code == 1
    assert run("sprag-korean-new-lines", "old.md").code == 0
    append(project / "old.md", NEW_ERROR)
    assert "Found 1 error" in run("sprag-korean-new-lines", "old.md").out


def test_a_range_is_checked_from_its_start(run, sprag, project, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", commit_id(project))
    append(project / "old.md", NEW_ERROR)
    commit(project)
    assert "Found 1 error" in run("sprag-korean-new-lines", "old.md").out
    assert sprag("korean", "lint", "--since", "HEAD", ".").code == 0


def test_a_message_reaches_only_its_own_hook(run, project):
    write(project / (path := ".git/COMMIT_EDITMSG"), NEW_ERROR)
    assert re.search(HOOKS["sprag-korean-new-lines"]["exclude"], path)
    assert HOOKS["sprag-korean-commit-msg"]["stages"] == ["commit-msg"]
    assert (run("sprag-korean", path).code, run("sprag-korean-commit-msg", path).code) == (0, 1)
