"""Profiles, worktrees and a colleague's missing pack, through the real client."""

import json

import pytest
from packs import rulebook
from real_client import all_text
from repositories import add_worktree, new_repository
from running import path_with_sprag

from sprag.config import hook_commands

pytestmark = pytest.mark.client


def has_rules(run):
    return any(rulebook("cohesion") in all_text(request) for request in run.requests)


def test_a_local_choice_reaches_every_worktree(sprag, client, project, home, monkeypatch):
    new_repository(project)
    one, other = (add_worktree(project, home / name) for name in ("one", "other"))
    monkeypatch.chdir(one)
    sprag("cohesion", "on", "--scope", "local")
    assert has_rules(client.run(["Hello."], cwd=other))
    assert has_rules(client.run(["Hello."], args=["--worktree", "new"]))
    monkeypatch.chdir(other)
    sprag("cohesion", "off")
    assert not has_rules(client.run(["Hello."], cwd=one))


def test_a_subfolders_choice_reaches_that_subfolder_alone(
    sprag, client, project, home, monkeypatch
):
    new_repository(project)
    tree = add_worktree(project, home / "tree")
    monkeypatch.chdir(project / "api")
    sprag("cohesion", "on", "--scope", "local")
    assert has_rules(client.run(["Hello."], cwd=tree / "api"))
    assert not has_rules(client.run(["Hello."], cwd=tree))


def test_a_hook_knows_its_profile(sprag, client):
    """The project's entries run in every profile, so the hook itself has to tell."""
    sprag("bern", "on", "--scope", "local"), sprag("cohesion", "on")
    assert has_rules(client.run(["Hello."]))
    sprag("cohesion", "off", "--scope", "profile")
    assert not has_rules(client.run(["Hello."]))


def test_the_user_hears_of_a_missing_pack_once_and_the_model_never(client, project):
    events = ("SessionStart", "UserPromptSubmit")
    hooks = {e: [{"hooks": [hook_commands.portable_handler(e, ["house-style"])]}] for e in events}
    (project / ".claude").mkdir()
    (project / ".claude/settings.json").write_text(json.dumps({"hooks": hooks}))
    first, second = (client.run(["One.", "Two."], path=path_with_sprag()) for _ in range(2))
    assert "do not have (`house-style`)" in first.stdout and "do not have" not in second.stdout
    assert not any("house-style" in all_text(request) for request in first.requests)
