"""One stored version of a settings file: what is known about it, and how it is kept on disk."""

from __future__ import annotations

import hashlib
from contextlib import suppress
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, Literal, get_type_hints

from ...core.held_files import COMMAND_SECONDS, open_to_read
from ...core.pack_states import DEFAULT_AGENT
from ...core.records import read_record
from ...errors import SpragError
from .. import files
from ..paths import state_folder
from .document import Document, parse_document

VERSION = 1

Health = Literal["good", "wiped", "empty", "missing", "broken"]


class Origin(StrEnum):
    """Where a snapshot's content came from."""

    COMMAND = "command"  # sprag wrote it
    RESTORE = "restore"
    REPAIR = "repair"  # the watcher wrote it
    FOUND = "found"  # someone else wrote it, and a command found it there
    WATCHED = "watched"  # someone else wrote it, and the watcher found it there


@dataclass(frozen=True)
class Cause:
    text: str  # for people
    origin: Origin = Origin.COMMAND
    agent: str = DEFAULT_AGENT  # whose file it is

    @property
    def is_claude_file(self) -> bool:
        """Only those have the client's lock, and a baseline for the review."""
        return self.agent == DEFAULT_AGENT

    def before(self) -> Cause:
        """For the content that this write finds in the file."""
        found = Origin.WATCHED if self.origin is Origin.REPAIR else Origin.FOUND
        return Cause(f"before {self.text}", found, self.agent)


# Records without an `origin` tell it only by how their cause begins, in these stored words.
_OLD_CAUSES = {
    "before watcher repair": Origin.WATCHED,
    "seen by the watcher": Origin.WATCHED,
    "watcher repair": Origin.REPAIR,
    "before ": Origin.FOUND,
    "restore ": Origin.RESTORE,
}


@dataclass(frozen=True)
class Snapshot:
    id: str
    path: Path  # the settings file, by the name that the client uses
    number: int  # gives the order within a file's history, whatever the clock does
    time: float
    cause: str
    origin: Origin
    summary: str
    health: Health
    entries: int  # how many are not sprag's
    size: int
    digest: str | None  # None: there was no file
    agent: str = DEFAULT_AGENT  # whose file it is

    def read(self) -> bytes | None:
        if self.digest is None:
            return None
        with suppress(OSError), open_to_read(self._content_path, COMMAND_SECONDS) as file:
            raw = file.read()
            if digest_of(raw) == self.digest:
                return raw
        raise SpragError(
            f"Snapshot {self.id} is damaged: {self._content_path} is missing or was changed.",
            "Choose another one from `sprag history`.",
        )

    def document(self) -> Document:
        return parse_document(self.read(), self.path)

    def save(self, raw: bytes | None) -> None:
        folder = folder_of(self.path)
        try:
            folder.parent.mkdir(0o700, parents=True, exist_ok=True)
            folder.mkdir(0o700, exist_ok=True)
        except OSError as error:
            raise files.write_error(folder, error) from None
        # The record comes last: without it, half a snapshot is only litter.
        if raw is not None:
            files.write_atomically(self._content_path, raw)
        files.write_record(folder / f"{self.id}.json", VERSION, asdict(self))

    @property
    def _content_path(self) -> Path:
        return folder_of(self.path) / f"{self.id}.settings"


# A record holds a snapshot's fields. These are stored in another form, or may be absent.
_SHAPE = get_type_hints(Snapshot) | {"path": str, "time": int | float, "health": str}
del _SHAPE["origin"], _SHAPE["agent"]


def read_snapshot(record_file: Path) -> Snapshot | None:
    record = read_record(record_file, VERSION)
    fields: dict[str, Any] = {name: record.get(name) for name in _SHAPE}
    if not all(isinstance(fields[name], kind) for name, kind in _SHAPE.items()):
        return None
    stored = (origin for origin in Origin if origin == record.get("origin"))
    told = (origin for start, origin in _OLD_CAUSES.items() if fields["cause"].startswith(start))
    origin = next(stored, None) or next(told, Origin.COMMAND)
    agent = str(record.get("agent", DEFAULT_AGENT))
    return Snapshot(path=Path(fields.pop("path")), origin=origin, agent=agent, **fields)


def snapshots_folder() -> Path:
    return state_folder() / "snapshots"


def folder_of(path: Path) -> Path:
    # Not the resolved path: the history must outlive a tool that replaces a symlink with a file.
    return snapshots_folder() / files.key_for(path)


def digest_of(raw: bytes | None) -> str | None:
    return None if raw is None else hashlib.sha256(raw).hexdigest()
