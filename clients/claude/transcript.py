"""Finds the last prompt and the last reply at the end of a session's transcript."""

from __future__ import annotations

from ...core.fast_json import table
from ..tail import rows_backwards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_NOT_TYPED = (
    "<command-name>",
    "<task-notification>",
    "<local-command-",
    "<bash-input>",
    "<bash-stdout>",
    "<bash-stderr>",
    "[Request interrupted by user",
    "Stop hook feedback:",
    "Caveat:",
)


def prompts(path: str) -> Iterator[str]:
    """What the user sent, latest first."""
    return filter(None, map(_prompt, _rows(path)))


def given_texts(path: str) -> Iterator[tuple[str, bool]]:
    """Prompts (True) and tool results (False), latest first."""
    for row in _rows(path):
        if prompt := _prompt(row):
            yield prompt, True
        for result in _blocks(_field(row, "message", "content"), "tool_result"):
            yield _text(result.get("content")), False


def last_reply(path: str) -> str:
    """The model's text since the last prompt or tool call. Each block has a row of its own."""
    blocks = []
    for row in _rows(path):
        if row.get("type") == "user" or _has_block(row, "tool_use"):
            break
        blocks.append(model_text(row))
    return "\n\n".join(filter(None, reversed(blocks)))


def model_text(row: dict[str, Any]) -> str:
    """Without thinking and tool input. Empty for what the client wrote in the model's name."""
    is_made_up = row.get("isApiErrorMessage") or _field(row, "message", "model") == "<synthetic>"
    is_reply = row.get("type") == "assistant" and not is_made_up
    return _text(_field(row, "message", "content")) if is_reply else ""


def _prompt(row: dict[str, Any]) -> str:
    if _field(row, "attachment", "type") == "queued_command":
        row = row["attachment"]
        text = _text(row.get("prompt"))
    elif row.get("type") == "user" and not _has_block(row, "tool_result"):
        text = _text(_field(row, "message", "content"))
    else:
        return ""
    if row.get("isMeta") or row.get("isCompactSummary") or row.get("promptSource") == "system":
        return ""
    text = text.strip()
    if _field(row, "origin", "kind") not in (None, "human"):
        return ""
    if text.startswith("<command-message>"):
        return text.partition("<command-args>")[2].partition("</command-args>")[0]
    return "" if text.startswith(_NOT_TYPED) else text


def _field(row: dict[str, Any], outer: str, inner: str) -> object:
    return table(row.get(outer)).get(inner)


def _has_block(row: dict[str, Any], kind: str) -> bool:
    return bool(_blocks(_field(row, "message", "content"), kind))


def _blocks(content: object, kind: str) -> list[dict[str, Any]]:
    blocks = content if isinstance(content, list) else []
    return [block for block in blocks if isinstance(block, dict) and block.get("type") == kind]


def _text(content: object) -> str:
    if isinstance(content, str):
        return content
    texts = (block.get("text") for block in _blocks(content, "text"))
    return "\n\n".join(text for text in texts if isinstance(text, str))


def _rows(path: str) -> Iterator[dict[str, Any]]:
    """The main conversation's rows, latest first."""
    return (row for row in rows_backwards(path) if not row.get("isSidechain"))
