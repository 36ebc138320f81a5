"""Trouble that ends without a change to the settings file, so that no event tells of it."""

import errno
import os
import time

import filelock
import pytest
from holding import ALONE, WRITING
from watching import THEIRS, alerts, has_ours, read, replace

from sprag.config import files, paths
from sprag.config.settings import snapshots


def test_a_held_file_is_tried_ever_less_often_and_reported_once(
    make_pass, settings, holder, monkeypatch
):
    replace(settings, THEIRS)
    holder.hold(settings)
    now, waits, notes = time.time(), [], []
    monkeypatch.setattr(time, "time", lambda: now)
    for _ in range(6):
        result = make_pass()
        waits.append(result.again_in)
        notes += result.notes
        now += 4 * result.again_in
    assert waits == pytest.approx([1, 2, 6, 18, 54, 60])
    assert notes == [alerts()["unrepaired"]]
    assert notes[0].endswith("another program has it open. It keeps trying.")
    history = snapshots.history(settings)
    make_pass()
    assert snapshots.history(settings) == history

    holder.let_go()
    assert make_pass().again_in > 600
    assert (has_ours(settings), alerts()) == (True, {})
    replace(settings, THEIRS)
    holder.hold(settings)
    assert make_pass().again_in == 1


def test_the_alert_stays_on_show_during_a_retry(make_pass, settings, holder):
    replace(settings, THEIRS)
    holder.hold(settings)
    make_pass()
    shown = []
    holder.after(1, lambda: shown.extend(alerts()))
    make_pass()
    assert shown == ["unrepaired"]


def test_a_file_that_cannot_be_read_yet_is_read_again(make_pass, settings, holder):
    replace(settings, THEIRS)
    holder.hold(settings, ALONE)
    assert make_pass().again_in == 1
    assert alerts()["broken"].endswith("another program has it open. The watcher keeps trying.")
    holder.let_go()
    make_pass()
    assert (has_ours(settings), alerts()) == (True, {})


def test_a_reviewed_file_that_is_held_gets_another_look(make_pass, sprag, project, holder):
    (project / ".claude").mkdir()
    replace(project / ".claude" / "settings.json", THEIRS)
    sprag("review", "--accept")
    holder.hold(project / ".claude" / "settings.json", ALONE)
    assert make_pass().again_in == 60
    holder.let_go()
    assert (make_pass().again_in > 600, alerts()) == (True, {})


def test_an_empty_file_is_left_to_its_writer_but_not_to_a_reader(make_pass, settings, holder):
    settings.write_bytes(b"")
    holder.hold(settings, WRITING)
    assert (make_pass().again_in, settings.read_bytes()) == (10, b"")
    assert "unrepaired" not in alerts()
    holder.let_go()
    holder.hold(settings)
    holder.after(1, holder.let_go)
    make_pass()
    assert has_ours(settings)


def test_a_full_disk_is_tried_again(make_pass, settings, monkeypatch):
    def full(source, target):
        if os.path.basename(target) == settings.name:
            raise OSError(errno.ENOSPC, "No space left on device")
        real(source, target)

    replace(settings, THEIRS)
    real = os.replace
    monkeypatch.setattr(os, "replace", full)
    assert make_pass().again_in == 1
    assert "No space left" in alerts()["unrepaired"]
    monkeypatch.setattr(os, "replace", real)
    make_pass()
    assert (has_ours(settings), alerts()) == (True, {})


def test_a_busy_lock_is_tried_again_and_logged_once(make_pass, settings, monkeypatch):
    replace(settings, THEIRS)
    monkeypatch.setattr(files, "LOCK_SECONDS", 0)
    name = f"settings-{files.key_for(files.real_path(settings))}.lock"
    with filelock.FileLock(paths.state_folder() / "locks" / name):
        first, second = make_pass(), make_pass()
    assert (first.again_in, second.again_in <= 60) == (1, True)
    assert sum(note.startswith("Another sprag") for note in first.notes + second.notes) == 1
    make_pass()
    assert has_ours(settings)


def test_settings_that_only_an_edit_can_mend_set_no_timer(make_pass, settings):
    replace(settings, {"hooks": 5})
    assert make_pass().again_in > 600
    assert read(settings) == {"hooks": 5}
