"""Writes new JSON in the manner of the text around it."""

import json
import re
from dataclasses import dataclass, replace
from typing import Any

from .spans import Node

_LINE_END = re.compile(r"\r\n|\n|\r")
_INDENTED_LINE = re.compile(r"[\r\n]([ \t]+)\S")
# json.dumps writes what JSON cannot hold: bare Infinity, and surrogates that have no UTF-8 form.
_STRING_OR_INFINITY = re.compile(r'("(?:[^"\\]++|\\.)*+")|Infinity')
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Layout:
    newline: str
    colon: str
    step: str | None  # one level of indentation, or None to stay on one line
    margin: str = ""  # the indentation of the line on which the new text starts

    @property
    def comma(self) -> str:
        return ", " if self.colon.endswith(" ") else ","

    @property
    def line_break(self) -> str:
        return self.newline + self.margin

    def write(self, value: Any) -> str:
        separators = (self.comma if self.step is None else ",", self.colon)
        text = json.dumps(value, ensure_ascii=False, indent=self.step, separators=separators)
        text = _STRING_OR_INFINITY.sub(lambda match: match[1] or "1e999", text)
        text = _SURROGATE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
        return text.replace("\n", self.line_break)

    def write_children(self, values: dict[str, Any] | list[Any]) -> list[str]:
        if isinstance(values, list):
            return [self.write(value) for value in values]
        return [self.write(key) + self.colon + self.write(value) for key, value in values.items()]


def newline_of(text: str) -> str:
    match = _LINE_END.search(text)
    return match[0] if match else "\n"


def spans_lines(text: str) -> bool:
    return _LINE_END.search(text) is not None


def layout_at(text: str, root: Node, offset: int, *, on_one_line: bool) -> Layout:
    """The file's habits, for text that continues the line at `offset`."""
    layout = Layout(newline_of(text), _colon(text, root), None)
    if on_one_line:
        return layout
    line = text[max(text.rfind("\n", 0, offset), text.rfind("\r", 0, offset)) + 1 : offset]
    margin = line.removesuffix(line.lstrip(" \t"))
    return replace(layout, step=_step(text, root), margin=margin)


def _colon(text: str, root: Node) -> str:
    if not root.children:
        return ": "
    first = root.children[0]
    colon = text[first.key_end : first.start]
    return colon if colon in (":", " : ") else ": "


def _step(text: str, root: Node) -> str:
    if not root.children:
        return "  "
    match = _INDENTED_LINE.search(text, root.start, root.end)
    return match[1] if match else ""
