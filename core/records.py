"""Reads the versioned JSON files in which sprag keeps its state."""

from __future__ import annotations

import os

from ..errors import SpragError
from . import fast_json
from .held_files import COMMAND_SECONDS, HeldError, open_to_read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def read_record(
    path: str | os.PathLike[str], version: int, seconds: float = COMMAND_SECONDS
) -> dict[str, Any]:
    """A missing or damaged file reads as empty, since sprag can do without any of them.

    One that is newer, or held for more than `seconds`, raises SpragError, so that it is not
    written over.
    """
    try:
        with open_to_read(path, seconds) as file:
            record = fast_json.parse_object(file.read().decode("utf-8", "surrogatepass")) or {}
    except HeldError as error:
        raise error.as_unreadable() from None
    except (OSError, ValueError):
        return {}
    found = record.pop("version", None)
    if isinstance(found, int) and found > version:
        raise SpragError(f"{path} was written by a newer sprag.", "Upgrade sprag.")
    return record if found == version else {}
