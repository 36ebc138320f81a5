import errno
import os
import stat
import subprocess
import sys
import time

import pytest
from settings_samples import load, save
from systems import WINDOWS, has_mode, needs_modes, needs_symlinks

from sprag.config import files
from sprag.config.dry_run import withholding_writes
from sprag.config.paths import state_folder
from sprag.config.settings import client_lock, own_writes, snapshots, store
from sprag.config.settings.snapshot_record import Cause
from sprag.core import held_files
from sprag.errors import SpragError

WRITER = """
import sys, pathlib
from sprag.config.settings.snapshot_record import Cause
from sprag.config.settings import store
for n in range(10):
    key = (f"{sys.argv[2]}{n}",)
    store.edit(pathlib.Path(sys.argv[1]), lambda d: d.put(key, n), cause=Cause("test"))
"""


def add_key(path):
    return store.edit(path, lambda document: document.put(("k",), 1), cause=Cause("test"))


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def kept(path):
    return [(snapshot.cause, snapshot.read()) for snapshot in snapshots.history(path)]


@pytest.fixture
def lock(settings_path):
    return settings_path.with_name("settings.json.lock")


@pytest.fixture
def clock(monkeypatch):
    """Time that passes only in `sleep`. Holds the seconds slept."""
    start, slept = time.time(), [0.0]
    monkeypatch.setattr(time, "sleep", lambda seconds: slept.append(slept.pop() + seconds))
    monkeypatch.setattr(time, "time", lambda: start + slept[0])
    monkeypatch.setattr(time, "monotonic", lambda: start + slept[0])
    return slept


def on_rename(monkeypatch, target, action):
    """Has `action` stand in for the rename onto `target`. It is given the real one to call."""
    real = os.replace

    def replace(source, destination):
        if destination == target.resolve():
            action(lambda: real(source, destination))
        else:
            real(source, destination)

    monkeypatch.setattr(os, "replace", replace)


def test_a_write_is_snapshotted_before_and_after(settings_path):
    save(settings_path, '{"a":1}')
    assert add_key(settings_path) == store.Change(settings_path, b'{"a":1}', b'{"a":1,"k":1}')
    assert kept(settings_path) == [("before test", b'{"a":1}'), ("test", b'{"a":1,"k":1}')]
    assert list(settings_path.parent.iterdir()) == [settings_path]


def test_nothing_is_written_when_nothing_changes(settings_path):
    save(settings_path, '{"k":1}')
    assert not add_key(settings_path).changed
    assert (settings_path.stat().st_mtime, kept(settings_path)) == (0, [])


def test_a_dry_run_takes_no_lock_and_no_snapshot(settings_path):
    with withholding_writes():
        assert add_key(settings_path).changed
        assert store.edit_bytes(settings_path, lambda _: b"x", cause=Cause("test")).after == b"x"
    assert not state_folder().exists() and not settings_path.exists()


def test_bytes_can_be_edited_in_a_file_that_does_not_parse(settings_path):
    save(settings_path, "{")
    store.edit_bytes(settings_path, lambda raw: raw + b"}", cause=Cause("fix"))
    assert kept(settings_path) == [("before fix", b"{"), ("fix", b"{}")]
    store.edit_bytes(settings_path, lambda _: None, cause=Cause("delete"))
    assert not settings_path.exists()
    store.edit_bytes(settings_path, lambda _: b"{}", cause=Cause("restore"))
    assert has_mode(settings_path, 0o600)


@needs_modes
@pytest.mark.parametrize("original", [0o600, 0o666, 0o750])
def test_the_mode_stays(settings_path, original):
    save(settings_path, "{}")
    settings_path.chmod(original)
    add_key(settings_path)
    assert mode(settings_path) == original


@pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="only root can give a file away")
def test_the_owner_stays(settings_path):
    save(settings_path, "{}")
    os.chown(settings_path, 1234, 4321)
    add_key(settings_path)
    assert (settings_path.stat().st_uid, settings_path.stat().st_gid) == (1234, 4321)


