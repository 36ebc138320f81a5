"""Reads a block of hooks in the forms that READMEs print."""

import json
import re
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from ..audit import json_comments
from ..audit.client_facts import EVENTS
from ..config.settings.syntax import SettingsSyntaxError, parse_object, read_value
from ..errors import SpragError

_EXAMPLE = '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "..."}]}]}}'
_NAMES_HOOKS = re.compile(rf'"(?:hooks|{"|".join(EVENTS)})"\s*:')

# A Markdown parser would miss a fence that was copied with its indentation, or stands in HTML.
_FENCE = re.compile(r"(?ms)^(`{3,}+|~{3,}+)[^\n]*+\n(?P<code>.*?)(?:^\1|\Z)")
_MOST_FENCES = 200
# Indentation, also of no-break spaces or in a quotation, and a line that only says "and so on".
_MARGIN = re.compile(r"(?m)^(?:[^\S\n]|>)*+(?:(?:\.\.\.|…),?[^\S\n]*$)?")


@dataclass(frozen=True)
class Block:
    name: str  # where it came from, for messages
    text: str  # settings in strict JSON, with every line where it was in the source
    other_keys: list[str] = field(default_factory=list)  # settings beside `hooks`


def block_from_options(event: str, matcher: str | None, command: str) -> Block:
    group: dict[str, Any] = {} if matcher is None else {"matcher": matcher}
    group["hooks"] = [{"type": "command", "command": command}]
    return Block("", json.dumps({"hooks": {event: [group]}}, ensure_ascii=False))


def read_block(source: str, name: str, event: str | None = None) -> Block:
    """`event` is for a block that names none: a handler, a group, or a list of groups."""
    code = _inside_fence(_MARGIN.sub("", source), name)
    text = json_comments.blanked(code).rstrip().rstrip(",")
    start = text.lstrip()[:1]
    if not start:
        raise SpragError(f"{name} contains no hooks.", f"Give a block such as {_EXAMPLE}.")
    if start == '"':  # members, without the braces around them
        text = f"{{{text}}}"
    items = text if start == "[" else f"[{text}]"
    value, *more = _parsed(items, name) or [None]
    if _is_group(value) or _is_handler(value):
        return _under_event(items, value, name, event)
    if more or not isinstance(value, dict) or start == "[":
        raise _not_one_block(name)
    if event:
        raise SpragError(f"{name} already names its events.", "Run the command without --event.")
    if "hooks" in value:
        return Block(name, text, [key for key in value if key != "hooks"])
    if not any(key in EVENTS or _holds_objects(inner) for key, inner in value.items()):
        raise SpragError(f"{name} contains no hooks.", f"Give a block such as {_EXAMPLE}.")
    return Block(name, f'{{"hooks":{text}}}')


def _under_event(items: str, first: Any, name: str, event: str | None) -> Block:
    if not event:
        raise SpragError(
            f"{name} does not say which event its hooks are for.",
            "Name the event with --event, for example `--event PreToolUse`.",
        )
    groups = f'[{{"hooks":{items}}}]' if _is_handler(first) else items
    return Block(name, f'{{"hooks":{{{json.dumps(event)}:{groups}}}}}')


def _is_group(value: Any) -> bool:
    return isinstance(value, dict) and _holds_objects(value.get("hooks"))


def _is_handler(value: Any) -> bool:
    return isinstance(value, dict) and "type" in value and "hooks" not in value


def _holds_objects(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _parsed(items: str, name: str) -> list[Any]:
    """`items` starts with `[`. The reader of settings explains faults, but takes only an object."""
    try:
        parse_object(f'{{"items":{items}}}', Path(name))
    except SettingsSyntaxError as error:
        raise SpragError(
            f"{name}, line {error.line}: {error.problem}.",
            "Correct that line. You do not need to remove comments, trailing commas "
            "or a code fence.",
        ) from None
    values, end = read_value(items, items.index("["))
    if end < len(items):  # A stray bracket has closed the list, and other keys follow.
        raise _not_one_block(name)
    return list(values)


def _not_one_block(name: str) -> SpragError:
    return SpragError(
        f"{name} is not one block of hooks.", f"Give a single block, such as {_EXAMPLE}."
    )


def _inside_fence(text: str, name: str) -> str:
    """All of `text` if it has no code fence."""
    fences = _fenced_code(text)
    found = fences if len(fences) == 1 else list(filter(_NAMES_HOOKS.search, fences))
    if found[1:]:
        lines = ", ".join(str(len(code) - len(code.lstrip("\n")) + 1) for code in found[:10])
        raise SpragError(
            f"{name} contains {len(found)} blocks of hooks, on lines {lines}.",
            "sprag cannot tell which one you want. Copy that block into a file, and add that file.",
        )
    return "".join(found) if fences else text


def _fenced_code(markdown: str) -> list[str]:
    """Each with empty lines in front, so that its line numbers stay."""
    return [
        "\n" * markdown.count("\n", 0, fence.start("code")) + fence["code"]
        for fence in islice(_FENCE.finditer(markdown), _MOST_FENCES)
    ]
