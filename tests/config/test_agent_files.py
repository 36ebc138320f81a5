"""Files that an agent would ignore, and what the user is told about approvals."""

import json

import pytest
from other_agents import (
    APPROVAL,
    THEIR_GROUP,
    THEIR_HANDLER,
    add_their_group,
    both_agents,
    hook_file,
    load,
    save,
)

from sprag.config import paths
from sprag.config.settings import snapshots


def stop(*groups):
    return {"hooks": {"Stop": list(groups)}}


@pytest.mark.parametrize(
    ("agent", "content", "cause"),
    [
        ("codex", b'{\n// mine\n"hooks": {}}', "column 1: JSON does not allow comments. Codex"),
        ("copilot", b'{"hooks": {},}', "a trailing comma. Copilot CLI"),
        ("codex", b'{"description": "Z\xfcrich"}', "is not UTF-8"),
        ("codex", {"$schema": "x"}, "`$schema` is neither"),
        ("codex", b'{"hooks": {}, "hooks": {}}', "`hooks` occurs twice"),
        ("codex", {"hooks": []}, "`hooks` is not an object"),
        ("codex", {"hooks": {"PreToolUse": {}}}, "`hooks.PreToolUse` is not a list"),
        ("codex", stop({"hooks": "x"}), "not a list of hooks"),
        ("codex", stop({"hooks": [{"command": "x"}]}), "no `type`"),
        ("codex", stop({"hooks": [{"type": "command"}]}), "no `command`"),
        ("codex", stop({"hooks": [{"type": "command", "command": "x", "timeout": "5"}]}), "whole"),
        ("codex", stop({"hooks": [{"type": "command", "command": "x", "timeout": 5.0}]}), "whole"),
        ("codex", stop({"hooks": [{"type": "command", "command": "x", "async": 1}]}), "`async`"),
        ("codex", stop({"hooks": [{"type": "http"}]}), "`http`"),
        ("codex", stop({"matcher": 5}), "`matcher` is not"),
        ("codex", {"description": 5}, "`description` is not"),
        ("copilot", {"version": 2}, "`version` is not 1"),
        ("copilot", {"disableAllHooks": True}, "`disableAllHooks` is set"),
    ],
)
def test_a_file_that_the_agent_would_ignore_is_refused(sprag, settings_path, agent, content, cause):
    path = save(hook_file(agent), content)
    before = path.read_bytes()
    ran = sprag("cohesion", "on", "--agent", "claude", "--agent", agent)
    assert ran.code == 1 and cause in ran.err and str(path) in ran.err
    assert "Claude" not in ran.err and "audit" not in ran.err
    assert path.read_bytes() == before
    assert not settings_path.exists() and not paths.choices_file().exists()


def test_an_event_that_codex_does_not_know_is_no_fault(sprag):
    save(hook_file("codex"), {"hooks": {"Notification": {}}})
    assert sprag("cohesion", "on", "--agent", "codex").code == 0


def test_copilots_project_file_has_to_be_at_the_root(sprag, project, monkeypatch):
    (project / ".git").mkdir()
    (project / ".git" / "HEAD").write_text("ref: refs/heads/main\n")
    (project / "docs").mkdir()
    options = ("--agent", "copilot", "--scope", "project")
    sprag("cohesion", "on", *options)
    monkeypatch.chdir(project / "docs")
    assert f"Run the command in {project}." in sprag("bern", "on", *options).err
    assert sprag("cohesion", "off", *options).code == 0
    assert not (project / "docs" / ".github").exists()
    status = sprag("status", "--json").json
    assert status["agents"]["copilot"]["packs"]["cohesion"]["state"] == "off"
    assert not status["drift"]


def test_the_approval_step_is_printed_only_for_new_or_changed_entries(sprag):
    def asks(words):
        return APPROVAL in sprag(*words.split()).out

    assert asks("cohesion on --agent codex")
    assert not any(map(asks, ["cohesion on --agent codex", "bern on --agent codex", "apply"]))
    assert asks("bern on --agent codex --portable")
    assert asks("bern off --agent codex")
    hook_file("codex").unlink()
    assert asks("apply")
    assert not asks("cohesion off --agent codex")
    assert asks(f"restore {sprag('history', '--json').json['snapshots'][1]['id']}")
    assert [path.name for path in hook_file("codex").parent.iterdir()] == ["hooks.json"]


def test_copilot_needs_trust_only_for_a_project(sprag):
    def notices(*options):
        return sprag("bern", "on", "--agent", "copilot", "--json", *options).json["notices"]

    assert notices() == []
    assert "trust the folder" in notices("--scope", "project")[0]
    assert notices("--scope", "project") == []


def test_a_changed_entry_keeps_its_place_and_what_the_user_tuned(sprag):
    path = save(hook_file("codex"), stop(THEIR_GROUP))
    sprag("cohesion", "on", "--agent", "codex")
    add_their_group(path, 2)
    save(path, path.read_bytes().replace(b'"timeout": 10', b'"timeout": 25'))
    ran = sprag("cohesion", "on", "--agent", "codex", "--portable")
    first, ours, last = load(path)["hooks"]["Stop"]
    assert first == last == THEIR_GROUP and ours["hooks"][0]["timeout"] == 25
    assert "sprag hook Stop" in json.dumps(ours) and "Your own" not in ran.out


@pytest.mark.parametrize(
    "words", ["cohesion off --agent codex", "uninstall", "uninstall --dry-run"]
)
@pytest.mark.parametrize(("position", "moves"), [(0, False), (1, True)])
def test_the_user_is_told_when_their_own_hook_moves(sprag, words, position, moves):
    sprag("cohesion", "on", "--agent", "codex")
    add_their_group(hook_file("codex"), position)
    assert ("Your own Stop hooks" in sprag(*words.split()).out) == moves


@both_agents
def test_a_restored_hook_may_need_a_new_approval(sprag, agent):
    theirs = THEIR_GROUP if agent == "codex" else THEIR_HANDLER
    path = save(hook_file(agent), {"hooks": {"Stop": [theirs]}})
    sprag("cohesion", "on", "--agent", agent)
    save(path, {})
    sprag("apply")
    said = sprag("restore", "--lost").out
    assert "echo theirs" in said and ("approve them" in said) == (agent == "codex")


def test_a_restore_that_puts_a_hook_before_another_says_so(sprag):
    first = {"hooks": [{"type": "command", "command": "echo first"}]}
    path = save(hook_file("codex"), {"hooks": {"Stop": [first, THEIR_GROUP]}})
    sprag("cohesion", "on", "--agent", "codex")
    save(path, {"hooks": {"Stop": [THEIR_GROUP]}})
    snapshot = snapshots.history(path)[-1]
    assert "Your own Stop hooks" in sprag("restore", snapshot.id).out
