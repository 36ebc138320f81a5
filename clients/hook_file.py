"""Reads an agent's hook file closely enough to tell what would make the agent ignore it."""

import json
from typing import Any

Fault = tuple[tuple[str | int, ...], str]  # where in the file, and what is wrong


class JsonObject(dict[str, Any]):
    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.keys_written = [key for key, _ in pairs]


def read_hook_file(text: str) -> JsonObject:
    """`text` is blank, or a JSON object."""
    file: JsonObject = json.loads(
        text.strip() or "{}", object_pairs_hook=JsonObject, parse_int=_small
    )
    return file


def _small(digits: str) -> int:
    """Python refuses to convert thousands of digits, and only the sign matters here."""
    return int(digits[:20])
