"""Keeps earlier versions of each settings file in the state folder, for their owner alone."""

from __future__ import annotations

import hashlib
import os
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from ...core.secrets import mask
from ...errors import SpragError
from .. import files
from ..paths import state_folder
from ..watcher_alerts import current_alerts
from .document import Document, SettingsSyntaxError, parse_document
from .entries import foreign_entries
from .records import Shape, read_record, write_record
from .retention import Health, health_of, worth_keeping
from .summary import summarise

_SHAPE: Shape = {
    "id": str,
    "path": str,
    "number": int,
    "time": int | float,
    "cause": str,
    "summary": str,
    "health": str,
    "entries": int,
    "size": int,
    "digest": str | None,
}


@dataclass(frozen=True)
class Snapshot:
    id: str
    path: Path  # the settings file, by the name that the client uses
    number: int  # gives the order within a file's history, whatever the clock does
    time: float
    cause: str
    summary: str
    health: Health
    entries: int  # how many are not sprag's
    size: int
    digest: str | None  # None: there was no file

    def read(self) -> bytes | None:
        if self.digest is None:
            return None
        with suppress(OSError):
            raw = _content_path(self).read_bytes()
            if _digest(raw) == self.digest:
                return raw
        raise SpragError(
            f"Snapshot {self.id} is damaged: {_content_path(self)} is missing or was changed.",
            "Pick another from `sprag history`.",
        )

    def document(self) -> Document:
        return parse_document(self.read(), self.path)


def take(path: Path, raw: bytes | None, cause: str) -> Snapshot:
    """Records that `path` holds `raw`, unless its latest snapshot says so already."""
    path = Path(os.path.abspath(path))
    with files.locked(f"snapshots-{files.key_for(path)}"):
        earlier = history(path)
        if earlier and earlier[-1].digest == _digest(raw):
            with suppress(SpragError):
                earlier[-1].read()
                return earlier[-1]
        snapshot = describe(path, raw, cause, earlier)
        _save(snapshot, raw)
        _prune(_folder_of(path), worth_keeping([*earlier, snapshot]))
    return snapshot


def history(path: Path) -> list[Snapshot]:
    """The snapshots of one file, oldest first."""
    return _read_folder(_folder_of(Path(os.path.abspath(path))))


def holding(path: Path, raw: bytes | None) -> Snapshot | None:
    """The latest snapshot of `path` with this content."""
    digest = _digest(raw)
    return next((s for s in reversed(history(path)) if s.digest == digest), None)


def all_histories() -> dict[Path, list[Snapshot]]:
    found = (_read_folder(folder) for folder in sorted(_snapshots_folder().glob("*")))
    return {snapshots[0].path: snapshots for snapshots in found if snapshots}


def describe(path: Path, raw: bytes | None, cause: str, earlier: list[Snapshot]) -> Snapshot:
    """The snapshot that `take` would add after `earlier`."""
    number = earlier[-1].number + 1 if earlier else 1
    # The letter keeps an id from looking like a number.
    name = "s" + os.urandom(4).hex()[:6]
    size, now = len(raw or b""), time.time()
    broken = Snapshot(name, path, number, now, mask(cause), "", "broken", 0, size, _digest(raw))
    try:
        document = parse_document(raw, path)
    except SettingsSyntaxError as error:
        return replace(broken, summary=f"line {error.line}: {error.problem}")
    except SpragError:
        return replace(broken, summary="too large or nested too deep")
    entries = foreign_entries(document.value)
    health = health_of(document, entries, earlier, now)
    summary = _summary(document, earlier)
    return replace(broken, summary=summary, health=health, entries=len(entries))


def _summary(document: Document, earlier: list[Snapshot]) -> str:
    if not document.exists:
        return "no file"
    for previous in reversed(earlier):
        if previous.health != "broken":
            with suppress(SpragError):
                return summarise(previous.document().value, document.value)
    return "first snapshot"


def _save(snapshot: Snapshot, raw: bytes | None) -> None:
    folder = _folder_of(snapshot.path)
    try:
        folder.parent.mkdir(0o700, parents=True, exist_ok=True)
        folder.mkdir(0o700, exist_ok=True)
    except OSError as error:
        raise files.write_error(folder, error) from None
    # The record comes last: without it, half a snapshot is only litter.
    if raw is not None:
        files.write_atomically(_content_path(snapshot), raw)
    write_record(folder / f"{snapshot.id}.json", asdict(snapshot) | {"path": str(snapshot.path)})


def _prune(folder: Path, kept: list[Snapshot]) -> None:
    ids = {snapshot.id for snapshot in kept}
    # The watcher is telling the user to restore these.
    ids.update(alert.get("snapshot", "") for alert in current_alerts())
    # In this order a record goes before its content.
    for file in sorted(folder.iterdir()):
        if file.stem not in ids:
            with suppress(OSError):
                file.unlink()


def _read_folder(folder: Path) -> list[Snapshot]:
    records = (read_record(file, _SHAPE) for file in folder.glob("s*.json"))
    found = (Snapshot(path=Path(record.pop("path")), **record) for record in records if record)
    return sorted(found, key=lambda snapshot: snapshot.number)


def _snapshots_folder() -> Path:
    return state_folder() / "snapshots"


def _folder_of(path: Path) -> Path:
    # Not the resolved path: the history must outlive a tool that replaces a symlink with a file.
    return _snapshots_folder() / files.key_for(path)


def _content_path(snapshot: Snapshot) -> Path:
    return _folder_of(snapshot.path) / f"{snapshot.id}.settings"


def _digest(raw: bytes | None) -> str | None:
    return None if raw is None else hashlib.sha256(raw).hexdigest()
