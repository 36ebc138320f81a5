"""Tells good snapshots from damaged ones, and decides which to keep."""

from itertools import accumulate

from ...errors import SpragError
from .document import Document
from .entries import Entry, foreign_entries
from .snapshot_record import Health, Snapshot

RECENT = 40
RECENT_BYTES = 25 * 1024 * 1024
WIPES = 4
ACCEPTED_AFTER_SECONDS = 7 * 24 * 3600


def health_of(
    document: Document, entries: list[Entry], earlier: list[Snapshot], now: float
) -> Health:
    """A file that stays wiped for a week was trimmed on purpose, and counts as good again."""
    if not document.value:
        return "empty" if document.exists else "missing"
    good = last_good(earlier)
    if good is None or not _is_wipe(good, entries):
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


def is_wipe(before: list[Entry], after: list[Entry]) -> bool:
    """Under half as many entries are left, or none under any of the earlier top-level keys."""
    keys = {entry.path[0] for entry in before}
    is_replaced = bool(keys) and keys.isdisjoint(entry.path[0] for entry in after)
    return is_replaced or len(after) * 2 < len(before)


def _is_wipe(good: Snapshot, entries: list[Entry]) -> bool:
    try:
        return is_wipe(foreign_entries(good.document().value), entries)
    except SpragError:
        return len(entries) * 2 < good.entries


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
