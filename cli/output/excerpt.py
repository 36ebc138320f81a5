"""The source line of a finding, with carets under the match."""

import re
import unicodedata
from bisect import bisect_right
from functools import cache
from itertools import accumulate

from ...core.terminal_width import width
from ...prose.finding import ERROR, Finding
from . import render
from .result import Verbatim

_CELLS = 70  # with the gutter, that fits 80 columns
_CELLS_BEFORE = 24  # the least that a window keeps in front of the match
_CELLS_MARKED = 40
_MORE = "..."
_cells = cache(width)  # of one character


def split_lines(text: str) -> list[str]:
    """str.splitlines also splits at form feeds and the like, which editors do not count."""
    return re.split(r"\r\n|\r|\n", text)


def excerpt(finding: Finding, line: str) -> list[Verbatim]:
    start = max(finding.column - 1, 0)
    end = start + _length(finding, line, start)
    # No more than this can be shown, so a long line costs no more than a short one.
    reach = _CELLS + 1
    if not unicodedata.is_normalized("NFC", line[max(start - reach, 0) : start + reach]):
        reach *= 3  # jamo to a syllable
    before = _visible(line[max(start - reach, 0) : start])
    marked = _visible(line[start : min(end, start + reach)])
    marked_cells = min(sum(map(_cells, marked)), _CELLS_MARKED)
    rest = _visible(line[start : start + reach])
    room = max(_CELLS_BEFORE, _CELLS - sum(map(_cells, rest[:_CELLS])))
    backwards, indent = _cut(before[::-1], room)
    shown = backwards[::-1] + _cut(rest, _CELLS - indent)[0]
    gutter = " " * len(str(finding.line))
    carets = " " * indent + "^" * max(marked_cells, 1)
    return [
        Verbatim(f"{gutter} |", "quiet"),
        Verbatim(f"{finding.line} | {shown}".rstrip()),
        Verbatim(f"{gutter} | {carets}", "error" if finding.level == ERROR else "warning"),
    ]


def _length(finding: Finding, line: str, start: int) -> int:
    if finding.end > finding.start:
        return finding.end - finding.start
    return len(finding.match) if line.startswith(finding.match, start) else 1


def _visible(text: str) -> str:
    """Composed, because terminals disagree on the width of separate jamo."""
    text = unicodedata.normalize("NFC", text)
    is_harmless = text.isprintable() and "##" not in text
    return text if is_harmless else render.printable(text).replace("\t", "    ")


def _cut(text: str, cells: int) -> tuple[str, int]:
    """As much as fits, and its width."""
    widths = list(accumulate(map(_cells, text[: cells + 1]), initial=0))
    if len(text) <= cells and widths[-1] <= cells:
        return text, widths[-1]
    fitting = bisect_right(widths, cells - len(_MORE)) - 1
    return text[:fitting] + _MORE, widths[fitting] + len(_MORE)
