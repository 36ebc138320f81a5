"""Settings without the hook for question cards and plans are sound, and can get it."""

import json

import pytest
from running import path_with_sprag, payload, registered_handlers, run_handler

from sprag.config.apply import find_drift

EVENT = "PreToolUse"
CORRUPT = payload(EVENT, tool_input={"plan": "설정을 确认한 뒤 저장합니다."})


def drop_hook(path):
    settings = json.loads(path.read_text("utf-8"))
    del settings["hooks"][EVENT]
    path.write_text(json.dumps(settings))


def advice(sprag):
    return [line for line in sprag("status", "--json").json["advice"] if "plans" in line]


def refuses(path, project):
    [handler] = registered_handlers(path)[EVENT]
    return '"deny"' in run_handler(handler, {**CORRUPT, "cwd": str(project)}).out


@pytest.fixture(autouse=True)
def on_path(monkeypatch):
    monkeypatch.setenv("PATH", path_with_sprag())


@pytest.mark.parametrize("options", ["", "--portable", "--scope=project", "--scope=local"])
def test_its_absence_is_advice_and_no_damage(sprag, settings_path, project, options):
    names = {"--scope=project": "settings.json", "--scope=local": "settings.local.json"}
    path = project / ".claude" / names[options] if options in names else settings_path
    sprag("korean", "on", *options.split())
    assert not advice(sprag)
    drop_hook(path)
    status = sprag("status", "--json").json
    assert (status["drift"], status["problems"], find_drift()) == (False, [], [])
    assert status["packs"]["korean"]["registered"]
    assert "To add it, run `sprag apply`" in advice(sprag)[0]
    assert "⚠" not in sprag("statusline", stdin="{}").out
    sprag("apply")
    assert refuses(path, project) and not advice(sprag)
    assert sprag("uninstall").code == 0
    assert options == "--scope=project" or not path.exists() or not registered_handlers(path)


def test_doctor_tries_it_only_where_it_is(sprag, settings_path):
    def probes():
        found = sprag("doctor", "--json").json
        assert found["ok"], found
        return [probe["fires"] for probe in found["probes"] if probe["event"] == EVENT]

    sprag("korean", "on")
    assert probes() == [False, True]
    drop_hook(settings_path)
    assert probes() == []


def test_only_a_pack_that_checks_cards_has_it(sprag, settings_path):
    sprag("bern", "on")
    assert EVENT not in registered_handlers(settings_path) and not advice(sprag)
    sprag("korean", "on"), sprag("korean", "off")
    assert EVENT not in registered_handlers(settings_path)


def test_no_advice_while_replies_are_not_checked(sprag, settings_path):
    sprag("korean", "on"), sprag("korean", "reply", "off")
    drop_hook(settings_path)
    assert not advice(sprag)


def test_a_read_only_file_fails_no_command_and_gets_an_entry(sprag, settings_path, project):
    sprag("korean", "on")
    drop_hook(settings_path)
    settings_path.chmod(0o444)
    assert sprag("apply").code == sprag("korean", "on").code == 0
    entry = json.loads(advice(sprag)[0].partition("is made from: ")[2])
    settings = json.loads(settings_path.read_text("utf-8"))
    settings["hooks"].update(entry)
    settings_path.chmod(0o644)
    settings_path.write_text(json.dumps(settings))
    assert refuses(settings_path, project) and not find_drift()


def test_a_colleagues_entries_get_it_by_the_command_that_status_names(sprag, project):
    handler = {"type": "command", "command": "sprag hook {} --with korean"}
    events = "SessionStart UserPromptSubmit SubagentStart PostToolUse PostToolUseFailure Stop"
    hooks = {
        event: [{"hooks": [{**handler, "command": handler["command"].format(event)}]}]
        for event in events.split()
    }
    path = project / ".claude/settings.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"hooks": hooks}))
    sprag(*advice(sprag)[0].split("`")[1].split()[1:])
    assert refuses(path, project)
