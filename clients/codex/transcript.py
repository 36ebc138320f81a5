"""Finds what the model was given at the end of a session's rollout file."""

from __future__ import annotations

from ...core.fast_json import string, table
from ..tail import rows_backwards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_TOOL_RESULTS = ("function_call_output", "custom_tool_call_output")


def given_texts(path: str) -> Iterator[tuple[str, bool]]:
    """Prompts (True) and tool results (False), latest first.

    Codex's own notes and our feedback have the user's role too, but are never a UserMessage.
    """
    for row in rows_backwards(path):
        entry = table(row.get("payload"))
        if entry.get("type") in _TOOL_RESULTS:
            yield _text(entry.get("output")), False
        elif (item := table(entry.get("item"))).get("type") == "UserMessage":
            yield _text(item.get("content")), True


def _text(content: object) -> str:
    if isinstance(content, list):
        return "\n\n".join(string(table(block).get("text")) for block in content)
    return string(content)
