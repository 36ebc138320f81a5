"""Reads the end of a session's events.jsonl, which Copilot writes a moment after each event."""

from __future__ import annotations

import time

from ...core.fast_json import parse_object, string, table
from ..tail import TAIL_BYTES, rows_backwards
from .prompts import as_typed, is_automatic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

WAIT_SECONDS = 2.0
_PAUSE_SECONDS = 0.02
_COMPACTED = b'"type":"session.compaction_complete"'


def last_reply(path: str, prompted: str, stopped: str) -> str:
    """The reply between these two times. Empty if it does not arrive: an older one will not do.

    Rows are written in order, so one from the time of the stop shows that the reply is in.
    """
    deadline = time.monotonic() + WAIT_SECONDS
    while not (is_complete := _time(next(rows_backwards(path), {})) >= stopped):
        if time.monotonic() >= deadline:
            break
        time.sleep(_PAUSE_SECONDS)
    kinds = ("user.message", "assistant.message")
    row = next((row for row in _main_rows(path) if row.get("type") in kinds), {})
    message = table(row.get("data"))
    is_reply = row.get("type") == "assistant.message" and not message.get("toolRequests")
    is_current = _time(row) >= prompted if prompted else is_complete
    return string(message.get("content")) if is_reply and is_current else ""


def given_texts(path: str) -> Iterator[tuple[str, bool]]:
    """Prompts (True) and tool results (False), latest first."""
    for row in _main_rows(path):
        data = table(row.get("data"))
        if row.get("type") == "tool.execution_complete":
            yield string(table(data.get("result")).get("content")), False
        elif row.get("type") == "user.message":
            prompt = string(data.get("content"))
            if data.get("source") in (None, "user") and not is_automatic(prompt):
                yield as_typed(prompt), True


def has_compaction(path: str, start: int, end: int) -> bool:
    """Whether one has ended between these two places in the file."""
    try:
        with open(path, "rb") as file:
            start = file.seek(max(start, end - TAIL_BYTES, 0))
            lines = file.read(end - start).split(b"\n")
    except OSError:
        return False
    rows = (parse_object(line.decode(errors="replace")) for line in lines if _COMPACTED in line)
    return any(
        row and not row.get("agentId") and table(row.get("data")).get("success") for row in rows
    )


def _time(row: dict[str, Any]) -> str:
    """In UTC and of one length, so that times compare as text."""
    return string(row.get("timestamp"))


def _main_rows(path: str) -> Iterator[dict[str, Any]]:
    return (row for row in rows_backwards(path) if not row.get("agentId"))
