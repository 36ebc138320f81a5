"""What both kinds of watches promise."""

import errno
import os
import shutil
import sys
import threading
from contextlib import closing

import pytest
from systems import WINDOWS, needs_symlinks
from watchdog.observers import Observer
from watching import eventually, follow, is_woken, replace

from sprag.daemon import runtime
from sprag.daemon.watchdog_watches import MOST_FOLDERS, WatchdogWatches
from sprag.daemon.watches import open_watches


@pytest.fixture(params=[open_watches, WatchdogWatches])
def watches(request):
    if WINDOWS:
        pytest.skip("the watcher polls on Windows")
    watches = request.param()
    yield watches
    watches.close()


def is_woken_by(watches, action, path):
    follow(watches, path)
    action()
    return is_woken(watches, 60) and str(path) in watches.suspects()


@pytest.mark.parametrize(
    "change",
    [
        lambda path: replace(path, {}),
        lambda path: path.write_text("{}"),
        lambda path: path.unlink(),
    ],
)
def test_every_way_of_saving_wakes_the_loop(watches, settings_path, change):
    settings_path.touch()
    assert is_woken_by(watches, lambda: change(settings_path), settings_path)


@needs_symlinks
def test_a_write_behind_a_linked_file_wakes_the_loop(watches, settings_path, project):
    settings_path.symlink_to(project / "real.json")
    assert is_woken_by(watches, lambda: replace(project / "real.json", {}), settings_path)


@needs_symlinks
def test_a_write_in_a_linked_folder_wakes_the_loop(watches, home, project):
    (home / "link").symlink_to(project)
    assert is_woken_by(watches, (project / "a.json").touch, home / "link" / "a.json")


@pytest.mark.parametrize("remove", [shutil.rmtree, lambda folder: os.rename(folder, "../old")])
def test_a_replaced_folder_is_watched_again(watches, settings_path, remove):
    follow(watches, settings_path)
    remove(settings_path.parent)
    settings_path.parent.mkdir()

    def is_heard():
        follow(watches, settings_path)
        is_woken(watches, 0.1)
        replace(settings_path, {})
        return is_woken(watches, 0.1)

    assert eventually(is_heard)


def test_reads_and_other_files_do_not_wake_the_loop(watches, settings_path, home):
    settings_path.touch()
    follow(watches, settings_path)
    settings_path.read_bytes()
    settings_path.with_name("history.jsonl").write_text("x")
    (home / "notes.txt").write_text("x")
    assert not is_woken(watches, 0.2)


def test_on_windows_no_watch_pins_a_project_in_place(settings_path, project, monkeypatch):
    monkeypatch.setattr(runtime, "IS_WINDOWS", True)
    (project / ".claude").mkdir()
    files = [settings_path, project / ".claude" / "settings.json"]
    with closing(WatchdogWatches()) as watches:
        follow(watches, *files)
        assert (watches.polling, watches._watched) == (True, {})
        assert watches.suspects() == list(map(str, files))


def test_wake_ends_the_wait(watches):
    watches.wake()
    assert is_woken(watches, 60)


def test_the_number_of_threads_does_not_grow(watches, home):
    files = [home / str(number) / "settings.json" for number in range(10 * MOST_FOLDERS)]
    for file in files:
        file.parent.mkdir()
    before = set(threading.enumerate())
    follow(watches, *files)
    # watchdog 6 has two threads for a folder.
    assert len(set(threading.enumerate()) - before) <= 2 * MOST_FOLDERS + 3


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EMFILE])
def test_while_watches_are_refused_every_file_is_looked_at(watches, home, monkeypatch, code):
    def refuse(*_, **__):
        raise OSError(code, "inotify limit reached")

    files = [home / f"{number}.json" for number in range(50)]
    with monkeypatch.context() as patch:
        patch.setattr(Observer, "schedule", refuse)
        if sys.platform == "linux":
            call = "add_watch" if code == errno.ENOSPC else "__init__"
            patch.setattr(f"inotify_simple.INotify.{call}", refuse)
        follow(watches, *files)
        assert watches.polling
        assert set(watches.suspects()) == set(map(str, files))
    follow(watches, *files)
    assert not watches.polling
