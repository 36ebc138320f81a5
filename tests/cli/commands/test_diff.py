import pytest
from reviewing import denying, hooks, put
from settings_samples import save, tree
from systems import make_link

from sprag.config.settings import snapshots
from sprag.config.settings.snapshot_record import Cause

OLD = hooks("guard.sh") | denying("Read(.env)") | {"env": {"KEY": "hunter2"}}
NEW = hooks("guard.sh --lax", "notify --token hunter4") | {"env": {"KEY": "hunter3"}}
NAMES = {
    "added_entries": ["hooks.PreToolUse: notify --token ***"],
    "removed_entries": ["permissions.deny: Read(.env)"],
    "changed_entries": ["hooks.PreToolUse: guard.sh --lax", "env.KEY"],
}


def remember(path, content):
    return snapshots.take(path, put(path, content).read_bytes(), Cause("test")).id


def test_without_snapshots_it_says_how_to_get_one(sprag, settings_path):
    save(settings_path, OLD)
    assert "`sprag review` takes the first one" in sprag("diff").out
    sprag("review")
    assert "No snapshot differs" in sprag("diff").out
    assert sprag("diff", "--json").json["changed"] is False
    save(settings_path, NEW)
    assert sprag("diff", "--json").json.items() >= NAMES.items()


@pytest.mark.parametrize("count", [0, 1, 2])
def test_the_entries_and_the_text_are_compared_and_masked(sprag, settings_path, home, count):
    remember(settings_path, {"model": "older"})
    ids = [remember(settings_path, OLD), remember(settings_path, NEW)]
    before = tree(home)
    text, found = sprag("diff", *ids[:count]), sprag("diff", *ids[:count], "--json")
    assert found.json.items() >= NAMES.items() and found.json["from"] == ids[0]
    assert found.json["to"] == (ids[1] if count == 2 else None)
    assert '-      "Read(.env)"' in text.out and "removed permissions.deny: Read(.env)" in text.out
    assert (text.code, tree(home)) == (0, before) and "hunter" not in text.out + found.out


def test_an_edit_that_no_snapshot_holds_comes_first(sprag, settings_path, project):
    remember(settings_path, OLD), save(settings_path, NEW)
    local = project / ".claude/settings.local.json"
    remember(local, {"a": 1}), remember(local, {"a": 2})
    assert sprag("diff", "--json").json["path"] == str(settings_path)
    assert sprag("diff", "--scope", "local", "--json").json["changed_entries"] == ["a"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ({"a": 1}, "There is no difference"),
        ('{"a": 1}'.encode("utf-16"), "The settings are the same"),
        ('{"a": ', "is not valid JSON"),
        (None, "removed a"),
    ],
)
def test_odd_files(sprag, settings_path, content, said):
    name = remember(settings_path, {"a": 1})
    settings_path.unlink() if content is None else save(settings_path, content)
    assert said in sprag("diff", name).out


def test_an_unknown_snapshot_is_refused(sprag):
    ran = sprag("diff", "s123")
    assert ran.code == 1 and "sprag history" in ran.err


def test_a_projects_link_to_the_outside_is_not_shown(sprag, project, home):
    path = project / ".claude/settings.json"
    name = remember(path, OLD)
    path.unlink()
    make_link(path, put(home / "other.json", {"private": 1}))
    for ran in (sprag("diff", name), sprag("diff")):
        assert ran.code == 1 and "--follow-links" in ran.err and "private" not in ran.out
    assert "added private" in sprag("diff", name, "--follow-links").out


def test_headers_and_input_are_masked(sprag, settings_path):
    save(settings_path, OLD)
    sprag("review")
    web = {"type": "http", "url": "https://a.example", "headers": {"X-Id": "hunter5"}}
    tool = {"type": "mcp_tool", "server": "a", "tool": "b", "input": {"room": "hunter6"}}
    save(settings_path, {"hooks": {"Stop": [{"hooks": [web, tool]}]}})
    for words in ("diff", "diff --json", "restore --dry-run", "review"):
        out = sprag(*words.split()).out
        assert "X-Id" in out and "room" in out and "hunter" not in out
