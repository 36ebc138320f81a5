"""Tells good snapshots from damaged ones, and decides which to keep."""

from __future__ import annotations

from itertools import accumulate
from typing import TYPE_CHECKING, Literal

from .document import Document

if TYPE_CHECKING:
    from .snapshots import Snapshot

Health = Literal["good", "wiped", "empty", "missing", "broken"]

RECENT = 40
RECENT_BYTES = 25 * 1024 * 1024
WIPES = 4
ACCEPTED_AFTER_SECONDS = 7 * 24 * 3600


def health_of(document: Document, entries: int, earlier: list[Snapshot], now: float) -> Health:
    """A file is wiped while it has under half the entries of the last good snapshot.

    One that stays so for a week was trimmed on purpose, and counts as good again.
    """
    if not document.value:
        return "empty" if document.exists else "missing"
    good = last_good(earlier)
    if good is None or entries * 2 >= good.entries:
        return "good"
    since = next((s.time for s in earlier if s.number > good.number and s.health == "wiped"), now)
    return "good" if entries and now - since > ACCEPTED_AFTER_SECONDS else "wiped"


def last_good(snapshots: list[Snapshot]) -> Snapshot | None:
    return next((s for s in reversed(snapshots) if s.health == "good"), None)


def worth_keeping(snapshots: list[Snapshot]) -> list[Snapshot]:
    """The recent ones, the last good one, and those on both sides of the latest wipes."""
    newest_first = snapshots[::-1][:RECENT]
    totals = accumulate(snapshot.size for snapshot in newest_first)
    kept = {s for s, total in zip(newest_first, totals, strict=True) if total <= RECENT_BYTES}
    kept.update(*_wipes(snapshots)[-WIPES:])
    good = last_good(snapshots)
    return [snapshot for snapshot in snapshots if snapshot in kept or snapshot is good]


def _wipes(snapshots: list[Snapshot]) -> list[tuple[Snapshot, Snapshot]]:
    """Each good snapshot that was followed by a wipe, with the first sight of that wipe."""
    wipes = []
    good = None
    for snapshot in snapshots:
        if snapshot.health == "good":
            good = snapshot
        elif snapshot.health == "wiped" and good:
            wipes.append((good, snapshot))
            good = None
    return wipes
