"""Remembers the losses that the watcher has seen, and raises an alert until they are mended."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

from ...clients.claude.own_entries import without_bare_chip
from ...config.settings import snapshots
from ...config.settings.document import Document, read_document
from ...config.settings.entries import Entry
from ...config.settings.losses import Loss, drops_ours, find_losses, readable_versions, wipes
from ...config.settings.snapshot_record import Snapshot
from ...core import alerts
from ...core.ledger import fingerprint
from ...core.stamps import stamp
from ...errors import SpragError
from ..memory import FileMemory, Memory, held_memory
from . import alert_texts

MAX_LOSSES = 5
_MAX_MARKS = 200


def note_write(memory: FileMemory, earlier: list[Snapshot], now: Document, *, drifts: bool) -> None:
    """`earlier` is the file's history up to the write that made it `now`."""

    def is_overwrite(before: Document, after: Document) -> bool:
        return wipes(before, after) or (drifts and drops_ours(before, after))

    writes = [(snapshot, now) for snapshot, _ in islice(readable_versions(earlier), 1)]
    _remember(memory, find_losses(writes, now, is_overwrite))


def note_overwrites(memory: FileMemory, versions: list[Snapshot]) -> None:
    """For a run of versions that all lacked our entries, oldest first."""
    for (snapshot, _), (_, after) in pairwise(reversed(list(readable_versions(versions)))):
        _remember(memory, find_losses([(snapshot, after)], after, is_overwrite=None))


def review_losses(memory: FileMemory, now: Document) -> list[alerts.Alert]:
    """Forgets the entries that are back, and returns an alert for each loss that is left."""
    noted, memory.losses = memory.losses, {}
    history = snapshots.history(now.path) if noted else []
    raised: list[alerts.Alert] = []
    for loss in find_losses([(s, now) for s in history if s.id in noted], now, is_overwrite=None):
        keys = set(noted[loss.snapshot.id])
        if lost := [entry for entry in loss.entries if _key(entry) in keys]:
            memory.losses[loss.snapshot.id] = [_key(entry) for entry in lost]
            raised.insert(0, _alert(replace(loss, entries=lost), now))
    return raised


def review_after_restore(path: Path) -> None:
    """A stopped watcher's alert would go on waiting for the entries that a restore left out."""
    if not Memory().files.get(str(path), FileMemory()).losses:
        return
    with suppress(SpragError), held_memory() as memory:  # The restore must not look failed.
        file = memory.files.get(str(path), FileMemory())
        raised = review_losses(file, read_document(path))
        file.withdraw(alerts.LOST)
        file.alerts += raised


def _remember(memory: FileMemory, losses: Iterable[Loss]) -> None:
    for loss in losses:
        known = {key for keys in memory.losses.values() for key in keys}
        if lost := [key for key in map(_key, loss.entries) if key not in known]:
            memory.losses[loss.snapshot.id] = lost
            # The first loss stays: of a run of overwrites, it usually took the most.
            for surplus in list(memory.losses)[1 : 1 - MAX_LOSSES]:
                del memory.losses[surplus]


def _alert(loss: Loss, now: Document) -> alerts.Alert:
    alert = alert_texts.lost(now.path, loss)
    lost = (without_bare_chip(_alone(entry)) for entry in loss.entries)
    marks = {mark for settings in lost for mark in alerts.marks_of(settings)}
    marks -= alerts.marks_of(without_bare_chip(now.value))
    if marks:
        alert["marks"] = sorted(marks)[:_MAX_MARKS]
    else:
        alert["stamps"] = {str(now.path): stamp(str(now.path))}
    return alert


def _key(entry: Entry) -> str:
    return fingerprint(ascii((entry.path, entry.item)))


def _alone(entry: Entry) -> dict[str, Any]:
    """Settings that hold nothing but `entry`."""
    value: Any = entry.value if entry.item is None else [entry.value]
    for key in reversed(entry.path[1:]):
        value = {key: value}
    return {str(entry.path[0]): value}
