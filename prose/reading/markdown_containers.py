"""Tracks the block quotations and list items that a line of Markdown stands in."""

from __future__ import annotations

from .block_kinds import ITEM, PARAGRAPH, QUOTE
from .lazy_patterns import lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re

_DEEPEST = 32  # further markers count as text, which bounds the work for each line
_QUOTE = 0
_ALERT = -1  # GitHub's `> [!NOTE]` has the form of a quotation but holds the author's own words
_MARKER = lazy(r"( *+)(?:>|([-*+]|[0-9]{1,9}[.)])( +|$)(\[[ xX]\] )?|\[\^[^]\s]+\]: *|!!! \w+)")
_ALERT_LABEL = lazy(r"\[![A-Za-z]+\]")
_MARKER_STARTS = frozenset(" >-*+0123456789[!")


class Containers:
    """`open` holds, from the outside in, a list item's indent or one of the two marks above.

    The current line stands in the first `depth` of them. The others stay open only if the line
    continues a paragraph. Lines come with tabs expanded and without trailing space.
    """

    def __init__(self, *, limits_indent: bool) -> None:
        self.open: list[int] = []
        self.depth = 0
        self._limits_indent = limits_indent
        self._is_empty = False  # the innermost item has held nothing so far

    def all_continue(self) -> bool:
        return self.depth == len(self.open)

    def close_others(self) -> None:
        del self.open[self.depth :]

    def kind(self, outside: str) -> str:
        """What the containers make of a block that would be of the kind `outside`."""
        if not self.depth:
            return outside
        if _QUOTE in self.open[: self.depth]:
            return QUOTE
        return ITEM if outside is PARAGRAPH and self.open[self.depth - 1] > 0 else outside

    def match(self, line: str) -> int:
        """The column after the prefixes of the open containers that this line continues."""
        column = depth = 0
        for width in self.open:
            if width <= 0:
                mark = line.find(">", column, column + 4)
                if mark < 0 or line[column:mark].strip(" "):
                    break
                column = mark + (2 if line.startswith(" ", mark + 1) else 1)
            elif column >= len(line):
                if self._is_empty and depth == len(self.open) - 1:
                    break
            elif line[column : column + width].strip(" "):
                break
            else:
                column += width
            depth += 1
        self.depth, self._is_empty = depth, False
        return column

    def enter(self, line: str, column: int, in_paragraph: bool) -> int:
        """Open the containers that start at `column`, and return the column after them."""
        in_paragraph = in_paragraph and self.all_continue()
        while line[column : column + 1] in _MARKER_STARTS and self.depth < _DEEPEST:
            marker = _MARKER.match(line, column)
            if not marker or (self._limits_indent and len(marker[1]) > 3):
                break
            if marker[2] and not _starts_item(marker[2], line, marker.end(), in_paragraph):
                break
            width, column = _measure(marker, line)
            self._is_empty = marker[3] == ""
            self.open[self.depth :] = [width]
            self.depth += 1
            in_paragraph = False
        return column


def _measure(marker: re.Match[str], line: str) -> tuple[int, int]:
    """What to note in `open` for a marker, and the column at which its content starts."""
    end = marker.end()
    if marker[2]:
        gap = len(marker[3])
        content = marker.end(2) + (gap if 1 <= gap <= 4 else 1)
        return content - marker.start(), (end if gap <= 4 else content)
    if line[end - 1] != ">":  # a footnote or an admonition
        return 4, end
    end += line.startswith(" ", end)
    if line.startswith("[!", end) and (label := _ALERT_LABEL.match(line, end)):
        return _ALERT, label.end()
    return _QUOTE, end


def _starts_item(bullet: str, line: str, end: int, in_paragraph: bool) -> bool:
    if line[end : end + 1] == bullet and bullet != "+":  # perhaps a rule, such as `* * *`
        rest = line[end:]
        if not rest.strip(bullet + " ") and rest.count(bullet) >= 2:
            return False
    return not in_paragraph or (end < len(line) and bullet[:-1] in ("", "1"))