@needs_symlinks
@pytest.mark.parametrize("is_dangling", [False, True])
def test_a_chain_of_symlinks_survives(home, settings_path, is_dangling):
    real = home / "dotfiles" / "claude.json"
    if not is_dangling:
        real.parent.mkdir()
        save(real, "{}")
    (home / "middle").symlink_to("dotfiles/claude.json")
    settings_path.symlink_to("../middle")
    add_key(settings_path)
    assert os.readlink(settings_path) == "../middle" and (home / "middle").is_symlink()
    assert load(real) == {"k": 1}


def test_on_windows_a_folders_read_only_flag_protects_nothing(settings_path, monkeypatch):
    monkeypatch.setattr(held_files, "IS_WINDOWS", True)
    save(settings_path, "{}")
    for path in (settings_path, settings_path.parent):
        path.chmod(0o555)
    assert (files.is_read_only(settings_path), files.is_read_only(path)) == (True, False)


@needs_modes
def test_a_read_only_folder_is_named_and_left(settings_path):
    save(settings_path, '{"env":{"A":"hidden"}}')
    settings_path.parent.chmod(0o555)
    with pytest.raises(store.ReadOnlyError) as caught:
        add_key(settings_path)
    assert caught.value.cause.endswith(f": {settings_path.parent} is read-only.")
    assert '+{"env":{"A":"***"},"k":1}' in caught.value.remedy
    assert kept(settings_path) == []


def test_without_a_snapshot_there_is_no_write(settings_path):
    save(settings_path, "{}")
    state_folder().mkdir(parents=True)
    (state_folder() / "snapshots").touch()
    with pytest.raises(SpragError, match="Cannot write"):
        add_key(settings_path)
    assert settings_path.read_text() == "{}"


def test_a_finished_write_counts_even_if_its_own_snapshot_fails(settings_path, monkeypatch):
    def fail(*_):
        raise SpragError("full")

    on_rename(
        monkeypatch, settings_path, lambda go: (go(), monkeypatch.setattr(snapshots, "take", fail))
    )
    assert add_key(settings_path).after == settings_path.read_bytes()


def test_a_failed_rename_leaves_the_old_file_and_no_litter(settings_path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    save(settings_path, "{}")
    on_rename(monkeypatch, settings_path, fail)
    with pytest.raises(SpragError, match=r"settings\.json: No space left on device"):
        add_key(settings_path)
    assert [path.read_text() for path in settings_path.parent.iterdir()] == ["{}"]


def test_an_edit_made_just_before_the_rename_survives(settings_path):
    def transform(document):
        if "theirs" not in document.value:
            save(settings_path, '{"theirs":1}')
        return document.put(("k",), 1)

    change = store.edit(settings_path, transform, cause=Cause("test"))
    assert (change.before, settings_path.read_text()) == (b'{"theirs":1}', '{"theirs":1,"k":1}')


@needs_symlinks
def test_a_symlink_that_moves_meanwhile_is_followed(home, settings_path, monkeypatch):
    save(home / "old", "{}"), save(home / "new", "{}")
    settings_path.symlink_to(home / "old")

    def relink(_):
        settings_path.unlink()
        settings_path.symlink_to(home / "new")
        return False

    monkeypatch.setattr(client_lock, "_acquire", relink)
    add_key(settings_path)
    assert (load(home / "old"), load(home / "new")) == ({}, {"k": 1})


@pytest.mark.parametrize("theirs", ['{"theirs":1}', '{"theirs":1,"k":1}'])
def test_an_overwrite_just_after_the_rename_is_noticed(settings_path, monkeypatch, theirs):
    overwrites = [theirs]

    def rename_then_overwrite(rename):
        rename()
        if overwrites:
            save(settings_path, overwrites.pop())

    on_rename(monkeypatch, settings_path, rename_then_overwrite)
    assert add_key(settings_path).changed
    assert settings_path.read_text() == '{"theirs":1,"k":1}'


def test_gives_up_on_a_file_that_never_holds_still(settings_path, clock):
    def transform(document):
        save(settings_path, {"n": document.value.get("n", 0) + 1})
        return document.put(("k",), 1)

    with pytest.raises(SpragError, match="keeps changing"):
        store.edit(settings_path, transform, cause=Cause("test"))
    assert load(settings_path) == {"n": 20}
    assert clock[0] == pytest.approx(0.95)


@needs_symlinks
def test_concurrent_processes_lose_nothing_under_any_name(home, settings_path):
    (home / "alias.json").symlink_to(settings_path)
    names = {"a": settings_path, "b": settings_path, "c": home / "alias.json"}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, p, k]) for k, p in names.items()]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert load(settings_path) == {f"{key}{n}": n for key in names for n in range(10)}


