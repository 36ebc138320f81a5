"""Changes a text from left to right, and remembers where each character came from."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from io import StringIO


class Rewrite:
    """Call `replace` for spans in rising order, then `finish`. The rest is copied as it is."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.text = ""
        self.done = 0  # how much of the source has been dealt with
        self.length = 0  # how long the result is so far
        # Arrays and a buffer, because lists would take ten times the memory on dense markup.
        # Python appends to an unsigned array twice as fast as to a signed one.
        self._buffer = StringIO(newline="")
        self._places = array("I", [0])
        self._starts = array("I", [0])
        self._ends = array("I", [0])

    def replace(self, start: int, end: int, new: str = "") -> int:
        """Put `new` in the place of a span, and return the span's end."""
        done = self.done
        place = self.length + start - done
        self._buffer.write(self.source[done:start] + new)
        self._places.append(place)
        self._starts.append(start)
        self._ends.append(end)
        self.length = place + len(new)
        self.done = end
        return end

    def finish(self) -> Rewrite:
        self.replace(len(self.source), len(self.source))
        self.text = self._buffer.getvalue()
        self._buffer.close()
        self.source = ""  # often a copy that only this object holds
        return self

    def origin(self, offset: int) -> tuple[int, int]:
        """The span of the source that became the character at `offset`."""
        following = bisect_right(self._places, offset, 0, len(self._places) - 1)
        at = offset + self._starts[following] - self._places[following]
        if at < self._ends[following - 1]:
            return self._starts[following - 1], self._ends[following - 1]
        return at, at + 1

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        following = bisect_right(self._places, start, 0, len(self._places) - 1)
        shift = self._starts[following] - self._places[following]
        if start + shift >= self._ends[following - 1] and start < end <= self._places[following]:
            return start + shift, end + shift  # the usual case: all of it was copied
        return self.origin(start)[0], self.origin(max(start, end - 1))[1]


def trace(rewrites: list[Rewrite], start: int, end: int) -> tuple[int, int]:
    """Follow a span that is not empty back through `rewrites`, which were made in that order."""
    for rewrite in reversed(rewrites):
        start, end = rewrite.source_span(start, end)
    return start, end
