"""Reads and writes the small versioned JSON files in which sprag remembers its edits."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path
from types import UnionType
from typing import Any

from ...errors import SpragError
from .. import files

VERSION = 1

Shape = Mapping[str, type | UnionType]


def write_record(path: Path, fields: Mapping[str, object]) -> None:
    files.write_atomically(path, json.dumps({"version": VERSION, **fields}, indent=1).encode())


def read_record(path: Path, shape: Shape) -> dict[str, Any] | None:
    """The fields that `shape` names. A missing or damaged record is None: sprag can do without."""
    try:
        record = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return None
    if not isinstance(record, dict) or not isinstance(record.get("version"), int):
        return None
    if record["version"] > VERSION:
        raise SpragError(f"{path} was written by a newer sprag.", "Upgrade sprag.")
    if all(isinstance(record.get(name), kind) for name, kind in shape.items()):
        return {name: record.get(name) for name in shape}
    return None
