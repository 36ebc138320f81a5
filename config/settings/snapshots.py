"""Keeps earlier versions of each settings file in the state folder, for their owner alone."""

import os
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...core import held_files
from ...core.secrets import mask
from ...errors import SpragError
from .. import files
from ..watcher_alerts import current_alerts
from .document import Document, SettingsSyntaxError, parse_document
from .entries import foreign_entries
from .retention import health_of, worth_keeping
from .snapshot_record import Cause, Snapshot, digest_of, folder_of, read_snapshot, snapshots_folder

_NAMES_SHOWN = 4


def take(path: Path, raw: bytes | None, cause: Cause) -> Snapshot:
    """Records that `path` holds `raw`, unless its latest snapshot says so already."""
    path = Path(os.path.abspath(path))
    with files.locked(f"snapshots-{files.key_for(path)}"):
        earlier = history(path)
        if earlier and earlier[-1].digest == digest_of(raw):
            with suppress(SpragError):
                earlier[-1].read()
                return earlier[-1]
        snapshot = describe(path, raw, cause, earlier)
        snapshot.save(raw)
        _prune(folder_of(path), worth_keeping([*earlier, snapshot]))
    return snapshot


def history(path: Path) -> list[Snapshot]:
    """The snapshots of one file, oldest first."""
    return _read_folder(folder_of(Path(os.path.abspath(path))))


def holding(path: Path, raw: bytes | None) -> Snapshot | None:
    """The latest snapshot of `path` with this content."""
    digest = digest_of(raw)
    return next((s for s in reversed(history(path)) if s.digest == digest), None)


def all_histories() -> dict[Path, list[Snapshot]]:
    found = (_read_folder(folder) for folder in sorted(snapshots_folder().glob("*")))
    return {snapshots[0].path: snapshots for snapshots in found if snapshots}


def describe(path: Path, raw: bytes | None, cause: Cause, earlier: list[Snapshot]) -> Snapshot:
    """The snapshot that `take` would add after `earlier`."""
    number = earlier[-1].number + 1 if earlier else 1
    # The letter keeps an id from looking like a number.
    name = "s" + os.urandom(4).hex()[:6]
    now, size, digest = time.time(), len(raw or b""), digest_of(raw)
    text, origin = mask(cause.text), cause.origin
    broken = Snapshot(
        name, path, number, now, text, origin, "", "broken", 0, size, digest, cause.agent
    )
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
                return _differences(previous.document().value, document.value)
    return "first snapshot"


def _differences(old: dict[str, Any], new: dict[str, Any]) -> str:
    """In a few words. Names no values."""
    names = {
        "removed": [key for key in old if key not in new],
        "added": [key for key in new if key not in old],
        "changed": [key for key in new if key in old and old[key] != new[key]],
    }
    parts = [f"{verb} {_listed(keys)}" for verb, keys in names.items() if keys]
    return "; ".join(parts) or "same settings"


def _listed(keys: list[str]) -> str:
    shown = ", ".join(mask(key)[:40] for key in keys[:_NAMES_SHOWN])
    return f"{shown} and {len(keys) - _NAMES_SHOWN} more" if keys[_NAMES_SHOWN:] else shown


def _prune(folder: Path, kept: list[Snapshot]) -> None:
    ids = {snapshot.id for snapshot in kept}
    # The watcher is telling the user to restore these.
    ids.update(alert.get("snapshot", "") for alert in current_alerts())
    # In this order a record goes before its content.
    for file in sorted(folder.iterdir()):
        if file.stem not in ids:
            with suppress(OSError):
                held_files.delete(file, held_files.HOOK_SECONDS)


def _read_folder(folder: Path) -> list[Snapshot]:
    found = filter(None, map(read_snapshot, folder.glob("s*.json")))
    return sorted(found, key=lambda snapshot: snapshot.number)
