"""A settings file that another program holds open, and sprag's lock where no mode is kept."""

import os
import time
from pathlib import Path

import pytest
from holding import ALONE, READING, WRITING
from settings_samples import save

from sprag.config.settings import client_lock, store
from sprag.config.settings.snapshot_record import Cause


def add_key(path):
    return store.edit(path, lambda document: document.put(("k",), 1), cause=Cause("test"))


@pytest.fixture
def lock(settings_path):
    return settings_path.with_name("settings.json.lock")


@pytest.mark.parametrize("how", [READING, WRITING, ALONE])
@pytest.mark.parametrize("original", [None, b'\xef\xbb\xbf{"model": "opus"}\r\n'])
def test_off_says_who_is_in_the_way_and_works_once_they_let_go(
    sprag, holder, settings_path, how, original
):
    if original:
        settings_path.write_bytes(original)
    sprag("cohesion", "on")
    holder.hold(settings_path, how)
    ran = sprag("cohesion", "off")
    assert (ran.code, "settings.json: another program has it open." in ran.err) == (1, True)
    assert "Close that program" in ran.err
    assert list(settings_path.parent.iterdir()) == [settings_path]
    holder.after(1.5, holder.let_go)
    assert sprag("cohesion", "off").code == 0
    assert (settings_path.read_bytes() if settings_path.exists() else None) == original


def test_what_the_holder_saves_during_the_wait_stays(holder, settings_path):
    save(settings_path, "{}")
    theirs = holder.hold(settings_path, WRITING)
    holder.after(0.3, lambda: theirs.write(b'{"theirs"'))
    holder.after(0.6, lambda: (theirs.write(b":1}"), holder.let_go()))
    add_key(settings_path)
    assert settings_path.read_text() == '{"theirs":1,"k":1}'


def test_a_holder_cannot_save_between_the_comparison_and_the_rename(
    holder, settings_path, monkeypatch
):
    def save_and_let_go():
        if holder.held:
            theirs.write(b'{"theirs":1}')
            holder.let_go()

    def read_then_save(path):
        content = read_content(path)
        save_and_let_go()
        return content

    save(settings_path, "{}")
    theirs, read_content = holder.hold(settings_path, WRITING), store.read_content
    monkeypatch.setattr(store, "read_content", read_then_save)
    holder.after(0.5, save_and_let_go)
    add_key(settings_path)
    assert settings_path.read_text() == '{"theirs":1,"k":1}'


def test_the_client_can_take_its_lock_during_the_wait(holder, settings_path, lock):
    def client_saves():
        holder.let_go()
        lock.mkdir()
        save(settings_path, '{"model":"opus"}')
        lock.rmdir()

    save(settings_path, "{}")
    holder.hold(settings_path)
    holder.after(1, client_saves)
    add_key(settings_path)
    assert settings_path.read_text() == '{"model":"opus","k":1}'


def test_a_killed_sprags_lock_is_known_without_a_mode(holder, settings_path, lock, monkeypatch):
    def mkdir(path, mode=0, **options):
        real_mkdir(path, 0o700, **options)

    save(settings_path, '{"k":1}')
    real_mkdir = Path.mkdir
    monkeypatch.setattr(Path, "mkdir", mkdir)
    assert client_lock._acquire(lock)
    start = lock.stat().st_mtime
    monkeypatch.setattr(time, "time", lambda: start + holder.waited)
    add_key(settings_path)
    assert (lock.exists(), holder.waited) == (False, pytest.approx(0.5, abs=0.05))

    lock.mkdir()
    os.utime(lock, ns=(int(start * 1000) * 10**6,) * 2)  # The client's times are milliseconds.
    add_key(settings_path)
    assert lock.exists()
