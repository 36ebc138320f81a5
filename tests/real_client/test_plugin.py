"""The repository as a marketplace."""

import json
import os
import shutil

import pytest
from packs import SURE, checklist, rulebook
from real_client import all_text
from running import ROOT, path_with_sprag, payload, spawn

import sprag as package
from sprag.clients.claude.adapter import CLAUDE

PLUGIN = ROOT / "packaging" / "plugin"


@pytest.fixture
def installed(client, home):
    for folder in (".claude-plugin", "packaging"):
        shutil.copytree(ROOT / folder, home / "clone" / folder)
    for words in (("marketplace", "add", home / "clone"), ("install", "sprag@sprag")):
        done = client.command("plugin", *words)
        assert done.returncode == 0, done.stderr


def last_text(client, prompts, **options):
    run = client.run(prompts, **{"path": path_with_sprag(), **options})
    return all_text([request for request in run.requests if request.get("tools")][-1])


def test_it_handles_the_same_events_as_the_settings_entries():
    hooks = json.loads((PLUGIN / "hooks/hooks.json").read_text())["hooks"]
    assert {
        event: group.get("matcher") for event, (group,) in hooks.items()
    } == CLAUDE.registrations(set(CLAUDE.events.values()))
    manifest = json.loads((PLUGIN / ".claude-plugin/plugin.json").read_text())
    assert manifest["version"] == package.__version__


def test_without_the_command_it_says_so_once_and_runs_no_namesake(home):
    (home / "sprag").write_text("#!/usr/bin/env node\nprocess.exit(2)\n")
    (home / "sprag").chmod(0o755)
    command = [PLUGIN / "scripts/sprag", "hook", "SessionStart"]
    env = {"PATH": f"{home}:{os.defpath}"}
    first, second = (spawn(command, payload("SessionStart.startup"), env) for _ in range(2))
    assert "packaging/install.sh" in first.json["systemMessage"]
    assert (first.code, second.code, second.out) == (0, 0, "")


@pytest.mark.client
@pytest.mark.parametrize("folder", [ROOT, PLUGIN], ids=["marketplace", "plugin"])
def test_the_client_validates_it(client, folder):
    done = client.command("plugin", "validate", folder)
    assert done.returncode == 0 and "Validation passed" in done.stdout, done.stdout


@pytest.mark.client
def test_enabling_it_chooses_bern_until_the_user_decides(client, installed, sprag):
    assert sprag("bern", "--json").json["decided_by"] == "plugin"
    assert sprag("status", "--json").json["drift"] is False
    assert rulebook("bern") in last_text(client, [SURE])
    sprag("bern", "off")
    assert "bern-rules" not in last_text(client, [SURE])


@pytest.mark.client
def test_with_settings_entries_too_each_event_is_handled_once(client, installed, sprag):
    sprag("korean", "on"), sprag("bern", "on")
    text = last_text(client, [SURE, f"{SURE} #2"])
    assert [text.count(t) for t in (rulebook("korean"), rulebook("bern"), checklist("bern"))] == [
        1
    ] * 3


@pytest.mark.client
def test_it_blocks_nothing_without_the_command(client, installed):
    assert SURE in last_text(client, [SURE], path=os.defpath)


@pytest.mark.client
def test_the_slash_commands_run_sprag(client, installed, home):
    script = f'"{home}/clone/packaging/plugin/scripts/sprag"'
    for prompt, words, output in (
        ("/sprag:status", "status", "Watcher"),
        ("/sprag:lint a.md", "korean lint a.md", "double-passive"),
    ):
        (home / "project/a.md").write_text("결과가 보여집니다.", "utf-8")
        replies = [{"tool": "Bash", "input": {"command": f"{script} {words}"}}]
        text = last_text(client, [prompt], replies=replies)
        assert script in text and output in text
