import json
import sys
from pathlib import Path

import pytest
from running import spawn

from sprag.clients.claude.settings_files import read_user_entries
from sprag.core import alerts

FROZEN = Path(__file__).parent.parent / "data" / "frozen" / "v1" / "watcher" / "alerts.json"


@pytest.fixture
def state(home):
    (home / "state" / alerts.FOLDER).mkdir(parents=True)
    return home / "state"


def raise_alert(state, path, **check):
    alert = {"kind": "lost", "path": str(path), "chip": "short", "message": "Long.", **check}
    (state / alerts.FILE).write_text(json.dumps({"version": 1, "alerts": [alert]}))


def test_an_alert_about_a_file_ends_when_the_file_changes(state, settings_path):
    settings_path.write_text("{")
    stamps = {str(settings_path): alerts.stamp(str(settings_path))}
    raise_alert(state, settings_path, kind=alerts.BROKEN, stamps=stamps)
    assert [alert["chip"] for alert in alerts.read_alerts(str(state), read_user_entries)] == [
        "short"
    ]
    settings_path.write_text("{}")
    assert alerts.read_alerts(str(state), read_user_entries) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_loss_ends_when_the_entries_are_back_in_any_order(state, settings_path, encoding):
    raise_alert(state, settings_path, marks=list(alerts.marks_of({"a": 1, "deny": ["한"]})))
    for partial in ("", "{", '{"a": 1}', '{"a": 1, "deny": [], "allow": ["한"]}'):
        settings_path.write_text(partial, encoding)
        assert alerts.read_alerts(str(state), read_user_entries)
    settings_path.write_text('{"deny": ["x", "한"], "a": 2}', encoding)
    assert alerts.read_alerts(str(state), read_user_entries) == []


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"version": 1}',
        '{"version": 1, "alerts": [1]}',
        '{"version": 1, "alerts": [{"kind": "", "path": "", "chip": 1, "message": ""}]}',
        FROZEN.read_text().replace('"version": 1', '"version": 2'),
    ],
    ids=range(6),
)
def test_a_damaged_or_newer_file_gives_no_alert(state, text):
    (state / alerts.FILE).write_text(text)
    assert alerts.read_alerts(str(state), read_user_entries) == []


def test_version_1_still_reads(state, project):
    (state / alerts.FILE).write_text(FROZEN.read_text().replace("/home/ada/.claude", "."))
    assert [alert["kind"] for alert in alerts.read_alerts(str(state), read_user_entries)] == [
        "lost"
    ]
    (project / "settings.json").write_text('{"model": "opus"}')
    assert alerts.read_alerts(str(state), read_user_entries) == []


def test_reading_alerts_imports_nothing_slow(state, settings_path):
    settings_path.write_text("{}")
    raise_alert(state, settings_path, marks=["absent"])
    code = (
        "import sys; before = set(sys.modules); from sprag.core import alerts;"
        "from sprag.clients.claude.settings_files import read_user_entries as read;"
        "assert alerts.read_alerts(sys.argv[1], read); print(*set(sys.modules) - before)"
    )
    loaded = set(spawn([sys.executable, "-c", code, state]).out.split())
    assert "sprag.core.alerts" in loaded
    assert not loaded & {"re", "json", "enum", "typing", "collections"}
