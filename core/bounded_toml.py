"""Parses TOML in time and memory that grow only with its length.

tomllib takes quadratic memory for a long dotted key, recurses for nested values, and spends
a kilobyte on each table. So the text's outline is measured first.
"""

import re
import tomllib
from typing import Any

from ..errors import SpragError
from . import merge_conflict

MAX_DEPTH = 20  # of lists and inline tables, and the parts of one key
MAX_TABLES = 100_000  # lists count too
MAX_BARE = 1000  # characters of a number, or of a key without quotes

# A string that is never closed matches as well, so that no text is scanned twice.
_TOKEN = re.compile(
    r'"""(?>[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''.*?(?:'{3,5}|\Z)"
    r'|"(?>[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+"
    r"|(?P<bare>[\w-]++)"
    r"|(?P<mark>[][{}.,=\n])",
    re.DOTALL,
)


def parse_toml(text: str, path: str) -> dict[str, Any]:
    """`text` has LF line ends. `path` names it in errors."""
    if excess := _first_excess(text):
        at, what = excess
        line = text.count("\n", 0, at) + 1
        raise SpragError(
            f"{path} is not valid TOML for sprag: line {line:,} {what}.", "Simplify that line."
        )
    try:
        return tomllib.loads(text)
    except ValueError as error:
        if start := merge_conflict.conflict_line(text):
            cause = f"{path} has a merge conflict on line {start:,}."
            raise SpragError(cause, merge_conflict.REMEDY) from None
        cause = f"{path} is not valid TOML: {str(error)[:200]}.{_quoting_hint(text)}"
        raise SpragError(cause, "Correct that line.") from None


def _quoting_hint(text: str) -> str:
    """TOML allows only ASCII outside quotes, and tomllib does not say so."""
    for token in _TOKEN.finditer(text):
        if not (token["bare"] or "").isascii():
            line = text.count("\n", 0, token.start()) + 1
            return f' In line {line:,}, put {token["bare"][:40]} between straight quotes (").'
    return ""


def _first_excess(text: str) -> tuple[int, str] | None:
    """Where `text` first passes a limit, and which."""
    depth = dots = tables = 0
    for token in _TOKEN.finditer(text):
        if mark := token["mark"]:
            dots = dots + 1 if mark == "." else 0
            depth += (mark in "[{") - (mark in "]}")
            tables += mark in "[{."
        if dots >= MAX_DEPTH:
            return token.start(), f"has a key that is too long: the limit is {MAX_DEPTH} parts"
        if depth > MAX_DEPTH:
            return token.start(), f"is nested too deep: the limit is {MAX_DEPTH} levels"
        if tables > MAX_TABLES:
            return token.start(), f"is over the limit of {MAX_TABLES:,} tables and lists"
        if len(token["bare"] or "") > MAX_BARE:
            limit = f"the limit is {MAX_BARE:,} characters"
            return token.start(), f"has a number or a key that is too long: {limit}"
    return None
