"""A counter on standard error, for work that takes long enough to need one."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from .console import obeys_escapes

T = TypeVar("T")

QUIET_SECONDS = 0.5
_INTERVAL_SECONDS = 0.1
_CLEAR_LINE = "\r\x1b[K"


def counted(verb: str, items: Sequence[T], noun: str) -> Iterator[T]:
    """Yields `items`. The counter shows only at a terminal, and is gone when they end."""
    with counter(verb, noun) as report:
        for done, item in enumerate(items):
            report(done, len(items))
            yield item


@contextmanager
def counter(verb: str, noun: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the amount that is done, and the total."""
    is_watched = obeys_escapes(sys.stderr)
    due = time.monotonic() + QUIET_SECONDS
    is_shown = False

    def report(done: int, total: int) -> None:
        nonlocal due, is_shown
        if is_watched and time.monotonic() >= due:
            sys.stderr.write(f"{_CLEAR_LINE}{verb} {done:,} of {total:,} {noun}")
            sys.stderr.flush()
            due, is_shown = time.monotonic() + _INTERVAL_SECONDS, True

    try:
        yield report
    finally:
        if is_shown:
            sys.stderr.write(_CLEAR_LINE)
            sys.stderr.flush()
