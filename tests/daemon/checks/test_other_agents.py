"""The watcher repairs the hook files of Codex and Copilot, and neither audits nor reviews them."""

import pytest
from other_agents import (
    APPROVAL,
    THEIR_GROUP,
    add_their_group,
    both_agents,
    has_ours,
    hook_file,
    load,
    save,
)
from watching import alerts

from sprag.config import paths


@pytest.fixture
def settings(sprag):
    """Nothing is on in Claude Code."""
    save(hook_file("codex"), {"hooks": {"PreToolUse": [THEIR_GROUP]}})
    assert sprag("cohesion", "on", "--agent", "codex", "--agent", "copilot").code == 0


@both_agents
def test_dropped_entries_come_back(make_pass, home, agent):
    path = hook_file(agent)
    before = load(path)
    save(path, {"hooks": {"PreToolUse": [THEIR_GROUP]}}) if agent == "codex" else path.unlink()
    notes = " ".join(make_pass().notes)
    assert load(path) == before and alerts() == {}
    assert (APPROVAL in notes) == (agent == "codex")
    assert not (home / ".claude").exists()


def test_a_lost_hook_of_the_users_can_be_restored(make_pass, sprag):
    save(hook_file("codex"), {})
    make_pass()
    assert "PreToolUse: echo theirs" in alerts()["lost"]
    assert sprag("restore", "--lost").code == 0
    assert load(hook_file("codex"))["hooks"]["PreToolUse"] == [THEIR_GROUP]
    assert has_ours(hook_file("codex"))


def test_a_broken_file_is_reported_in_the_agents_name(make_pass):
    save(hook_file("codex"), b"{broken")
    make_pass()
    assert "Codex ignores" in alerts()["broken"] and "audit" not in alerts()["broken"]


def test_a_repair_never_moves_the_users_hooks(make_pass, sprag):
    add_their_group(path := hook_file("codex"), 1)
    before = path.read_bytes()
    paths.choices_file().write_text('agents.codex.packs.cohesion = "off"')
    make_pass()
    assert path.read_bytes() == before and "move your own hooks" in alerts()["unrepaired"]
    assert "Your own Stop hooks" in sprag("apply").out and not has_ours(path)
