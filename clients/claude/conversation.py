"""Turns a transcript's rows into the model's replies, and the instructions that it got before."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ...core.fast_json import string, table
from .transcript import model_text
from .transcript_reader import seconds

# Each row that matters here holds one.
ROW_SIGNS = (b'"assistant"', b'"hook_', b'"instructions"', b'"compact_boundary"')
_PLAIN_OUTPUT_EVENTS = ("SessionStart", "UserPromptSubmit")  # Only there does the model get it.
_MOST_BLOCKS = 100  # of one reply, in case a gateway gives all messages the same id


class Reply(NamedTuple):
    """The text of one message to the user."""

    identity: int  # the same in the copy that a fork makes
    time: float | None
    text: str


class HookText(NamedTuple):
    """What a hook has added to the model's context."""

    text: str
    command: str = ""  # if the client recorded it


class InstructionFile(NamedTuple):
    """One such as CLAUDE.md, without its comments."""

    text: str


class Compaction:
    """The model has lost what it was given before."""


Item = Reply | HookText | InstructionFile | Compaction


def conversation(rows: Iterable[dict[str, Any]]) -> Iterator[Item]:
    """Takes the rows of one transcript, in order. Those of subagents are left out."""
    message, time = "", None
    blocks: list[str] = []
    for row in (row for row in rows if not row.get("isSidechain")):
        given = list(_given(row))
        text = model_text(row)
        name = string(table(row.get("message")).get("id")) or string(row.get("uuid"))
        is_next = text and (name != message or not name or len(blocks) == _MOST_BLOCKS)
        if blocks and (given or is_next):
            yield _reply(message, time, blocks)
            blocks = []
        yield from given
        if text and not blocks:
            message, time = name, seconds(string(row.get("timestamp")))
        if text and text not in blocks:
            if blocks and text.startswith(blocks[-1]):  # recorded again as it grew
                blocks.pop()
            blocks.append(text)
    if blocks:
        yield _reply(message, time, blocks)


def _reply(message: str, time: float | None, blocks: list[str]) -> Reply:
    text = "\n\n".join(blocks)
    return Reply(hash((message or time, text)), time, text)


def _given(row: dict[str, Any]) -> Iterator[Item]:
    if row.get("type") == "system" and row.get("subtype") == "compact_boundary":
        yield Compaction()
    attachment = table(row.get("attachment"))
    content = attachment.get("content")
    match attachment.get("type"):
        case "hook_additional_context":
            yield from (HookText(string(piece)) for piece in _listed(content))
        case "hook_success" if attachment.get("hookEvent") in _PLAIN_OUTPUT_EVENTS:
            # An answer in JSON has no content here. Only this row names its command.
            text = string(content) or string(attachment.get("stdout"))
            yield HookText(text, string(attachment.get("command")))
        case "instructions":
            files = map(table, _listed(attachment.get("files")))
            yield from (InstructionFile(string(file.get("content"))) for file in files)


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]
