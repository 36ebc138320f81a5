"""Notices that another program overwrote a settings file, and took the user's entries with ours."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from ...errors import SpragError
from . import snapshots, status_slot
from .document import Document, read_document
from .entries import Entry, lost_entries
from .handlers import ours_by_event
from .snapshot_record import Origin, Snapshot

NOTICE_SECONDS = 24 * 3600
_NAMED = 3

Write = tuple[Snapshot, Document]  # by someone else: what it replaced, and what it left


@dataclass(frozen=True)
class Loss:
    snapshot: Snapshot  # it still has them
    entries: list[Entry]

    def sentence(self, path: Path) -> str:
        lost = self.entries
        count = "1 entry" if len(lost) == 1 else f"{len(lost):,} entries"
        named = "; ".join(map(str, lost[:_NAMED])) + ("; ..." if lost[_NAMED:] else "")
        return (
            f"{path} was overwritten and lost {count} ({named}). "
            f"`sprag restore {self.snapshot.id} --lost` puts back what is missing."
        )


def drops_ours(before: Document, after: Document) -> bool:
    """An edit that leaves our entries alone was made on purpose, whatever else it removes."""
    return bool(_ours(before) - _ours(after))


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
                missing = set(lost_entries(before, now))
                if lost := [entry for entry in lost_entries(before, after) if entry in missing]:
                    yield Loss(snapshot, lost)


def loss_notice(path: Path) -> str:
    """For an overwrite that the watcher did not see. Empty if nothing is missing because of one.

    Putting our own entries back must not hide the loss, so the notice outlasts that by a day.
    """
    with suppress(SpragError):
        now = read_document(path)
        for loss in find_losses(_unwatched_writes(now), now):
            return loss.sentence(path)
    return ""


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
