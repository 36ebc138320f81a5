"""Reads the versioned JSON files in which sprag keeps its state."""

from __future__ import annotations

import os

from ..errors import SpragError
from . import fast_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def read_record(path: str | os.PathLike[str], version: int) -> dict[str, Any]:
    """A missing or damaged file reads as empty, since sprag can do without any of them.

    A newer one raises SpragError, so that it is not written over.
    """
    record = fast_json.read_object(os.fspath(path))
    found = record.pop("version", None)
    if isinstance(found, int) and found > version:
        raise SpragError(f"{path} was written by a newer sprag.", "Upgrade sprag.")
    return record if found == version else {}
