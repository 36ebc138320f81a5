"""All packs: those that ship with sprag, and the user's own."""

from __future__ import annotations

import os
import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from ...errors import SpragError
from .. import paths
from .pack import Pack, load_pack

# A pack's name becomes a command, so it cannot be one of these.
RESERVED_NAMES = frozenset(
    ("install", "postinstall", "uninstall", "status", "doctor", "apply", "statusline"),
) | {"audit", "explain", "history", "restore", "daemon", "hook"}

_SHIPPED = ("korean", "bern", "cohesion")
_NAME = re.compile(r"\w[\w-]{0,39}")


@dataclass
class Catalog:
    packs: dict[str, Pack] = field(default_factory=dict)
    errors: dict[str, SpragError] = field(default_factory=dict)


def pack_folders() -> dict[str, Path]:
    """Each pack's folder by name. A user's folder replaces a shipped one of the same name."""
    folders = {name: paths.shipped_packs_folder() / name for name in _SHIPPED}
    try:
        entries = sorted(paths.user_packs_folder().iterdir())
    except OSError:
        return folders
    own = (e for e in entries if os.path.isdir(e) and not e.name.startswith((".", "_")))
    # macOS stores a name decomposed, and nobody types it that way.
    return folders | {unicodedata.normalize("NFC", folder.name).lower(): folder for folder in own}


def load_catalog() -> Catalog:
    """An invalid pack is listed under `errors`, and leaves the others working."""
    catalog = Catalog()
    for name, folder in pack_folders().items():
        try:
            catalog.packs[name] = _load(name, folder)
        except SpragError as error:
            catalog.errors[name] = error
    return catalog


def find_pack(name: str) -> Pack:
    folders = pack_folders()
    if name not in folders:
        raise SpragError(f"There is no pack named {name!r}.", f"Use one of: {', '.join(folders)}.")
    return _load(name, folders[name])


def _load(name: str, folder: Path) -> Pack:
    if name in RESERVED_NAMES or not _NAME.fullmatch(name):
        raise SpragError(
            f"{folder}: {name!r} cannot be a pack's name.",
            "Rename the folder. Use letters, digits and hyphens, and not one of sprag's commands.",
        )
    try:
        return load_pack(name, folder)
    except OSError as error:
        raise SpragError(f"Cannot read {folder}: {error.strerror}.", "Make it readable.") from None
