"""The user's hooks that sprag holds a copy of: the disabled ones, and the kept ones.

They are not parked in the settings, where a guard under another key costs the whole file.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..core.merge_conflict import conflict_line
from ..core.records import read_record
from ..core.text_files import MB, read_text
from ..errors import SpragError
from . import files, paths
from .paths import Scope
from .settings.document import Document
from .settings.handlers import all_handlers
from .settings.hook_identity import by_fingerprint, fingerprint_of, hook_id
from .settings.hook_place import Place, put_back
from .targets import Target

VERSION = 1
_LARGEST_EXPLAINED = 100 * MB


@dataclass(frozen=True)
class SavedHook:
    target: Target
    fingerprint: str
    places: tuple[Place, ...]  # one for each copy in the file
    is_disabled: bool = False
    is_kept: bool = False
    scripts: tuple[str, ...] = ()  # those that it runs, as far as they were there when it was saved

    @property
    def id(self) -> str:
        return id_in(self.target, self.fingerprint)

    @property
    def is_wanted(self) -> bool:
        """Whether the file should have it."""
        return self.is_kept and not self.is_disabled


def id_in(target: Target, fingerprint: str) -> str:
    """A hook in the user settings has the same id in every profile and on every machine."""
    return hook_id(str(target.path) if target.project else "user", fingerprint)


def saved_file() -> Path:
    return paths.state_folder() / "saved-hooks.json"


def read_saved() -> list[SavedHook]:
    """Unlike sprag's other state, this may be the only copy, so damage is never read as empty."""
    path = saved_file()
    if paths.is_absent(path):
        return []
    if not isinstance(entries := read_record(path, VERSION).get("hooks"), list):
        raise _damaged(_why_unread(path))
    hooks = []
    for number, entry in enumerate(entries, 1):
        try:
            hooks.append(_from_entry(entry))
        except (AttributeError, KeyError, SpragError, StopIteration, TypeError, ValueError):
            raise _damaged(f"hook {number} in it has a missing or wrong value") from None
    return hooks


def write_saved(hooks: Iterable[SavedHook]) -> None:
    """The caller holds the lock on the choices."""
    path = saved_file()
    files.remove_staged(path)
    if entries := [_as_entry(hook) for hook in hooks]:
        files.write_record(path, VERSION, {"hooks": entries})
    else:
        files.remove(path)


def kept_by_file() -> dict[str, list[SavedHook]]:
    """The wanted hooks, by `Target.key`. A damaged store must not stop the other repairs."""
    found: dict[str, list[SavedHook]] = {}
    with suppress(SpragError):
        for hook in read_saved():
            if hook.is_wanted:
                found.setdefault(hook.target.key, []).append(hook)
    return found


def store_problems() -> list[str]:
    """What `kept_by_file` passes over."""
    try:
        read_saved()
    except SpragError as error:
        return [f"{error.cause} Until you correct it, sprag cannot put them back. {error.remedy}"]
    return []


def missing_from(document: Document, hooks: Iterable[SavedHook]) -> list[SavedHook]:
    hooks = list(hooks)
    present = by_fingerprint(document.value) if hooks else {}
    return [hook for hook in hooks if hook.fingerprint not in present]


def with_hooks(document: Document, hooks: Iterable[SavedHook]) -> Document:
    """Puts back those of `hooks` that are missing, the last one saved first."""
    for hook in reversed(missing_from(document, hooks)):
        for place in hook.places:
            document = put_back(document, place)
    return document


def _damaged(reason: str) -> SpragError:
    return SpragError(
        f"{saved_file()} is damaged: {reason}. It contains your disabled and kept hooks.",
        "Correct the file. Or copy your hooks out of it, and then rename it.",
    )


def _why_unread(path: Path) -> str:
    """Raises SpragError if it is not even text."""
    decoded = read_text(path, _LARGEST_EXPLAINED)
    if decoded.encoding != "utf-8":
        return "it is not saved as UTF-8"
    if line := conflict_line(decoded.text):
        return f"it has a merge conflict on line {line}"
    try:
        json.loads(decoded.text)
    except json.JSONDecodeError as error:
        return f"line {error.lineno} is not valid JSON"
    except (ValueError, RecursionError):
        return "it is not valid JSON"
    return f"it needs `version` {VERSION} and a list of `hooks`"


def _as_entry(hook: SavedHook) -> dict[str, Any]:
    placed = hook.places[0].placed
    return {
        "path": hook.target.path,
        "scope": hook.target.scope,
        "project": hook.target.project,
        "allowed_link": hook.target.allowed_link,
        "disabled": hook.is_disabled,
        "kept": hook.is_kept,
        "scripts": hook.scripts,
        # For a person who has to get the hook back without sprag.
        "event": placed.event,
        "matcher": placed.matcher,
        "handler": placed.handler,
        "places": [{"outline": place.outline, "path": place.path} for place in hook.places],
    }


def _from_entry(entry: Any) -> SavedHook:
    project = Path(_path_text(entry["project"])) if entry["project"] else None
    place = Path(_path_text(entry["path"])), Scope(entry["scope"]), project
    target = Target(*place, allowed_link=_path_text(entry["allowed_link"]))
    places = tuple(map(_read_place, entry["places"]))
    (fingerprint,) = {fingerprint_of(place.placed) for place in places}
    flags = bool(entry["disabled"]), bool(entry["kept"])
    return SavedHook(target, fingerprint, places, *flags, tuple(map(_path_text, entry["scripts"])))


def _read_place(stored: Any) -> Place:
    place = Place(stored["outline"], tuple(stored["path"]))
    has_plain_keys = all(type(key) in (str, int) for key in place.path)
    # In an outline, a fingerprint stands for each other hook.
    others = (one for one in all_handlers(place.document.value) if one.path != place.path)
    has_fingerprints = all(isinstance(one.handler, str) for one in others)
    if not (has_plain_keys and has_fingerprints and isinstance(place.placed.handler, dict)):
        raise TypeError(stored)
    return place


def _path_text(value: Any) -> str:
    """Raises for a value that the system would refuse as a path."""
    if b"\0" in os.fsencode(value):
        raise ValueError(value)
    return str(value)
