import errno
import shutil
import sys
import time

import pytest
from systems import WINDOWS
from watchdog.observers import Observer
from watching import THEIRS, has_ours, replace, targets_in

from sprag.daemon import loop
from sprag.daemon.pass_report import HOUSEKEEPING_SECONDS, SHARED
from sprag.daemon.worker import make_pass
from sprag.errors import SpragError


@pytest.fixture
def watcher():
    watcher = loop.Loop()
    yield watcher
    watcher.watches.close()


@pytest.fixture
def passes(monkeypatch):
    """The targets of each pass, which runs in this process."""
    subjects = []

    def run_pass(request, *, first):
        result = make_pass(request, first=first)
        subjects.append(targets_in(result))
        return result

    monkeypatch.setattr(loop, "run_pass", run_pass)
    return subjects


def skip_ahead(monkeypatch, seconds):
    clock = time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: clock() + seconds)


def test_without_watches_it_polls_and_still_repairs(watcher, settings, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOSPC, "inotify limit reached")

    with monkeypatch.context() as patch:
        patch.setattr(Observer, "schedule", refuse)
        if sys.platform == "linux":
            patch.setattr("inotify_simple.INotify.add_watch", refuse)
        watcher.step()
        assert watcher.watches.polling
    replace(settings, THEIRS)
    watcher.sleep()
    watcher.step()
    assert has_ours(settings)
    assert watcher.watches.polling == WINDOWS


def test_a_folder_that_has_just_gone_is_looked_for_more_often(watcher, settings, monkeypatch):
    monkeypatch.setattr(loop, "QUICK_SECONDS", 600)
    watcher.step()
    usual = watcher.tick
    shutil.rmtree(settings.parent)
    watcher.step()
    assert watcher.tick < usual
    skip_ahead(monkeypatch, 601)
    assert watcher.tick == usual


def test_a_failed_pass_is_tried_again_after_a_change_or_a_wait(watcher, settings, monkeypatch):
    replace(settings, THEIRS)
    watcher.step()
    failures, logged = [], []
    monkeypatch.setattr(loop.log, "error", lambda _, error: logged.append(str(error)))

    def fail(*_, **__):
        failures.append(1)
        raise SpragError("no room")

    with monkeypatch.context() as patch:
        patch.setattr(loop, "run_pass", fail)
        watcher.step()
        assert failures == []
        replace(settings, {})
        watcher.step()
        replace(settings, THEIRS)
        watcher.step()
        assert failures == [1, 1]
    skip_ahead(monkeypatch, 600)
    watcher.step()
    assert has_ours(settings)
    assert logged == ["no room"]


def test_repairs_do_not_put_off_the_housekeeping_pass(watcher, settings, passes, monkeypatch):
    watcher.step()
    skip_ahead(monkeypatch, HOUSEKEEPING_SECONDS - 600)
    replace(settings, THEIRS)
    watcher.step()
    watcher.step()
    skip_ahead(monkeypatch, 700)
    watcher.step()
    everything = [SHARED, str(settings)]
    assert passes == [everything, [str(settings)], everything]
