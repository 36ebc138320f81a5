"""Remembers what a settings file had before sprag's entries, so that removing them restores it.

Each part is noted while it holds nothing of ours, and before the write that changes that. A note
left by a writer that was killed in between is therefore renewed before it is ever used.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from ...core.records import read_record
from .. import files
from ..paths import state_folder
from .document import Document, parse_document
from .file_form import FileForm, is_marked
from .handlers import HOOKS, ours_by_event
from .snapshot_record import digest_of
from .spans import KeyPath
from .status_slot import COMMAND, StatusLine, foreign_command, holds_ours, slot_command

VERSION = 1
# A file has one footprint for sprag's own entries, and one for the hooks that it added on request.
OWN, ADDED = "", ".added"

_EMPTY_FORM = re.compile(r"[ \t\r\n]*|\{[ \t\r\n]*\}|\[[ \t\r\n]*\]")


@dataclass(frozen=True)
class Footprint:
    folders: list[str] = field(default_factory=list)  # those that sprag made, innermost first
    # By place, such as "/hooks/EVENT": the text to leave there, or None if sprag made the place.
    originals: dict[str, str | None] = field(default_factory=dict)
    inherited: str | None = None  # a lower scope's status line, if the slot only passes that on
    keys: list[str] = field(default_factory=list)  # those that sprag put beside `hooks`
    marked: str = ""  # the digest of the file as it was, if sprag took off its byte order mark

    def original(self, path: KeyPath) -> str | None:
        return self.originals.get(_place(path))

    @property
    def made_the_file(self) -> bool:
        return self.originals.get(_place(()), "") is None

    def emptied(self, document: Document) -> Document:
        """What is left of a file that held nothing but what sprag put there."""
        if self.made_the_file:
            return parse_document(None, document.path)
        original = self.original(())
        if original is None:
            return document
        if original.startswith("{"):
            return document.put_literal((), original, {})
        return document.with_text(original)

    def only_at(self, paths: Iterable[KeyPath]) -> dict[str, str | None]:
        places = set(map(_place, paths))
        return {place: text for place, text in self.originals.items() if place in places}

    def renewed(
        self, document: Document, events: Iterable[str], line: StatusLine | None
    ) -> Footprint:
        """Takes fresh notes on each part of `document` that holds nothing of ours."""
        taken = ours_by_event(document.value)
        free = [(*HOOKS, event) for event in events if event not in taken]
        if not taken:
            free.append(HOOKS)
        notes = {_place(path): _empty_form(document, path) for path in free}
        folders = self.folders
        if not taken and not holds_ours(document):
            notes[_place(())] = _empty_form(document, ()) if document.exists else None
            folders = [] if document.exists else _folders_made_for(document.path)
        inherited = self.inherited
        if foreign_command(slot_command(document)) is None:
            inherited = foreign_command(line.inherited) if line else None
        elif not holds_ours(document) and (command := document.find(COMMAND)):
            notes[_place(COMMAND)], inherited = command.literal, None
        return replace(self, folders=folders, originals=self.originals | notes, inherited=inherited)

    def with_form(self, document: Document, form: FileForm) -> Footprint:
        """Notes what `form` is about to change in `document`."""
        if ours_by_event(document.value):
            return replace(self, keys=sorted({*self.keys, *form.lacking(document)}))
        digest = digest_of(document.raw) if is_marked(document) else None
        return replace(self, keys=list(form.lacking(document)), marked=digest or "")


def read_footprint(settings: Path, kind: str = OWN) -> Footprint:
    return _read(_record_path(settings, kind))


def has_footprint(settings: Path) -> bool:
    """Whether sprag has entries in the file that `settings` leads to."""
    return os.path.isfile(_record_path(settings, OWN))


def save_footprint(settings: Path, footprint: Footprint, kind: str = OWN) -> None:
    record = _record_path(settings, kind)
    files.remove_staged(record)
    files.write_record(
        record, VERSION, {"path": str(files.real_path(settings)), **asdict(footprint)}
    )


def erase_footprint(settings: Path, kind: str = OWN) -> None:
    """Removes the record, and the folders that sprag made if they are empty again."""
    made = map(Path, read_footprint(settings, kind).folders)
    files.remove_if_empty(folder for folder in made if folder in files.real_path(settings).parents)
    with suppress(OSError):
        files.remove(_record_path(settings, kind))


def _read(path: Path) -> Footprint:
    record = read_record(path, VERSION)
    folders, originals, inherited = map(record.get, ("folders", "originals", "inherited"))
    keys, marked = record.get("keys", []), record.get("marked", "")
    if not (isinstance(folders, list) and isinstance(originals, dict) and isinstance(keys, list)):
        return Footprint()
    texts = (*folders, inherited or "", *keys, marked)
    is_sound = all(isinstance(text, str) for text in texts) and all(
        text is None or _fits(place, text) for place, text in originals.items()
    )
    return Footprint(folders, originals, inherited, keys, marked) if is_sound else Footprint()


def _fits(place: str, text: object) -> bool:
    return isinstance(text, str) and (place == _place(COMMAND) or bool(_EMPTY_FORM.fullmatch(text)))


def _record_path(settings: Path, kind: str) -> Path:
    return _records_folder() / f"{files.key_for(files.real_path(settings))}{kind}.json"


def _records_folder() -> Path:
    return state_folder() / "footprints"


def _place(path: KeyPath) -> str:
    return "/" + "/".join(map(str, path))


def _empty_form(document: Document, path: KeyPath) -> str | None:
    """How the container at `path` looks with nothing in it. A blank file stands for itself."""
    node = document.find(path)
    if node is None or not isinstance(node.value, dict | list):
        return None
    if node.value:
        return "{}" if isinstance(node.value, dict) else "[]"
    return node.literal or document.text


def _folders_made_for(settings: Path) -> list[str]:
    """The missing folders, and those made for another file, so that the last to go removes them."""
    made = {
        folder for record in _records_folder().glob("*.json") for folder in _read(record).folders
    }
    parents = files.real_path(settings).parents
    return [str(folder) for folder in parents if str(folder) in made or not folder.exists()]
