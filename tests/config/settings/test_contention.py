"""A settings file is read and written while another program is at it, or in the way."""

import errno
import os
import stat
import time
from pathlib import Path

import pytest
from settings_samples import load, save
from systems import needs_modes, needs_symlinks

from sprag.config.settings import snapshots, store
from sprag.config.settings.client_lock import client_lock
from sprag.config.settings.document import read_document
from sprag.config.settings.snapshot_record import Cause


def add_key(path):
    return store.edit(path, lambda document: document.put(("k",), 1), cause=Cause("test"))


@pytest.fixture
def lock(settings_path):
    return settings_path.with_name("settings.json.lock")


class Clock:
    """Time that passes only in `sleep`, after which the other program takes its `step`."""

    def __init__(self):
        self.start, self.slept, self.step = time.time(), 0.0, lambda: None

    def now(self):
        return self.start + self.slept

    def sleep(self, seconds):
        self.slept += seconds
        assert self.slept < 60, "still waiting"
        self.step()

    def touch(self, path):
        os.utime(path, (self.now(),) * 2)


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(time, "sleep", clock.sleep)
    monkeypatch.setattr(time, "time", clock.now)
    monkeypatch.setattr(time, "monotonic", clock.now)
    return clock


def test_a_lock_that_is_kept_fresh_is_awaited_for_a_while_and_never_removed(
    settings_path, lock, clock
):
    lock.mkdir()
    clock.step = lambda: clock.touch(lock)
    with client_lock(settings_path):
        assert clock.slept == pytest.approx(11, abs=0.05)
    assert lock.is_dir()


def test_a_lock_that_could_not_be_made_is_not_released(settings_path, lock, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(Path, "mkdir", refuse)
    with client_lock(settings_path):
        os.mkdir(lock)
    assert lock.is_dir()


def test_another_kind_of_lock_is_not_taken_for_ours(settings_path, lock):
    lock.touch()
    with client_lock(settings_path):
        lock.unlink()
        lock.mkdir()
    assert lock.is_dir()


@pytest.mark.parametrize("mode", [0o400, 0o700])
def test_only_a_lock_with_our_mode_is_cleared_early(settings_path, lock, clock, mode):
    save(settings_path, {"k": 1})
    lock.mkdir(mode)
    add_key(settings_path)
    assert (lock.is_dir(), clock.slept) == (True, 0)
    with client_lock(settings_path):
        assert clock.slept == pytest.approx(10, abs=0.5)


def test_a_change_that_someone_else_made_first_is_not_reported_as_ours(settings_path):
    def transform(document):
        save(settings_path, '{"k":1}')
        return document if "k" in document.value else document.put(("k",), 1)

    save(settings_path, "{}")
    assert not store.edit(settings_path, transform, cause=Cause("test")).changed
    assert [snapshot.cause for snapshot in snapshots.history(settings_path)] == ["before test"]


@needs_symlinks
@pytest.mark.parametrize(("old", "new"), [("a", "b"), ("b", "a")])
def test_the_file_that_a_link_has_left_is_not_written(home, settings_path, lock, clock, old, new):
    def relink():
        if lock.exists():
            settings_path.unlink()
            settings_path.symlink_to(home / new)
            lock.rmdir()

    save(home / old, "{}"), save(home / new, "{}")
    settings_path.symlink_to(home / old)
    lock.mkdir()
    clock.step = relink
    add_key(settings_path)
    assert (load(home / old), load(home / new)) == ({}, {"k": 1})


@needs_symlinks
def test_a_read_only_file_is_called_it_unless_a_link_leads_there(home, settings_path):
    real = home / "real.json"
    save(real, "{}")
    real.chmod(0o444)
    settings_path.symlink_to(real)
    for path, name in ((real, "it"), (settings_path, real)):
        with pytest.raises(store.ReadOnlyError) as caught:
            add_key(path)
        assert caught.value.cause == f"Cannot change {path}: {name} is read-only."


@needs_modes
def test_a_new_file_is_readable_like_one_of_the_clients(settings_path):
    mask = os.umask(0o022)
    try:
        add_key(settings_path)
    finally:
        os.umask(mask)
    assert stat.S_IMODE(settings_path.stat().st_mode) == 0o644


def test_a_blank_file_is_believed_after_a_quarter_of_a_second(settings_path, clock):
    settings_path.touch()
    clock.touch(settings_path)
    assert read_document(settings_path).is_blank
    assert clock.slept == pytest.approx(0.275, abs=0.03)


@pytest.mark.parametrize("content", [None, "", '{"a": 1}'])
def test_a_missing_old_or_whole_file_is_read_at_once(settings_path, clock, content):
    if content is not None:
        save(settings_path, content)
    if content:
        clock.touch(settings_path)
    read_document(settings_path)
    assert clock.slept == 0


@pytest.mark.parametrize("half", ["", '{"a"'])
def test_a_write_that_begins_during_the_read_is_awaited(settings_path, clock, monkeypatch, half):
    def begin_writing(*arguments, **options):
        monkeypatch.setattr(os, "stat", real_stat)
        before = real_stat(*arguments, **options)
        settings_path.write_text(half)
        clock.touch(settings_path)
        return before

    real_stat = os.stat
    save(settings_path, "{}")
    clock.step = lambda: settings_path.write_text('{"a": 1}')
    monkeypatch.setattr(os, "stat", begin_writing)
    assert read_document(settings_path).value == {"a": 1}


@needs_modes
def test_a_file_that_another_program_deleted_comes_back_private(settings_path):
    save(settings_path, {"env": {"TOKEN": "secret"}})
    add_key(settings_path)
    settings_path.unlink()
    add_key(settings_path)
    assert stat.S_IMODE(settings_path.stat().st_mode) == 0o600
