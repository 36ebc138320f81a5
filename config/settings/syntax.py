"""Parses strict JSON within sprag's limits, and says in plain words where and why it is not."""

import json
import re
import unicodedata
from itertools import accumulate, islice
from pathlib import Path
from typing import Any, NoReturn

from ...core import merge_conflict
from ...errors import SpragError
from ...prose.decoding import plain_lines

MAX_BYTES = 5 * 1024 * 1024
MAX_DEPTH = 100
MAX_VALUES = 100_000  # time and memory grow with these, not with the bytes
WHITESPACE = " \t\r\n"

_SHRINK = "Make it smaller, or move it to another folder."
_PROBLEMS = {
    "Expecting value": "a value is missing",
    "Expecting ',' delimiter": "a comma or a closing bracket is missing",
    "Expecting ':' delimiter": "a colon is missing",
    "Expecting property name": "a key in double quotes is missing",
    "Extra data": "text follows the closing brace",
    "Unterminated string": "a string is never closed",
    "Invalid control character": "a string contains a line break or another control character",
    "Invalid \\": "a backslash is not part of a valid escape (write \\\\ for a backslash)",
}


class SettingsSyntaxError(SpragError):
    """The client cannot read the file, and so ignores all of it."""

    def __init__(self, path: Path, text: str, offset: int, problem: str, remedy: str = "") -> None:
        self.line, self.column = position(text, offset)
        self.offset = offset
        self.problem = problem
        self._finding = f"{path}, line {self.line}, column {self.column}: {problem}."
        self.own_remedy = remedy
        super().__init__(
            f"{self._finding} Claude Code ignores the whole file.",
            remedy
            or "Correct it there. `sprag audit --fix` removes comments and trailing commas, "
            "and `sprag restore` brings back the last good snapshot.",
        )

    def for_reader(self, title: str) -> SpragError:
        """The same fault in the hook file of another agent, which the audit does not know."""
        remedy = self.own_remedy or "Correct it there."
        return SpragError(f"{self._finding} {title} ignores the whole file.", remedy)


class _ConstantError(Exception):
    """NaN or Infinity, which Python reads and the client does not."""


def _refuse_constant(name: str) -> NoReturn:
    raise _ConstantError(name)


def _read_integer(digits: str) -> int | float:
    try:
        return int(digits)
    except ValueError:
        # Python refuses to convert thousands of digits. The client rounds them, and so may we.
        return float(digits)


_QUICK = json.JSONDecoder(parse_constant=_refuse_constant)
_PATIENT = json.JSONDecoder(parse_constant=_refuse_constant, parse_int=_read_integer)


def read_value(text: str, start: int) -> tuple[Any, int]:
    """The value that starts at `start`, and where it ends."""
    try:
        return _QUICK.raw_decode(text, start)
    except ValueError:
        return _PATIENT.raw_decode(text, start)


def position(text: str, offset: int) -> tuple[int, int]:
    """Line and column, counted from 1."""
    before = plain_lines(text[:offset])
    return before.count("\n") + 1, len(before) - before.rfind("\n")


def parse_object(text: str, path: Path) -> dict[str, Any]:
    """The settings in `text`. Blank text holds none."""
    if not text.strip(WHITESPACE):
        return {}
    outline = _outline(text)
    _check_extent(outline, path)
    value = _parse(text, outline, path)
    if not isinstance(value, dict):
        start = _past_whitespace(text, 0)
        raise SettingsSyntaxError(path, text, start, "the settings are not a JSON object")
    return value


def check_size(size: int, path: Path) -> None:
    if size > MAX_BYTES:
        raise SpragError(f"{path} is too large: the limit for a settings file is 5 MB.", _SHRINK)


def _check_extent(outline: str, path: Path) -> None:
    brackets = islice(re.finditer(r"[][{}]", outline), 2 * MAX_VALUES)
    if max(accumulate(1 if b[0] in "[{" else -1 for b in brackets), default=0) > MAX_DEPTH:
        raise SpragError(
            f"{path} is nested too deep: the limit is {MAX_DEPTH} levels.",
            "Simplify or remove the deeply nested value.",
        )
    # A value follows a comma, or is the first in its brackets.
    if sum(map(outline.count, ",[{")) > MAX_VALUES:
        raise SpragError(
            f"{path} is too large: the limit for a settings file is {MAX_VALUES:,} values.", _SHRINK
        )


def _outline(text: str) -> str:
    """`text` with spaces for what is inside its strings."""
    pieces = text.replace("\\\\", "  ").replace('\\"', "  ").split('"')
    pieces[1::2] = [" " * len(string) for string in pieces[1::2]]
    return '"'.join(pieces)


def _parse(text: str, outline: str, path: Path) -> Any:
    try:
        value, end = read_value(text, _past_whitespace(text, 0))
        if (extra := _past_whitespace(text, end)) < len(text):
            raise json.JSONDecodeError("Extra data", text, extra)
    except json.JSONDecodeError as error:
        if text.startswith("<<<<<<< ", error.pos):
            problem = "a merge conflict starts here"
            remedy = f"{merge_conflict.REMEDY} Or go back to a snapshot with `sprag restore`."
            raise SettingsSyntaxError(path, text, error.pos, problem, remedy) from None
        raise SettingsSyntaxError(path, text, *explain(error)) from None
    except _ConstantError as error:
        offset = outline.find(str(error))
        raise SettingsSyntaxError(path, text, offset, f"JSON does not allow {error}") from None
    return value


def _past_whitespace(text: str, start: int) -> int:
    return len(text) - len(text[start:].lstrip(WHITESPACE))


def explain(error: json.JSONDecodeError) -> tuple[int, str]:
    before, after = error.doc[: error.pos].rstrip(WHITESPACE), error.doc[error.pos :]
    # Python points at a trailing comma since 3.13, and at the bracket after it until then.
    if "trailing comma" in error.msg:
        return error.pos, "JSON does not allow a trailing comma"
    if error.msg.startswith(("Expecting", "Extra")):
        if before.endswith(",") and after.startswith(("}", "]")):
            return len(before) - 1, "JSON does not allow a trailing comma"
        if after.startswith(("//", "/*", "#")):
            return error.pos, "JSON does not allow comments"
        if not after:
            return error.pos, "the file ends before the JSON does"
        # These come with text that was pasted from a web page or a chat, and are hard to see.
        if after[0] == "`" or not (after[0].isascii() and after[0].isprintable()):
            hint = '. Use a straight quote (")' if after[0] in "“”‘’" else ""
            return error.pos, f"JSON does not allow this character ({_name_of(after[0])}){hint}"
    known = (problem for start, problem in _PROBLEMS.items() if error.msg.startswith(start))
    return error.pos, next(known, error.msg)


def _name_of(character: str) -> str:
    return unicodedata.name(character, "").lower() or f"U+{ord(character):04X}"
