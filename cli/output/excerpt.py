"""The source line of a finding, with carets under the match."""

import unicodedata
from bisect import bisect_right
from itertools import accumulate

from ...core.terminal_width import width
from ...prose.finding import ERROR, Finding
from . import render
from .result import Verbatim

_CELLS = 70  # with the gutter, that fits 80 columns
_CELLS_BEFORE = 24  # the least that a window keeps in front of the match
_CELLS_MARKED = 40
_MORE = "..."


class _CellTable(dict[int, int]):
    """For `str.translate`, which looks characters up much faster than a loop."""

    def __missing__(self, code: int) -> int:
        cells = self[code] = width(chr(code))
        return cells


_CELL_TABLE = _CellTable()


def split_lines(text: str) -> list[str]:
    """str.splitlines also splits at form feeds and the like, which editors do not count."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def excerpt(finding: Finding, line: str) -> list[Verbatim]:
    start = max(finding.column - 1, 0)
    end = start + _length(finding, line, start)
    # No more than this can be shown, so a long line costs no more than a short one.
    reach = _CELLS + 1
    if not unicodedata.is_normalized("NFC", line[max(start - reach, 0) : start + reach]):
        reach *= 3  # jamo to a syllable
    before = _visible(line[max(start - reach, 0) : start])
    marked = _visible(line[start : min(end, start + reach)])
    marked_cells = min(_widths(marked)[-1], _CELLS_MARKED)
    rest = _visible(line[start : start + reach])
    rest_widths = _widths(rest[: _CELLS + 1])
    room = max(_CELLS_BEFORE, _CELLS - rest_widths[min(len(rest), _CELLS)])
    backwards = before[::-1]
    backwards, indent = _cut(backwards, _widths(backwards[: room + 1]), room)
    shown = backwards[::-1] + _cut(rest, rest_widths, _CELLS - indent)[0]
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


def _widths(text: str) -> list[int]:
    """Of the first 0, 1, 2... characters."""
    return list(accumulate(text.translate(_CELL_TABLE).encode(), initial=0))


def _cut(text: str, widths: list[int], cells: int) -> tuple[str, int]:
    """As much as fits, and its width."""
    widths = widths[: cells + 2]
    if len(text) <= cells and widths[-1] <= cells:
        return text, widths[-1]
    fitting = bisect_right(widths, cells - len(_MORE)) - 1
    return text[:fitting] + _MORE, widths[fitting] + len(_MORE)
