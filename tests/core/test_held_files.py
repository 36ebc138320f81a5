"""Every kind of file that sprag writes, while another program holds it open."""

import errno
import os

import pytest
from holding import ALONE, READING, WRITING

from sprag.config import files
from sprag.core import count_files, counts, failures, held_files
from sprag.core.ledger import Ledger
from sprag.core.records import read_record
from sprag.errors import SpragError

BAD = "결과가 보여집니다.\n"


@pytest.fixture
def file(project):
    (project / "한글 문서.md").write_bytes(b"old")
    return project / "한글 문서.md"


@pytest.mark.parametrize("how", [READING, WRITING, ALONE])
def test_a_write_and_a_removal_wait_for_the_holder(holder, file, how):
    holder.hold(file, how)
    holder.after(1.5, holder.let_go)
    files.write_atomically(file, b"new")
    assert file.read_bytes() == b"new"
    holder.hold(file, how)
    holder.after(1.5, holder.let_go)
    files.remove(file)
    assert list(file.parent.iterdir()) == []


@pytest.mark.parametrize("how", [READING, WRITING, ALONE])
def test_the_error_names_the_holder_and_nothing_is_left(holder, file, how):
    holder.hold(file, how)
    with pytest.raises(SpragError) as caught:
        files.write_atomically(file, b"new")
    assert caught.value.cause == f"Cannot write {file}: another program has it open."
    assert caught.value.remedy.startswith("Close that program")
    assert holder.waited == pytest.approx(2, abs=0.15)
    holder.let_go()
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], b"old")


@pytest.mark.parametrize("change", [lambda file: files.write_atomically(file, b"x"), files.remove])
def test_what_the_holder_saves_meanwhile_stays(holder, file, change):
    theirs = holder.hold(file, WRITING)
    holder.after(0.5, lambda: (theirs.write(b"their edit"), holder.let_go()))
    with pytest.raises((SpragError, OSError), match="another program has just changed it"):
        change(file)
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], b"their edit")


def test_a_held_temporary_file_is_awaited_and_cleared_away(holder, file):
    with files.staged(file, b"new", 0o600) as temporary:
        holder.hold(temporary)
        holder.after(1, holder.let_go)
    assert list(file.parent.iterdir()) == [file]


def test_a_refusal_that_no_holder_explains_blames_the_permissions(holder, file, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(os, "replace", refuse)
    with pytest.raises(SpragError, match=r"Access is denied\.\nCheck the folder's permissions"):
        files.write_atomically(file, b"new")


@pytest.mark.parametrize(("number", "is_windows"), [(errno.ENOSPC, True), (errno.EACCES, False)])
def test_other_errors_are_not_awaited(holder, file, monkeypatch, number, is_windows):
    def fail():
        raise OSError(number, "no")

    monkeypatch.setattr(held_files, "IS_WINDOWS", is_windows)
    with pytest.raises(OSError, match="no"):
        held_files.patiently(fail, file, 2)
    assert holder.waited == 0


def test_a_held_record_is_never_taken_for_an_empty_one(holder, file):
    files.write_record(file, 1, {"kept": True})
    holder.hold(file, ALONE)
    with pytest.raises(SpragError, match="another program has it open"):
        read_record(file, 1)
    holder.after(1, holder.let_go)
    assert read_record(file, 1) == {"kept": True}


def test_a_hook_waits_only_a_moment_for_a_note(holder, project):
    ledger = Ledger(str(project), "session")
    ledger.write_note("note", {"n": 1})
    note = os.path.join(ledger.folder, "note.json")
    holder.hold(note)
    with pytest.raises(OSError, match="another program has it open"):
        ledger.write_note("note", {"n": 2})
    assert holder.waited < 0.2
    assert os.listdir(ledger.folder) == ["note.json"]
    holder.after(0.02, holder.let_go)
    ledger.write_note("note", {"n": 3})
    holder.hold(note, ALONE)
    holder.after(0.02, holder.let_go)
    assert ledger.read_note("note") == {"n": 3}


def test_a_claim_that_is_being_read_is_still_released(holder, project):
    ledger = Ledger(str(project), "session")
    ledger.claim("rules")
    holder.hold(os.path.join(ledger.folder, "rules"))
    holder.after(0.02, holder.let_go)
    ledger.release("rules")
    assert not ledger.is_claimed("rules")


def test_a_held_log_loses_no_entry_and_rotates_later(holder, project):
    log = project / failures.LOG
    log.write_bytes(b"x" * 70_000)
    holder.hold(log)
    failures.log(str(project), "Stop", "first")
    holder.let_go()
    failures.log(str(project), "Stop", "second")
    assert (project / "hooks.log.1").read_bytes().endswith(b"Stop: first\n")
    assert log.read_bytes().endswith(b"Stop: second\n")


def test_held_counts_stay_whole(holder, project):
    folder = project / counts.FOLDER
    folder.mkdir(parents=True)
    raw = f"\n{counts.as_line(1, 'korean', {'reported.a': 1})}".encode() * 2
    for month in ("01", "02", "03"):
        (folder / f"2026-{month}.jsonl").write_bytes(raw)
    holder.hold(folder / "2026-01.jsonl")
    count_files.condense(str(project))
    assert [path.read_bytes() for path in folder.iterdir()] == [raw] * 3


@pytest.mark.parametrize("how", [READING, ALONE])
def test_lint_fix_waits_and_then_names_the_holder(sprag, holder, file, how):
    file.write_bytes(BAD.encode())
    holder.hold(file, how)
    ran = sprag("korean", "lint", "--fix", file.name)
    assert (ran.code, "another program has it open" in ran.err) == (1, True)
    holder.after(1, holder.let_go)
    assert sprag("korean", "lint", "--fix", file.name).code == 0
    assert file.read_bytes() == "결과가 보입니다.\n".encode()


def test_export_waits_and_then_names_the_holder(sprag, holder, project):
    words = ("korean", "export", "--to", "agents")
    sprag(*words)
    holder.hold(project / "AGENTS.md")
    ran = sprag(*words, "--remove")
    assert (ran.code, "AGENTS.md: another program has it open." in ran.err) == (1, True)
    assert "Close that program" in ran.err
    holder.after(1, holder.let_go)
    assert sprag(*words, "--remove").code == 0
    assert list(project.iterdir()) == []
