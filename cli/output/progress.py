"""A counter on standard error, for work that takes long enough to need one."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

QUIET_SECONDS = 0.5
_INTERVAL_SECONDS = 0.1
_CLEAR_LINE = "\r\x1b[K"


def counted(verb: str, items: Sequence[T], noun: str) -> Iterator[T]:
    """Yields `items`. The counter shows only at a terminal, and is gone when they end."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield from items
        return
    due = time.monotonic() + QUIET_SECONDS
    is_shown = False
    try:
        for done, item in enumerate(items):
            if time.monotonic() >= due:
                sys.stderr.write(f"{_CLEAR_LINE}{verb} {done:,} of {len(items):,} {noun}")
                sys.stderr.flush()
                due, is_shown = time.monotonic() + _INTERVAL_SECONDS, True
            yield item
    finally:
        sys.stderr.write(_CLEAR_LINE if is_shown else "")
        sys.stderr.flush()
