"""Reads the end of an agent's transcript, the latest row first."""

from __future__ import annotations

import os

from ..core.fast_json import parse_object

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

TAIL_BYTES = 32 * 1024 * 1024  # a turn with many tool results runs to megabytes
_CHUNK_BYTES = 512 * 1024


def rows_backwards(path: str) -> Iterator[dict[str, Any]]:
    for line in _lines_backwards(path):
        is_whole = line.endswith((b"}", b"}\r"))  # not blank, nor still being written
        if is_whole and (row := parse_object(line.decode(errors="replace"))):
            yield row


def _lines_backwards(path: str) -> Iterator[bytes]:
    if not os.path.isfile(path):
        return
    try:
        with open(path, "rb") as file:
            end = file.seek(0, os.SEEK_END)
            floor = max(end - TAIL_BYTES, 0)
            partial = b""
            while end > floor:
                # Reading at least as much again keeps one huge row linear.
                start = file.seek(max(end - max(_CHUNK_BYTES, len(partial)), floor))
                partial, *lines = (file.read(end - start) + partial).split(b"\n")
                yield from reversed(lines)
                end = start
            yield partial
    except OSError:
        return
