"""Reads and writes the watcher's versioned JSON files."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..core import fast_json
from ..errors import SpragError


def load(path: Path, version: int) -> dict[str, Any]:
    """A missing or damaged file reads as empty: all of them can be made again."""
    stored = fast_json.read_object(str(path)) or {}
    found = stored.pop("version", None)
    if isinstance(found, int) and found > version:
        raise SpragError(f"{path} was written by a newer sprag.", "Upgrade sprag.")
    return stored if found == version else {}


def save(path: Path, version: int, content: Mapping[str, object]) -> None:
    """Readers see the old file or the new one. There is no fsync, as a crash loses little."""
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
        with open(descriptor, "w", encoding="ascii") as file:
            file.write(json.dumps({"version": version, **content}) + "\n")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
