"""Finds the blocks that `sprag PACK export` wrote into a file."""

from __future__ import annotations

from bisect import bisect_right

_BEGIN, _END = "<!-- sprag:begin ", "<!-- sprag:end "


class ExportedBlocks:
    """A team cannot bring these into its house style, since the next export replaces them."""

    def __init__(self, source: str) -> None:
        self._edges: list[int] = []
        end = 0
        while (start := source.find(_BEGIN, end)) >= 0 and (end := source.find(_END, start)) >= 0:
            self._edges += start, end

    def __bool__(self) -> bool:
        return bool(self._edges)

    def __contains__(self, offset: int) -> bool:
        return bisect_right(self._edges, offset) % 2 == 1
