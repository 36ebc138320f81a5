"""Notices other people's entries that vanish along with ours, and when they are back."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from ...clients.claude.own_entries import without_bare_chip
from ...config.settings import snapshots
from ...config.settings.document import Document
from ...config.settings.entries import Entry, lost_entries
from ...config.settings.losses import drops_ours
from ...config.settings.snapshots import Snapshot
from ...core.alerts import marks_of, stamp
from ...core.ledger import fingerprint
from ...errors import SpragError
from ..memory import FileMemory
from . import alert_texts

if TYPE_CHECKING:
    from ...core.alerts import Alert

MAX_LOSSES = 5
_MAX_MARKS = 200


def note_write(memory: FileMemory, earlier: list[Snapshot], now: Document, *, drifts: bool) -> None:
    """`earlier` is the file's history up to the write that made it `now`."""
    snapshot, before = next(_readable(earlier), (None, None))
    if snapshot and before and (not now.value or (drifts and drops_ours(before, now))):
        _note_loss(memory, snapshot, before, now)


def note_overwrites(memory: FileMemory, versions: list[Snapshot]) -> None:
    """For a run of versions that all lacked our entries, oldest first."""
    for (snapshot, before), (_, after) in pairwise(reversed(list(_readable(versions)))):
        _note_loss(memory, snapshot, before, after)


def _note_loss(memory: FileMemory, snapshot: Snapshot, before: Document, now: Document) -> None:
    known = {key for keys in memory.losses.values() for key in keys}
    if lost := [key for key in map(_key, lost_entries(before, now)) if key not in known]:
        memory.losses[snapshot.id] = lost
        # The first loss stays: of a run of overwrites, it usually took the most.
        for surplus in list(memory.losses)[1 : 1 - MAX_LOSSES]:
            del memory.losses[surplus]


def review_losses(memory: FileMemory, now: Document) -> list[Alert]:
    """Forgets the entries that are back, and returns an alert for each loss that is left."""
    noted, memory.losses = memory.losses, {}
    history = snapshots.history(now.path) if noted else []
    raised = []
    for snapshot, before in _readable([s for s in history if s.id in noted]):
        keys = set(noted[snapshot.id])
        if lost := [entry for entry in lost_entries(before, now) if _key(entry) in keys]:
            memory.losses = {snapshot.id: [_key(entry) for entry in lost]} | memory.losses
            raised.append(_alert(snapshot, lost, now))
    return raised


def _alert(snapshot: Snapshot, lost: list[Entry], now: Document) -> Alert:
    alert = alert_texts.lost(now.path, snapshot, lost)
    marks = {mark for entry in lost for mark in marks_of(without_bare_chip(_alone(entry)))}
    marks -= marks_of(without_bare_chip(now.value))
    if marks:
        alert["marks"] = sorted(marks)[:_MAX_MARKS]
    else:
        alert["stamps"] = {str(now.path): stamp(str(now.path))}
    return alert


def _readable(history: list[Snapshot]) -> Iterator[tuple[Snapshot, Document]]:
    """Newest first."""
    for snapshot in reversed(history):
        with suppress(SpragError):
            yield snapshot, snapshot.document()


def _key(entry: Entry) -> str:
    return fingerprint(ascii((entry.path, entry.item)))


def _alone(entry: Entry) -> dict[str, Any]:
    """Settings that hold nothing but `entry`."""
    value: Any = entry.value if entry.item is None else [entry.value]
    for key in reversed(entry.path[1:]):
        value = {key: value}
    return {str(entry.path[0]): value}
