import re

import pytest
from settings_samples import THEIRS, group, load, save, stop, tree

from sprag.config.settings import snapshots
from sprag.config.settings.snapshot_record import Cause

GOOD = {
    "model": "opus",
    "env": {"TOKEN": "hunter2"},
    "permissions": {"allow": ["Read"]},
    **stop(group(THEIRS)),
}


def remember(path, content, cause="test"):
    path.parent.mkdir(exist_ok=True)
    return snapshots.take(path, save(path, content), Cause(cause))


def undo_command(ran):
    return re.search(r"To undo this, run `sprag (restore \w+)`", ran.out)[1].split()


@pytest.fixture
def good(settings_path):
    remember(settings_path, {"model": "older"})
    return remember(settings_path, GOOD, "korean on")


def test_with_no_snapshots_both_commands_say_so(sprag):
    assert "No snapshots yet" in sprag("history").out
    assert sprag("history", "--json").json == {"version": 1, "snapshots": []}
    ran = sprag("restore")
    assert ran.code == 1 and "no snapshot" in ran.err


def test_history_lists_the_newest_first_and_shows_no_value(sprag, good, settings_path):
    text, listed = sprag("history").out, sprag("history", "--json").json["snapshots"]
    assert re.search(rf"{good.id} .* good +korean on +added hooks.Stop: lint.sh\n", text)
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[+-]\d\d:\d\d", listed[0].pop("time"))
    assert listed[0] == {
        "id": good.id,
        "path": str(settings_path),
        "state": "good",
        "cause": "korean on",
        "changed": "added env, permissions, hooks; changed model",
        "entries": 4,
        "size": len(good.read()),
        "added_entries": ["hooks.Stop: lint.sh", "permissions.allow: Read", "env.TOKEN"],
        "removed_entries": [],
        "changed_entries": ["model"],
    }
    assert "hunter2" not in text
    assert sprag("history", "--scope", "project", "--json").json["snapshots"] == []


def test_history_names_entries_across_a_broken_version_and_sums_up_ours(sprag, good, settings_path):
    remember(settings_path, "{")
    long_path = "/deep" * 30 + "/guard.sh"
    save(settings_path, GOOD | stop(group({"type": "command", "command": long_path})))
    sprag("korean", "on")
    ours, theirs, broken, *_ = sprag("history", "--json").json["snapshots"]
    assert ours["added_entries"][-1] == "sprag's hooks" and broken["removed_entries"] == []
    assert theirs["removed_entries"] == ["hooks.Stop: lint.sh"]
    assert theirs["added_entries"][0].endswith("/guard.sh")


@pytest.mark.parametrize("damage", [None, b"", b"{}", b'{"model": ', b'{"theme": "dark"}', b"\0\0"])
def test_restore_brings_back_the_last_good_file_and_can_be_undone(
    sprag, good, settings_path, damage
):
    remember(settings_path, {"wiped": "before"})
    settings_path.unlink()
    if damage is not None:
        save(settings_path, damage)
    ran = sprag("restore")
    assert f"from snapshot {good.id}" in ran.out and "env.TOKEN" in ran.out
    assert settings_path.read_bytes() == good.read()
    assert sprag(*undo_command(ran)).code == 0
    assert (settings_path.read_bytes() if settings_path.exists() else None) == damage


def test_lost_entries_come_back_and_newer_ones_stay(sprag, good, settings_path):
    stale = {"model": "newer", "permissions": {"allow": ["Edit"]}}
    remember(settings_path, stale)
    remember(settings_path, stale | {"theme": "dark"})
    assert good.id in sprag("restore", "--lost").out
    merged = {"model": "newer", "theme": "dark", "permissions": {"allow": ["Edit", "Read"]}}
    assert load(settings_path) == GOOD | merged
    assert "Nothing to restore" in sprag("restore", "--lost").out


def test_with_only_sprags_hooks_gone_restore_names_the_command_for_them(sprag, settings_path):
    sprag("korean", "on")
    assert "sprag apply" not in sprag("restore", "--lost").out
    save(settings_path, {"model": "opus"})
    said = sprag("restore", "--lost").out
    assert "Nothing to restore" in said and "out of date. Run `sprag apply`" in said


def test_a_second_restore_of_lost_entries_digs_no_deeper(sprag, settings_path):
    remember(settings_path, {"deleted long ago": 1, "a": 1})
    remember(settings_path, {"a": 1, "b": 1})
    save(settings_path, {"a": 1})
    sprag("restore", "--lost"), sprag("restore", "--lost")
    assert load(settings_path) == {"a": 1, "b": 1}


@pytest.mark.parametrize("damage", [b"{}", b"", b'{"model": '])
def test_a_second_restore_keeps_what_the_first_brought_back(sprag, good, settings_path, damage):
    save(settings_path, damage)
    sprag("restore")
    assert "Nothing to restore" in sprag("restore").out
    assert settings_path.read_bytes() == good.read()


def test_a_whole_restore_says_what_it_drops(sprag, good, settings_path):
    save(settings_path, {f"key{n}": n for n in range(14)})
    ran = sprag("restore", good.id[:-1].upper())
    assert "not have them:\n  key0\n" in ran.out and "  key11\n  and 2 more\n" in ran.out
    sprag(*undo_command(ran), "--lost")
    assert len(load(settings_path)) == 18


def test_on_a_sound_file_restore_goes_one_step_back(sprag, good, settings_path):
    sprag("restore")
    assert load(settings_path) == {"model": "older"}


def test_the_damaged_file_is_the_one_restored(sprag, good, settings_path, project):
    local = project / ".claude" / "settings.local.json"
    remember(local, {"a": 1}), remember(local, {"a": 2})
    save(settings_path, "{")
    sprag("restore")
    assert (load(settings_path), load(local)) == (GOOD, {"a": 2})
    sprag("restore", "--scope", "local")
    assert (load(settings_path), load(local)) == (GOOD, {"a": 1})


def test_a_dry_run_shows_a_masked_diff_and_writes_nothing(sprag, good, settings_path, home):
    save(settings_path, "{}")
    before = tree(home)
    for options in ([], ["--lost"]):
        out = sprag("restore", "--dry-run", *options).out
        assert '+    "TOKEN": "***"' in out and "Would restore" in out
    assert tree(home) == before


def test_lost_entries_cannot_go_into_or_come_from_a_broken_file(sprag, good, settings_path):
    broken = remember(settings_path, "{,")
    ran = sprag("restore", "--lost")
    assert ran.code == 1 and "line 1, column 2" in ran.err and f"restore {good.id}" in ran.err
    assert "is not valid JSON" in sprag("restore", broken.id, "--lost").err


@pytest.mark.parametrize(
    ("name", "message"),
    [("../x", "There is no snapshot"), ("", "There is no"), ("s", "2 snapshots")],
)
def test_an_unknown_id_is_refused(sprag, good, name, message):
    ran = sprag("restore", name)
    assert ran.code == 1 and message in ran.err and "sprag history" in ran.err


def test_restoring_what_is_there_changes_nothing(sprag, good):
    assert "already the same" in sprag("restore", good.id).out


def test_a_wipe_with_no_watcher_can_be_restored(sprag, settings_path):
    save(settings_path, GOOD)
    sprag("korean", "on")
    switched_on = settings_path.read_bytes()
    save(settings_path, "{}")
    assert "sprag apply" not in sprag("restore").out
    assert settings_path.read_bytes() == switched_on
    first = snapshots.history(settings_path)[0]
    assert "Run `sprag apply`" in sprag("restore", first.id).out
