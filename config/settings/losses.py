"""Notices that another program overwrote a settings file, and took the user's entries with ours."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise, starmap
from pathlib import Path

from ...errors import SpragError
from . import snapshots, status_slot
from .document import Document, read_document
from .entries import Entry, foreign_entries, lost_entries
from .handlers import ours_by_event
from .missing import find_missing
from .retention import is_wipe
from .snapshot_record import Origin, Snapshot

NOTICE_SECONDS = 24 * 3600
_NAMED = 3

Write = tuple[Snapshot, Document]  # by someone else: what it replaced, and what it left


@dataclass(frozen=True)
class Loss:
    snapshot: Snapshot  # it still has them
    entries: list[Entry]
    provider: list[Entry] = field(default_factory=list)  # gone too, but not safe to put back

    def sentence(self, path: Path) -> str:
        lost = self.entries
        count = "1 entry" if len(lost) == 1 else f"{len(lost):,} entries"
        sentence = (
            f"{path} was overwritten and lost {count} ({_named(lost)}). "
            f"To put back what is missing, run `sprag restore {self.snapshot.id} --lost`."
        )
        if self.provider:
            sentence += f" That leaves out the earlier provider settings ({_named(self.provider)})."
        return sentence


def _named(entries: list[Entry]) -> str:
    return "; ".join(map(str, entries[:_NAMED])) + ("; ..." if entries[_NAMED:] else "")


def drops_ours(before: Document, after: Document) -> bool:
    """An edit that leaves our entries alone was made on purpose, whatever else it removes."""
    return bool(_ours(before) - _ours(after))


def wipes(before: Document, after: Document) -> bool:
    """With no entries of ours to go by, only the size of a loss tells an overwrite from an edit."""
    if not after.value:
        return True
    return not _ours(after) and is_wipe(foreign_entries(before.value), foreign_entries(after.value))


def find_losses(
    writes: Iterable[Write],
    now: Document,
    is_overwrite: Callable[[Document, Document], bool] | None = drops_ours,
) -> Iterator[Loss]:
    """What each overwrite took and is still missing `now`. Without a test, every write is one."""
    for snapshot, after in writes:
        with suppress(SpragError):  # A damaged snapshot has nothing to give back.
            before = snapshot.document()
            if is_overwrite is None or is_overwrite(before, after):
                missing, taken = find_missing(before, now), set(lost_entries(before, after))
                if lost := [entry for entry in missing.lost if entry in taken]:
                    yield Loss(snapshot, lost, missing.provider)


def loss_notice(path: Path) -> str:
    """For an overwrite that the watcher did not see. Empty if nothing is missing because of one.

    Putting our own entries back must not hide the loss, so the notice outlasts that by a day.
    """
    with suppress(SpragError):
        for loss in unwatched_losses(read_document(path)):
            return loss.sentence(path)
    return ""


def unwatched_losses(now: Document) -> Iterator[Loss]:
    """Newest first."""
    return find_losses(_unwatched_writes(now), now)


def is_edited_by_hand(snapshot: Snapshot, now: Document) -> bool:
    """Whether every write since `snapshot` has left our entries alone."""
    later = [s for s in snapshots.history(now.path) if s.number >= snapshot.number]
    versions = [now, *(document for _, document in readable_versions(later))][::-1]
    return bool(_ours(versions[0])) and not any(starmap(drops_ours, pairwise(versions)))


def readable_versions(history: list[Snapshot]) -> Iterator[tuple[Snapshot, Document]]:
    """Newest first, without any that do not parse or were damaged on disk."""
    for snapshot in reversed(history):
        with suppress(SpragError):
            yield snapshot, snapshot.document()


def _unwatched_writes(now: Document) -> Iterator[Write]:
    """Newest first."""
    history = [s for s in snapshots.history(now.path) if s.health != "broken"]
    if history and history[-1].read() != now.content:
        yield history[-1], now
    for later, earlier in pairwise(reversed(history)):
        if time.time() - later.time > NOTICE_SECONDS or later.origin is Origin.RESTORE:
            return
        if later.origin is Origin.FOUND:
            yield earlier, later.document()


def _ours(document: Document) -> set[str]:
    events = set(ours_by_event(document.value))
    return events | {"statusLine"} if status_slot.holds_ours(document) else events
