"""What came back from a hook, and how the client reads it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ...core.fast_json import table
from .event_facts import ANSWER_SHAPES, EventFacts, Shapes
from .payload_file import refuse_constant

MOST_BYTES = 8 * 1024 * 1024  # of each stream; the client keeps about as much
_TYPES = {"boolean": bool, "string": str, "object": dict, "array": list, "any": object}


@dataclass(frozen=True)
class Answer:
    exit_code: int | None = None  # negative after a signal
    stdout: str = ""
    stderr: str = ""
    duration_ms: int = 0
    timed_out: bool = False
    error: str = ""  # why it could not be started or reached
    http_status: int | None = None
    is_cut: bool = False  # there was more output than MOST_BYTES
    has_left_child: bool = False  # something still held the output open


@dataclass
class Output:
    """Standard output is plain text, or valid JSON, or it has a fault."""

    text: str = ""
    fields: dict[str, Any] | None = None
    fault: str = ""
    ignored_keys: list[str] = field(default_factory=list)

    @property
    def specific(self) -> dict[str, Any]:
        return table(table(self.fields).get("hookSpecificOutput"))

    @property
    def message(self) -> str:
        """For the user."""
        return str(table(self.fields).get("systemMessage", ""))


def read_output(stdout: str, facts: EventFacts) -> Output:
    text = trimmed(stdout)
    if not (text.startswith("{") and text.endswith("}")):
        return Output(text)
    try:
        fields = json.loads(text, parse_constant=refuse_constant)
    except (ValueError, RecursionError) as error:
        return Output(fault=f"The output looks like JSON, but is not valid: {error}.")
    if fault := next(_faults(fields, facts), ""):
        return Output(fault=f"Claude Code rejects the JSON: {fault}.")
    output = Output(fields=fields)
    output.ignored_keys = [key for key in fields if key not in ANSWER_SHAPES]
    known = {"hookEventName", *(facts.specific or ())}
    output.ignored_keys += [key for key in output.specific if key not in known]
    return output


def trimmed(text: str) -> str:
    """JavaScript takes a byte order mark for a space."""
    return text.strip().strip("\ufeff").strip()


def _faults(fields: dict[str, Any], facts: EventFacts) -> Iterator[str]:
    yield from _wrong_values(fields, ANSWER_SHAPES)
    if (specific := fields.get("hookSpecificOutput")) is None:
        return
    if facts.specific is None:
        yield f"{facts.name} takes no `hookSpecificOutput`"
        return
    if "hookEventName" not in specific:
        yield f'`hookSpecificOutput` must contain `"hookEventName": "{facts.name}"`'
    yield from _wrong_values(specific, {"hookEventName": [facts.name], **facts.specific})
    if facts.blocks_by_behavior:
        behavior = table(specific.get("decision")).get("behavior")
        yield from _wrong_values({"behavior": behavior}, {"behavior": ["allow", "deny"]})


def _wrong_values(fields: dict[str, Any], shapes: Shapes) -> Iterator[str]:
    for key, shape in shapes.items():
        if key not in fields:
            continue
        if isinstance(shape, list):
            is_right, wanted = fields[key] in shape, " or ".join(map(json.dumps, shape))
        else:
            is_right, wanted = isinstance(fields[key], _TYPES[shape]), f"a JSON {shape}"
        if not is_right:
            yield f"`{key}` must be {wanted}, not {_described(fields[key])}"


def _described(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 40 else "the value that it has"
