import os
from pathlib import Path

import pytest

from sprag.core import count_files, counts, folders
from sprag.core.ledger import Ledger
from sprag.effect.totals import read_totals

DAY = 24 * 3600
START = 1_600_000_000


def count(when, pack="korean"):
    made = counts.Counts()
    made.now = when
    made.reported(pack, "a-rule", 2)
    made.save(folders.state(), Ledger(folders.state(), "session"))


def reported(since=0):
    return read_totals(folders.state(), "korean", since).rules["a-rule"].reported


def months():
    return list(map(Path, count_files.month_files(folders.state())))


def test_a_torn_or_foreign_line_costs_only_itself():
    count(START)
    odd = [b"[1]", b"\xff\0", b'{"time": 5, "pack": "korean", "counts": {"a": "b"}}', b'{"time": 1']
    with months()[0].open("ab") as file:
        file.write(b"\n" + b"\n".join(odd))
    count(START)
    assert (reported(), read_totals(folders.state(), "korean", 0).damaged_lines) == (4, 4)


def test_old_months_shrink_and_keep_their_sums():
    for month in range(3):
        for second in range(50):
            count(START + 31 * DAY * month + second)
    count(START, "bern"), count(START + DAY)
    for _ in range(2):
        count_files.condense(folders.state())
        assert [len(path.read_text().strip().split("\n")) for path in months()] == [3, 50, 50]
        assert (reported(), reported(START + DAY)) == (302, 202)


def test_the_store_is_bounded(monkeypatch):
    monkeypatch.setattr(counts, "MAX_MONTH_BYTES", 1)
    for month in range(count_files.KEPT_MONTHS + 4):
        count(START + 31 * DAY * month), count(START + 31 * DAY * month)
    stranger = months()[0].with_name("notes.txt")
    stranger.touch()
    count_files.condense(folders.state())
    assert reported() == 2 * count_files.KEPT_MONTHS
    assert stranger.exists()


def test_a_fix_is_in_the_period_of_its_report_and_never_outnumbers_it():
    count(START), count(START + 9 * DAY)
    made = counts.Counts()
    made.fixed("korean", "a-rule", 5, START)
    made.save(folders.state(), Ledger(folders.state(), "session"))
    assert read_totals(folders.state(), "korean", START + DAY).rules == {"a-rule": (2, 0)}
    assert read_totals(folders.state(), "korean", 0).rules == {"a-rule": (4, 4)}


@pytest.mark.skipif(os.name == "nt", reason="no modes")
def test_a_hook_condenses_and_the_counts_outlive_the_ledger(sprag, hook):
    sprag("korean", "on")
    for month in range(2):
        count(START + 31 * DAY * month), count(START + 31 * DAY * month)
    session = Path(Ledger(folders.state(), "session").folder)
    os.utime(session, (START, START))
    hook("SessionStart.startup")
    assert not session.exists()
    assert (reported(), months()[0].read_text().count("time")) == (8, 1)
    assert {path.stat().st_mode & 0o777 for path in months()} == {0o600}