@needs_symlinks
def test_the_clients_lock_is_held_beside_the_link(home, settings_path, lock, monkeypatch):
    held = []
    settings_path.symlink_to(home / "real.json")
    on_rename(monkeypatch, settings_path, lambda rename: (held.append(lock.is_dir()), rename()))
    add_key(settings_path)
    assert (held, lock.exists()) == ([True], False)


def test_waits_for_the_client_and_keeps_what_it_wrote(settings_path, lock, monkeypatch):
    def client_finishes(_):
        if lock.exists():
            save(settings_path, '{"model":"opus"}')
            lock.rmdir()

    lock.mkdir()
    monkeypatch.setattr(time, "sleep", client_finishes)
    add_key(settings_path)
    assert load(settings_path) == {"model": "opus", "k": 1}


@pytest.mark.parametrize(
    ("lock_mode", "age", "wait"),
    [
        (0o755, 0, 10),
        (0o755, 11, 0),
        (0o755, -60, 0),
        pytest.param(0o500, 0, 0.5, marks=needs_modes),
    ],
)
def test_a_stale_lock_is_broken(settings_path, lock, clock, lock_mode, age, wait):
    lock.mkdir(lock_mode)
    os.utime(lock, (time.time() - age,) * 2)
    add_key(settings_path)
    assert clock[0] == pytest.approx(wait, abs=0.05)
    assert list(settings_path.parent.iterdir()) == [settings_path]


@pytest.mark.parametrize("age", [0, 60])
def test_another_kind_of_lock_file_is_left_alone(settings_path, lock, clock, age):
    lock.touch()
    os.utime(lock, (time.time() - age,) * 2)
    assert add_key(settings_path).changed
    assert lock.is_file() and clock[0] < 0.1


def test_the_next_command_clears_what_a_killed_writer_left(settings_path, lock, clock):
    save(settings_path, '{"k":1}')
    clients = settings_path.with_name("settings.json.tmp.1.ab")
    clients.touch()
    settings_path.with_name(".settings.json.sprag-tmp-0a").touch()
    assert client_lock._acquire(lock)
    add_key(settings_path)
    assert set(settings_path.parent.iterdir()) == {settings_path, clients}
    lock.mkdir()
    add_key(settings_path)
    assert lock.exists()


def test_the_new_content_is_on_disk_before_it_replaces_the_old(settings_path, monkeypatch):
    steps = []
    monkeypatch.setattr(snapshots, "take", lambda *_: None)
    monkeypatch.setattr(own_writes, "accept", lambda *_: None)
    monkeypatch.setattr(os, "fsync", lambda fd: steps.append(stat.S_IFMT(os.fstat(fd).st_mode)))
    on_rename(monkeypatch, settings_path, lambda rename: (steps.append("rename"), rename()))
    add_key(settings_path)
    assert steps == [stat.S_IFREG, "rename"] + [stat.S_IFDIR] * (not WINDOWS)


def test_our_lock_stays_in_the_state_folder(settings_path):
    with store.locked(settings_path):
        names = [path.name for path in (state_folder() / "locks").iterdir()]
    assert names == [f"settings-{files.key_for(settings_path.resolve())}.lock"]
