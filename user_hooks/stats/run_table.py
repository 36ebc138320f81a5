"""Holds a number or two for each run in a temporary database, as millions do not fit in memory."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from ...errors import SpragError

_SET_UP = """
    PRAGMA journal_mode = OFF;
    PRAGMA temp_store = FILE;
    PRAGMA cache_size = -8192;
    CREATE TABLE seen (identity INTEGER PRIMARY KEY);
    CREATE TABLE durations (hook INTEGER, ms INTEGER);
"""
_IN_ORDER = "SELECT hook, ms, count(*) FROM durations GROUP BY hook, ms ORDER BY hook, ms"


class Timing(NamedTuple):
    median_ms: int
    max_ms: int


class RunTable:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._cursor = database.executescript(_SET_UP)
        self._counts: dict[int, int] = {}

    def is_new(self, identity: int) -> bool:
        """True only the first time."""
        return bool(
            self._cursor.execute("INSERT OR IGNORE INTO seen VALUES (?)", [identity]).rowcount
        )

    def add_duration(self, hook: int, ms: int) -> None:
        self._cursor.execute("INSERT INTO durations VALUES (?, ?)", (hook, ms))
        self._counts[hook] = self._counts.get(hook, 0) + 1

    def timings(self) -> Iterator[tuple[int, Timing]]:
        for hook, rows in groupby(self._cursor.execute(_IN_ORDER), itemgetter(0)):
            middle = ((self._counts[hook] - 1) // 2, self._counts[hook] // 2)
            passed = middle_sum = 0
            for _, ms, times in rows:
                middle_sum += sum(ms for place in middle if passed <= place < passed + times)
                passed += times
            yield hook, Timing(round(middle_sum / 2), ms)


@contextmanager
def run_table() -> Iterator[RunTable]:
    try:
        # With no name, SQLite makes a file only once its cache is full, and deletes it again.
        with closing(sqlite3.connect("")) as database:
            yield RunTable(database)
    except sqlite3.OperationalError as error:
        raise SpragError(
            f"Cannot use a temporary file to count the runs: {error}.",
            "Free some disk space, set TMPDIR to another folder, or read less with --days.",
        ) from None
