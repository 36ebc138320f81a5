"""Chooses the snapshot to bring back, and restores all of it or only what was lost."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from ...clients.registry import client
from ...errors import SpragError
from ..watcher_alerts import current_alerts
from . import snapshots, store
from .change import Change
from .document import Document, SettingsSyntaxError, parse_document, read_content
from .entries import Entry, add_entries, foreign_entries, lost_entries
from .losses import is_edited_by_hand, readable_versions, unwatched_losses
from .missing import Missing, find_missing, provider_entries
from .snapshot_record import Cause, Origin, Snapshot

_SEE_HISTORY = "`sprag history` lists the snapshots, and `sprag restore ID` brings one back."


@dataclass(frozen=True)
class Restored:
    change: Change
    regained: list[Entry]
    dropped: list[Entry]  # newer entries that the snapshot does not have
    undo: Snapshot | None  # holds the file as it was just before
    missing: dict[Snapshot, Missing] = field(default_factory=dict)  # by source, for lost entries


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
        remedy = "`sprag review` takes the first one."
        raise SpragError("There is no snapshot of these settings yet.", remedy)
    offers = [offer for history in histories if (offer := _offer(history, only_lost))]
    return max(offers, key=lambda offer: offer[:2])[2] if offers else None


def sources_of_lost(paths: Collection[Path], *, anywhere: bool, with_env: bool) -> list[Snapshot]:
    """The snapshots that hold what one file has lost, newest first. Each overwrite has its own."""
    first = alerted(paths, anywhere=anywhere)
    for path in [first.path] if first else paths:
        if found := _before_overwrites(path):
            return found
    if suggested := suggest(paths, only_lost=True):
        return [suggested]
    return list(filter(None, map(_with_earlier_provider, paths)))[:1] if with_env else []


def restore(snapshot: Snapshot) -> Restored:
    content = snapshot.read()
    cause = Cause(f"restore {snapshot.id}", Origin.RESTORE, snapshot.agent)
    return _outcome(store.edit_bytes(snapshot.path, lambda _: content, cause=cause))


def restore_lost(sources: Sequence[Snapshot], *, with_env: bool = False) -> Restored:
    """`sources` are snapshots of one file, newest first: the newest form of an entry wins."""
    for snapshot in sources:
        if snapshot.health == "broken":
            cause = f"Snapshot {snapshot.id} is not valid JSON: {snapshot.summary}."
            raise SpragError(cause, _SEE_HISTORY)
    versions = {snapshot: snapshot.document() for snapshot in sources}
    found: dict[Snapshot, Missing] = {}

    def put_back(now: Document) -> Document:
        document, wants_env = now, with_env
        for snapshot, old in versions.items():
            missing = find_missing(old, document, by_hand=is_edited_by_hand(snapshot, now))
            if wants_env:
                missing = Missing(missing.lost + missing.provider, [], missing.edited)
                wants_env = not provider_entries(missing.lost)  # One earlier provider is enough.
            found[snapshot], document = missing, add_entries(document, missing.lost)
        return document

    newest = sources[0]
    words = f"restore {newest.id} --lost{' --with-env' if with_env else ''}"
    try:
        change = store.edit(newest.path, put_back, cause=Cause(words, Origin.RESTORE, newest.agent))
    except SettingsSyntaxError as error:
        remedy = f"Correct it there, or replace the whole file with `sprag restore {newest.id}`."
        raise SpragError(error.for_reader(client(newest.agent).title).cause, remedy) from None
    return replace(_outcome(change), missing=found)


def can_keep_both(restored: Restored) -> bool:
    """Whether a full restore dropped entries that can stand beside those it brought back."""
    change = restored.change
    before, after = (_readable(raw, change.path) for raw in (change.before, change.after))
    return bool(find_missing(before, after).lost)


def _outcome(change: Change) -> Restored:
    before, after = (_readable(raw, change.path) for raw in (change.before, change.after))
    undo = snapshots.holding(change.path, change.before) if change.changed else None
    return Restored(change, lost_entries(after, before), lost_entries(before, after), undo)


def _before_overwrites(path: Path) -> list[Snapshot]:
    """Those that the alerts and notices about `path` name, newest first."""
    if not (history := snapshots.history(path)):
        return []
    try:
        now = parse_document(read_content(path), path)
    except SpragError:
        return []  # A broken file needs its last good snapshot, which may be newer.
    named = {alert.get("snapshot") for alert in current_alerts()}
    named.update(loss.snapshot.id for loss in unwatched_losses(now))
    return [snapshot for snapshot in reversed(history) if snapshot.id in named]


def _with_earlier_provider(path: Path) -> Snapshot | None:
    """The snapshot whose provider settings an earlier restore has left out."""
    if not (history := snapshots.history(path)):
        return None
    now = _readable(read_content(path), path)
    for (later, after), (snapshot, before) in pairwise(readable_versions(history)):
        if later.origin is Origin.RESTORE and provider_entries(lost_entries(after, before)):
            break  # Asking twice must not add the provider before that one.
        if find_missing(before, now).provider:
            return snapshot
    return None


def _offer(history: list[Snapshot], only_lost: bool) -> tuple[int, float, Snapshot] | None:
    """A file's best snapshot, after how badly it is needed and how lately the file changed."""
    path, latest = history[0].path, history[-1]
    raw = read_content(path)
    now = snapshots.describe(path, raw, Cause(""), history)
    current = _readable(raw, path)
    good = [snapshot for snapshot in history if snapshot.health == "good"]
    older = [(s, old) for s, old in readable_versions(good) if s.digest != now.digest]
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


def _readable(raw: bytes | None, path: Path) -> Document:
    """To the client, a broken file holds as little as a missing one."""
    try:
        return parse_document(raw, path)
    except SpragError:
        return parse_document(None, path)
