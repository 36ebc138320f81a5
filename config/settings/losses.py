"""Notices that another program overwrote a settings file, and took the user's entries with ours."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from ...errors import SpragError
from . import snapshots, status_slot
from .document import Document, read_document
from .entries import Entry, lost_entries
from .handlers import our_handlers
from .recovery import RESTORE_CAUSE
from .snapshots import Snapshot

WATCHER_CAUSE = "watcher repair"
NOTICE_SECONDS = 24 * 3600
_NAMED = 3


def drops_ours(before: Document, after: Document) -> bool:
    """An edit that leaves our entries alone was made on purpose, whatever else it removes."""
    return bool(_ours(before) - _ours(after))


def loss_sentence(path: Path, snapshot: Snapshot, lost: list[Entry]) -> str:
    count = "1 entry" if len(lost) == 1 else f"{len(lost):,} entries"
    named = "; ".join(map(str, lost[:_NAMED])) + ("; ..." if lost[_NAMED:] else "")
    return (
        f"{path} was overwritten and lost {count} ({named}). "
        f"`sprag restore {snapshot.id} --lost` puts back what is missing."
    )


def loss_notice(path: Path) -> str:
    """For an overwrite that the watcher did not see. Empty if nothing is missing because of one.

    Putting our own entries back must not hide the loss, so the notice outlasts that by a day.
    """
    with suppress(SpragError):
        now = read_document(path)
        for snapshot, after in _unseen_writes(now):
            before = snapshot.document()
            if drops_ours(before, after):
                missing = set(lost_entries(before, now))
                if lost := [entry for entry in lost_entries(before, after) if entry in missing]:
                    return loss_sentence(path, snapshot, lost)
    return ""


def _unseen_writes(now: Document) -> Iterator[tuple[Snapshot, Document]]:
    """The latest writes by others, newest first, each after the snapshot that it replaced."""
    history = [s for s in snapshots.history(now.path) if s.health != "broken"]
    if history and history[-1].read() != now.content:
        yield history[-1], now
    for later, earlier in pairwise(reversed(history)):
        if time.time() - later.time > NOTICE_SECONDS or later.cause.startswith(RESTORE_CAUSE):
            return
        # The store records what it finds in the file only if no snapshot has that yet.
        if later.cause.startswith("before ") and not later.cause.endswith(WATCHER_CAUSE):
            yield earlier, later.document()


def _ours(document: Document) -> set[str]:
    events = {placed.event for placed in our_handlers(document.value)}
    return events | {"statusLine"} if status_slot.holds_ours(document) else events
