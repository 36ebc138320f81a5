"""Chooses the snapshot to bring back, and restores all of it or only what was lost."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ...errors import SpragError
from ..watcher_alerts import current_alerts
from . import snapshots, store
from .change import Change
from .document import Document, SettingsSyntaxError, parse_document, read_content
from .entries import Entry, add_entries, foreign_entries, lost_entries
from .snapshot_record import Cause, Origin, Snapshot

_SEE_HISTORY = "`sprag history` lists the snapshots, and `sprag restore ID` brings one back."


@dataclass(frozen=True)
class Restored:
    change: Change
    regained: list[Entry]
    dropped: list[Entry]  # newer entries that the snapshot does not have
    undo: Snapshot | None  # holds the file as it was just before


def find(name: str) -> Snapshot:
    """The snapshot whose id is `name`, or the only one whose id starts with it."""
    known = [s for history in snapshots.all_histories().values() for s in history]
    matches = [snapshot for snapshot in known if name and snapshot.id.startswith(name.lower())]
    if len(matches) == 1:
        return matches[0]
    problem = f"{len(matches)} snapshots start with" if matches else "There is no snapshot"
    raise SpragError(f"{problem} {name!r}.", _SEE_HISTORY)


def alerted(paths: Collection[Path], *, anywhere: bool) -> Snapshot | None:
    """The snapshot that the chip means by `sprag restore`, unless a broken file is more urgent."""
    try:
        for path in paths:
            parse_document(read_content(path), path)
    except SpragError:
        return None
    for alert in current_alerts():
        if "snapshot" in alert and (anywhere or Path(alert["path"]) in paths):
            with suppress(SpragError):
                return find(alert["snapshot"])
    return None


def suggest(paths: Iterable[Path], *, only_lost: bool) -> Snapshot | None:
    """The good snapshot that someone wants who finds one of `paths` wiped or broken."""
    histories = [history for path in paths if (history := snapshots.history(path))]
    if not histories:
        raise SpragError("There is no snapshot of these settings yet.", _SEE_HISTORY)
    offers = [offer for history in histories if (offer := _offer(history, only_lost))]
    return max(offers, key=lambda offer: offer[:2])[2] if offers else None


def restore(snapshot: Snapshot, *, only_lost: bool) -> Restored:
    cause = Cause(f"restore {snapshot.id}{' --lost' if only_lost else ''}", Origin.RESTORE)
    if only_lost:
        change = _restore_lost(snapshot, cause)
    else:
        content = snapshot.read()
        change = store.edit_bytes(snapshot.path, lambda _: content, cause=cause)
    before, after = (_readable(raw, change.path) for raw in (change.before, change.after))
    undo = snapshots.holding(change.path, change.before) if change.changed else None
    return Restored(change, lost_entries(after, before), lost_entries(before, after), undo)


def _restore_lost(snapshot: Snapshot, cause: Cause) -> Change:
    if snapshot.health == "broken":
        raise SpragError(
            f"Snapshot {snapshot.id} does not parse: {snapshot.summary}.", _SEE_HISTORY
        )
    old = snapshot.document()
    try:
        return store.edit(
            snapshot.path,
            lambda document: add_entries(document, lost_entries(old, document)),
            cause=cause,
        )
    except SettingsSyntaxError as error:
        remedy = f"Correct it there, or replace the whole file with `sprag restore {snapshot.id}`."
        raise SpragError(error.cause, remedy) from None


def _offer(history: list[Snapshot], only_lost: bool) -> tuple[int, float, Snapshot] | None:
    """A file's best snapshot, after how badly it is needed and how lately the file changed."""
    path, latest = history[0].path, history[-1]
    raw = read_content(path)
    now = snapshots.describe(path, raw, Cause(""), history)
    current = _readable(raw, path)
    older = [(s, old) for s, old in _good_ones(history) if s.digest != now.digest]
    if now.health == "good" or only_lost:
        restored = max((s.number for s in history if s.origin is Origin.RESTORE), default=0)
        since_restore = ((s, old) for s, old in older if s.number >= restored)
        if loser := _before_loss(since_restore, current, look_past_additions=only_lost):
            return (1 if now.health == "good" else 2), latest.time, loser
    if only_lost or not older:
        return None
    if now.digest == latest.digest and _is_rescue(history):
        return 0, latest.time, latest  # Asking twice must not trade it for an older state.
    # A file that `off` has emptied is not damaged.
    is_damaged = now.health != "good" and (older[0][0].entries > 0 or now.digest != latest.digest)
    return (2 if is_damaged or now.health == "broken" else 0), latest.time, older[0][0]


def _is_rescue(history: list[Snapshot]) -> bool:
    """Whether the last write was a restore that mended a damaged file."""
    was_good = [snapshot.health == "good" for snapshot in history[-2:]]
    return history[-1].origin is Origin.RESTORE and was_good == [False, True]


def _before_loss(
    older: Iterable[tuple[Snapshot, Document]], current: Document, *, look_past_additions: bool
) -> Snapshot | None:
    entries = set(foreign_entries(current.value))
    for snapshot, document in older:
        old_entries = set(foreign_entries(document.value))
        if old_entries - entries:
            return snapshot
        if old_entries != entries and not look_past_additions:
            break
    return None


def _good_ones(history: list[Snapshot]) -> Iterator[tuple[Snapshot, Document]]:
    """Newest first, without any that were damaged on disk."""
    for snapshot in reversed(history):
        if snapshot.health == "good":
            with suppress(SpragError):
                yield snapshot, snapshot.document()


def _readable(raw: bytes | None, path: Path) -> Document:
    """To the client, a broken file holds as little as a missing one."""
    try:
        return parse_document(raw, path)
    except SpragError:
        return parse_document(None, path)
