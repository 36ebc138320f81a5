import json
import shutil
import stat
import time
from pathlib import Path

import pytest
from running import ROOT
from settings_samples import as_bytes, group, ours, stop
from systems import needs_modes, needs_symlinks, unix_only

from sprag.config.paths import state_folder
from sprag.config.settings import retention, snapshots
from sprag.config.settings.snapshot_record import Cause, Origin, folder_of
from sprag.errors import SpragError

GOOD = {"model": "opus", "env": {"A": "1"}, "permissions": {"allow": ["Read", "Edit"]}}


@pytest.fixture
def take(settings_path):
    return lambda content: snapshots.take(settings_path, as_bytes(content), Cause("test"))


@pytest.fixture
def few(monkeypatch):
    monkeypatch.setattr(retention, "RECENT", 3)


def stored():
    return sorted((state_folder() / "snapshots").glob("*/*"))


@needs_modes
def test_only_the_owner_can_read_a_snapshot(take):
    take(GOOD)
    paths = [*stored(), *stored()[0].parents[:2]]
    assert [stat.S_IMODE(path.stat().st_mode) for path in paths] == [0o600, 0o600, 0o700, 0o700]


def test_the_same_content_is_not_taken_twice_in_a_row(settings_path, take):
    taken = [take(content) for content in ("{}", "{}", None, None, "", "{}")]
    assert [snapshot.number for snapshot in taken] == [1, 1, 2, 2, 3, 4]
    assert [s.read() for s in snapshots.history(settings_path)] == [b"{}", None, b"", b"{}"]


def test_each_snapshot_says_its_state_and_what_changed(take):
    steps = [
        (GOOD, "good", "first snapshot"),
        (json.dumps(GOOD), "good", "same settings"),
        ("{\n,", "broken", "line 2: a key in double quotes is missing"),
        ("[" * 9999, "broken", "too large or nested too deep"),
        (
            {"model": "x", "theme": "y"},
            "good",
            "removed env, permissions; added theme; changed model",
        ),
        (dict.fromkeys("abcde", 1), "wiped", "removed model, theme; added a, b, c, d and 1 more"),
        (dict.fromkeys([*"abcd", "model"], 1), "good", "removed e; added model"),
        (dict.fromkeys("ab", 1), "wiped", "removed c, d, model"),
        ("{}", "empty", "removed a, b"),
        (None, "missing", "no file"),
        (stop(group(ours())), "wiped", "added hooks"),
        (dict.fromkeys("abc", 1), "good", "removed hooks; added a, b, c"),
    ]
    for content, health, summary in steps:
        snapshot = take(content)
        assert (snapshot.health, snapshot.summary) == (health, summary)


def test_keeps_the_latest_forty(settings_path, take):
    for n in range(43):
        take({"n": n})
    assert [s.document().value["n"] for s in snapshots.history(settings_path)] == [*range(3, 43)]
    assert len(stored()) == 80


def test_large_snapshots_are_bounded_by_size(settings_path, take, monkeypatch):
    monkeypatch.setattr(retention, "RECENT_BYTES", 14)
    for n in range(4):
        take(f'{{"n":{n}}}')
    assert [s.read() for s in snapshots.history(settings_path)] == [b'{"n":2}', b'{"n":3}']


@pytest.mark.parametrize(
    "damage", [lambda n: "{" + str(n), lambda n: " " * n, lambda n: {"theme": n}]
)
def test_damaged_files_never_push_out_the_last_good_one(settings_path, take, few, damage):
    good = take(GOOD)
    for n in range(30):
        take(damage(n))
    history = snapshots.history(settings_path)
    assert (history[0], history[0].read()) == (good, as_bytes(GOOD))
    assert len(history) <= 5


def test_a_file_that_stays_small_becomes_good_but_the_old_one_is_kept(
    settings_path, take, few, monkeypatch
):
    old, wiped = take(GOOD), take({"n": 0})
    monkeypatch.setattr(time, "time", lambda: wiped.time + 6.9 * 86400)
    assert take({"n": 1}).health == "wiped"
    monkeypatch.setattr(time, "time", lambda: wiped.time + 7.1 * 86400)
    assert take({"hooks": {}}).health == "wiped"
    assert [take({"n": n}).health for n in range(2, 8)] == ["good"] * 6
    assert snapshots.history(settings_path)[:2] == [old, wiped]


def test_only_the_latest_wipes_are_kept(settings_path, take, few):
    for n in range(6):
        take(GOOD), take({"n": n})
    assert [s.number for s in snapshots.history(settings_path)] == [*range(5, 13)]


def test_a_damaged_snapshot_is_refused_and_taken_again(take):
    first = take(GOOD)
    stored()[1].write_text("{}")
    with pytest.raises(SpragError, match=f"Snapshot {first.id} is damaged"):
        first.read()
    assert take(GOOD).read() == as_bytes(GOOD)


def test_half_a_snapshot_is_ignored_and_cleared(settings_path, take):
    take(GOOD)
    stored()[0].write_text("{")
    assert snapshots.all_histories() == {}
    second = take({"a": 1})
    assert {path.stem for path in stored()} == {second.id}


@needs_symlinks
def test_history_outlives_a_replaced_symlink(home, settings_path, take):
    settings_path.symlink_to(home / "dotfile")
    first = take(GOOD)
    settings_path.unlink()
    assert snapshots.history(settings_path) == [first]


@unix_only("the snapshot names a Unix path")
def test_the_frozen_snapshot_still_opens():
    folder = folder_of(path := Path("/home/user/.claude/settings.json"))
    shutil.copytree(ROOT / "tests/data/frozen/v1/snapshot", folder)
    (snapshot,) = snapshots.history(path)
    assert (snapshot.cause, snapshot.document().value) == ("before korean on", {"model": "opus"})
    assert snapshot.origin is Origin.FOUND


@pytest.mark.parametrize(
    ("cause", "origin"),
    [
        ("korean on", Origin.COMMAND),
        ("before restore s3fa91c", Origin.FOUND),
        ("restore s3fa91c --lost", Origin.RESTORE),
        ("watcher repair", Origin.REPAIR),
        ("before watcher repair", Origin.WATCHED),
        ("seen by the watcher", Origin.WATCHED),
    ],
)
def test_only_a_record_without_an_origin_is_judged_by_its_cause(settings_path, cause, origin):
    taken = snapshots.take(settings_path, b"{}", Cause(cause, Origin.COMMAND))
    assert snapshots.history(settings_path)[0].origin is Origin.COMMAND
    record = folder_of(settings_path) / f"{taken.id}.json"
    fields = json.loads(record.read_text())
    del fields["origin"]
    record.write_text(json.dumps(fields))
    assert snapshots.history(settings_path)[0].origin is origin
