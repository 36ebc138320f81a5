"""Which targets a pass deals with."""

import json
import time

import pytest
from running import spawn
from systems import needs_symlinks
from watching import THEIRS, alerts, has_ours, read, replace, targets_in

from sprag.config import paths
from sprag.daemon import runtime, worker
from sprag.daemon.agenda import Agenda
from sprag.daemon.checks import reconcile, settle
from sprag.daemon.pass_report import SHARED, WORKER


@pytest.fixture
def files(sprag, settings, home, monkeypatch):
    """The user's settings, and the local ones of three projects."""
    found = [settings]
    for name in "abc":
        (home / name).mkdir()
        monkeypatch.chdir(home / name)
        assert sprag("cohesion", "on", "--scope", "local").code == 0
        found.append(home / name / ".claude/settings.local.json")
    return found


@pytest.fixture
def next_pass(files):
    """Makes a pass as the loop would, and returns its targets. The first has been made."""
    agenda = Agenda()

    def next_pass():
        result = worker.make_pass(agenda.request())
        agenda.take(result)
        return set(targets_in(result))

    assert next_pass() == {SHARED, *map(str, files)}
    return next_pass


def test_a_repair_reads_and_checks_no_other_target(next_pass, files, monkeypatch):
    touched = []
    read_content = settle.read_content
    monkeypatch.setattr(settle, "read_content", lambda p: touched.append(p) or read_content(p))
    monkeypatch.setattr(worker, "check_target", lambda t, *_, **__: touched.append(t.path))
    replace(files[2], THEIRS)
    assert next_pass() == {str(files[2])}
    assert touched == [files[2], files[2]]
    assert has_ours(files[2])
    assert next_pass() == set()


def test_another_targets_alert_outlasts_a_repair(next_pass, files):
    files[1].write_text("{")
    next_pass()
    replace(files[2], THEIRS)
    next_pass()
    assert str(files[1]) in alerts()["broken"]


def test_edited_choices_reach_every_target(next_pass, files):
    choices = paths.choices_file()
    choices.write_text(choices.read_text().replace('cohesion = "on"', 'cohesion = "off"'))
    assert next_pass() == {SHARED, *map(str, files)}
    assert [has_ours(file) for file in files] == [True, False, False, False]


def test_lost_memory_is_made_again_for_every_target(next_pass, files):
    runtime.memory_file().write_text("damaged")
    assert next_pass() == set(map(str, files))


def test_a_file_that_a_check_follows_wakes_only_its_target(next_pass, files, home):
    script = home / "guard.py"
    hook = {"type": "command", "command": f"python {script.as_posix()}"}
    value = read(files[1])
    value["hooks"]["UserPromptSubmit"].append({"hooks": [hook]})
    replace(files[1], value)
    next_pass()
    script.write_text("#!/bin/sh\n")
    assert next_pass() == {str(files[1])}


def test_a_pause_ends_although_only_other_files_change(next_pass, files, monkeypatch):
    for _ in range(reconcile.MAX_REPAIRS + 1):
        replace(files[1], THEIRS)
        next_pass()
    assert not has_ours(files[1])
    for name in ("time", "monotonic"):
        clock = getattr(time, name)
        monkeypatch.setattr(time, name, lambda clock=clock: clock() + reconcile.PAUSE_SECONDS + 1)
    replace(files[2], THEIRS)
    assert next_pass() == {str(files[1]), str(files[2])}
    assert has_ours(files[1])


def test_a_change_interrupts_the_checks_and_none_is_left_out(next_pass, files, monkeypatch):
    checked = []

    def check(target, *_, **__):
        if not checked:
            replace(files[3], THEIRS)
        checked.append(target.path)

    monkeypatch.setattr(worker, "check_target", check)
    monkeypatch.setattr(worker, "TURN_SECONDS", 0)
    paths.choices_file().touch()
    next_pass()
    assert checked == [files[0]]
    next_pass()
    assert checked == [files[0], files[3], files[1], files[2]]
    assert has_ours(files[3])


def test_deleted_files_share_one_wait(next_pass, files, monkeypatch):
    now = [time.monotonic()]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    monkeypatch.setattr(time, "sleep", lambda seconds: now.append(now.pop() + seconds))
    began = now[0]
    for file in files:
        file.unlink()
    next_pass()
    assert all(map(has_ours, files))
    assert settle.MISSING_SECONDS <= now[0] - began < 2 * settle.MISSING_SECONDS


@needs_symlinks
def test_two_targets_that_become_one_file_are_one_subject(next_pass, files):
    names = set(map(str, files))
    files[0].unlink()
    files[0].symlink_to(files[1])
    next_pass()
    remembered = json.loads(runtime.memory_file().read_bytes())["files"]
    assert names - set(remembered) == {str(files[0])}
    assert next_pass() == set()


def test_a_loop_from_before_an_upgrade_gets_the_report_that_it_knows(files):
    replace(files[2], THEIRS)
    report = json.loads(spawn(runtime.command(WORKER)).out)
    assert set(report) == {"stamps", "urgent", "notes", "again_in"}
    assert {*map(str, files), str(paths.choices_file())} <= {*report["stamps"]} & {
        *report["urgent"]
    }
    assert has_ours(files[2])
