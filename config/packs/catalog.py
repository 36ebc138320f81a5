"""All packs: those that ship with sprag, and the user's own."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from ...errors import SpragError
from .names import RESERVED, pack_folders
from .pack import Pack

_NAME = re.compile(r"\w[\w-]{0,39}")


@dataclass
class Catalog:
    packs: dict[str, Pack] = field(default_factory=dict)
    errors: dict[str, SpragError] = field(default_factory=dict)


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
    if name in RESERVED or not _NAME.fullmatch(name):
        raise SpragError(
            f"{folder}: {name!r} cannot be a pack's name.",
            "Rename the folder. Use letters, digits and hyphens, and not one of sprag's commands.",
        )
    try:
        return Pack(name, folder)
    except OSError as error:
        raise SpragError(f"Cannot read {folder}: {error.strerror}.", "Make it readable.") from None
