"""Turns offsets in a text into the editor's lines and columns, and back.

pygls has this too, but it also ends a line at U+2028 or a form feed, and is slow for many findings.
"""

import codecs
import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass

MARK = "\ufeff"
LINE_END = re.compile(r"\r\n?|\n")

_LINE_FEED = re.compile("\n")
# The protocol's encodings as Python's, with the bytes in one unit.
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}

Position = dict[str, int]
Range = dict[str, Position]


@dataclass(frozen=True)
class Counting:
    """How an editor counts."""

    encoding: str = "utf-16"
    breaks_at_stray_cr: bool = True  # in a text that also has line feeds


class Positions:
    """`text` comes without its byte order mark. If it `has_mark`, the editor counts that too."""

    def __init__(self, text: str, counting: Counting, *, has_mark: bool = False) -> None:
        self._text = text
        codec, self._unit = _CODECS[counting.encoding]
        self._encode = codecs.getencoder(codec)
        self._mark_width = self._width(MARK) if has_mark else 0
        is_standard = counting.breaks_at_stray_cr or "\n" not in text
        line_ends = (LINE_END if is_standard else _LINE_FEED).finditer(text)
        self._line_starts = [0, *(end.end() for end in line_ends)]
        # Counting goes on from the last place, so the findings of a long line measure it once.
        self._last = (0, 0, 0)  # its line, offset and column

    def position(self, offset: int) -> Position:
        """The offset -1 is the place before the byte order mark."""
        if offset < 0:
            return {"line": 0, "character": 0}
        line = bisect_right(self._line_starts, offset) - 1
        known, column = self._last[1:] if line == self._last[0] else (self._line_starts[line], 0)
        if offset < known:
            column -= self._width(self._text[offset:known])
        else:
            column += self._width(self._text[known:offset])
        self._last = line, offset, column
        return {"line": line, "character": column if line else column + self._mark_width}

    def range(self, start: int, end: int) -> Range:
        return {"start": self.position(start), "end": self.position(end)}

    def offset(self, line: int, character: int) -> int:
        """A position past the end of its line, or of the text, means that end."""
        if line >= len(self._line_starts):
            return len(self._text)
        start, *following = self._line_starts[line : line + 2]
        content = self._text[start : following[0] if following else None]
        end = start + len(content.removesuffix("\n").removesuffix("\r"))
        places = range(start, end)
        return start + bisect_left(places, character, key=lambda at: self.position(at)["character"])

    def _width(self, text: str) -> int:
        """A lone surrogate stands for a byte that is not UTF-8, which is one unit."""
        return len(self._encode(text, "replace")[0]) // self._unit
