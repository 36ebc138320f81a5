import errno
import os
import shutil
import threading
import time

import pytest
from watchdog.observers import Observer
from watching import THEIRS, eventually, has_ours, replace

from sprag.daemon import loop
from sprag.daemon.watches import Watches
from sprag.errors import SpragError


class Follower:
    def __init__(self):
        self.woken = threading.Event()
        self.watches = Watches(self.woken.set)

    def is_woken_by(self, action, path):
        self.watches.follow([str(path)])
        self.woken.clear()
        action()
        return self.woken.wait(60)


@pytest.fixture
def follower():
    follower = Follower()
    yield follower
    follower.watches.close()


@pytest.fixture
def watcher():
    watcher = loop.Loop()
    yield watcher
    watcher.watches.close()


@pytest.mark.parametrize(
    "change",
    [
        lambda path: replace(path, {}),
        lambda path: path.write_text("{}"),
        lambda path: path.unlink(),
    ],
)
def test_every_way_of_saving_wakes_the_loop(follower, settings_path, change):
    settings_path.touch()
    assert follower.is_woken_by(lambda: change(settings_path), settings_path)


def test_a_write_behind_a_linked_file_wakes_the_loop(follower, settings_path, project):
    settings_path.symlink_to(project / "real.json")
    assert follower.is_woken_by(lambda: replace(project / "real.json", {}), settings_path)


def test_a_write_in_a_linked_folder_wakes_the_loop(follower, home, project):
    (home / "link").symlink_to(project)
    assert follower.is_woken_by((project / "a.json").touch, home / "link" / "a.json")


@pytest.mark.parametrize("remove", [shutil.rmtree, lambda folder: os.rename(folder, "../old")])
def test_a_replaced_folder_is_watched_again(follower, settings_path, remove):
    follower.watches.follow([str(settings_path)])
    remove(settings_path.parent)
    settings_path.parent.mkdir()

    def is_heard():
        follower.watches.follow([str(settings_path)])
        replace(settings_path, {})
        return follower.woken.wait(0.05)

    assert eventually(is_heard)


def test_reads_and_other_files_do_not_wake_the_loop(settings_path):
    wakes = []
    watches = Watches(lambda: wakes.append(1))
    last = settings_path.with_name("last")
    settings_path.touch()
    watches.follow([str(settings_path), str(last)])
    settings_path.read_bytes()
    settings_path.with_name("history.jsonl").write_text("x")
    last.symlink_to("nowhere")  # exactly one event, which comes after any others
    eventually(lambda: wakes)
    watches.close()
    assert wakes == [1]


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EMFILE])
def test_without_inotify_it_polls_and_still_repairs(watcher, settings, monkeypatch, code):
    def refuse(*_, **__):
        raise OSError(code, "inotify limit reached")

    with monkeypatch.context() as patch:
        patch.setattr(Observer, "schedule", refuse)
        watcher.step()
        assert watcher.watches.polling
    replace(settings, THEIRS)
    watcher.sleep()
    watcher.step()
    assert has_ours(settings)
    assert not watcher.watches.polling


def test_a_folder_that_has_just_gone_is_looked_for_more_often(watcher, settings, monkeypatch):
    monkeypatch.setattr(loop, "QUICK_SECONDS", 600)
    watcher.step()
    usual = watcher.tick
    shutil.rmtree(settings.parent)
    watcher.step()
    assert watcher.tick < usual
    later = time.monotonic() + 601
    monkeypatch.setattr(time, "monotonic", lambda: later)
    assert watcher.tick == usual


def test_a_pass_runs_only_after_a_change(watcher, settings, monkeypatch):
    replace(settings, THEIRS)
    watcher.step()
    passes = []

    def fail(**_):
        passes.append(1)
        raise SpragError("no room")

    monkeypatch.setattr(loop, "run_pass", fail)
    watcher.step()
    assert passes == []
    replace(settings, THEIRS)
    watcher.step()
    replace(settings, {})
    watcher.step()
    assert passes == [1, 1]
