"""Tracks the block quotations and list items that a line of Markdown stands in."""

from __future__ import annotations

from .searching import lazy

_DEEPEST = 32  # further markers count as text, which bounds the work for each line
_QUOTE = 0
_ALERT = -1  # GitHub's `> [!NOTE]` has the form of a quotation but holds the author's own words
_MARKER = lazy(r"( {0,3})(?:>|([-*+]|[0-9]{1,9}[.)])( +|$)(\[[ xX]\] )?|\[\^[^]\s]+\]: *|!!! \w+)")
_MARKER_STARTS = frozenset(" >-*+0123456789[!")


class Containers:
    """`open` holds, from the outside in, a list item's indent or one of the two marks above.

    Lines come with tabs expanded and without trailing space.
    """

    def __init__(self, *, has_indented_code: bool) -> None:
        self.open: list[int] = []
        self.in_quote = False
        self.in_list = False
        self._has_indented_code = has_indented_code
        self._matched = 0
        self._is_empty = False  # the innermost item has held nothing so far

    def match(self, line: str) -> tuple[int, bool]:
        """The column after the prefixes of open containers, and whether all were there."""
        column = 0
        was_empty, self._is_empty = self._is_empty, False
        for depth, width in enumerate(self.open):
            self._matched = depth
            if width <= 0:
                mark = line.find(">", column, column + 4)
                if mark < 0 or line[column:mark].strip(" "):
                    return column, False
                column = mark + (2 if line.startswith(" ", mark + 1) else 1)
            elif column >= len(line):
                if was_empty and depth == len(self.open) - 1:
                    return column, False
            elif line[column : column + width].strip(" "):
                return column, False
            else:
                column += width
        self._matched = len(self.open)
        return column, True

    def enter(self, line: str, column: int, in_paragraph: bool) -> tuple[int, bool]:
        """Open the containers that start at `column`. Returns the column after them, if any."""
        opened = False
        while line[column : column + 1] in _MARKER_STARTS and self._matched < _DEEPEST:
            marker = _MARKER.match(line, column)
            if not marker and not self._has_indented_code:
                marker = _MARKER.match(line, len(line) - len(line[column:].lstrip(" ")))
            if not marker:
                break
            bullet, end = marker[2], marker.end()
            if bullet:
                if not _starts_item(bullet, line, end, in_paragraph and not opened):
                    break
                gap = len(marker[3])
                width = marker.end(2) - column + (gap if 1 <= gap <= 4 else 1)
                end = end if gap <= 4 else column + width
                self._is_empty = not gap
            elif line[end - 1] != ">":  # a footnote or an admonition
                width = 4
            elif (
                line.startswith(("[!", " [!"), end) and (close := line.find("]", end, end + 20)) > 0
            ):
                width, end = (
                    (_ALERT, close + 1) if line[end:close].strip(" [!").isalpha() else (_QUOTE, end)
                )
            else:
                width, end = _QUOTE, end + line.startswith(" ", end)
            del self.open[self._matched :]
            self.open.append(width)
            self._matched += 1
            column, opened = end, True
        if opened:
            self.close_unmatched()
        return column, opened

    def depth(self, continued: bool) -> int:
        """How many containers this line stands in."""
        return len(self.open) if continued else self._matched

    def close_unmatched(self) -> None:
        del self.open[self._matched :]
        self.in_quote = _QUOTE in self.open
        self.in_list = bool(self.open) and self.open[-1] > 0


def _starts_item(bullet: str, line: str, end: int, in_paragraph: bool) -> bool:
    if line[end : end + 1] == bullet and bullet != "+":  # perhaps a rule, such as `* * *`
        rest = line[end:]
        if not rest.strip(bullet + " ") and rest.count(bullet) >= 2:
            return False
    return not in_paragraph or (end < len(line) and bullet[:-1] in ("", "1"))
