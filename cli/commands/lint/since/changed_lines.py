"""Tells which lines of a text are not in an earlier one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import takewhile

from .....prose.composing import composed
from ....output.excerpt import split_lines
from ..pairing import pair

Lines = dict[int, str]  # by number
_MOST_SOURCES = 20  # A line that more files hold says little about where a file came from.
_PADDING = re.compile(r"[ \t]{2,}|\t")


def lines_of(text: str) -> Lines:
    """Without empty lines, and without what a formatter or git may change on its own."""
    stripped = map(str.strip, split_lines(_PADDING.sub(" ", composed(text))))
    return {number: line for number, line in enumerate(stripped, 1) if line}


def changed_lines(earlier: list[str], lines: Lines) -> set[int]:
    """A line that has only moved is not changed. Of equal lines, the neighbours tell the old."""
    now = list(lines.values())
    head = _common_length(earlier, now)
    tail = _common_length(earlier[head:][::-1], now[head:][::-1])
    old, new = (_with_neighbours(one)[head : len(one) - tail] for one in (earlier, now))
    kept = pair(
        old,
        new,
        lambda three: [three],
        lambda three: [("above", three[:2]), ("below", three[1:])],
        lambda three: [three[1]],
    )
    numbers = list(lines)[head : len(now) - tail]
    return {number for position, number in enumerate(numbers) if position not in kept}


class DeletedTexts:
    """Where a new file may have come from. git would not look for that in an untracked one."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = [list(lines_of(text).values()) for text in texts]
        self._holders: defaultdict[str, list[int]] = defaultdict(list)
        for index, lines in enumerate(self._texts):
            for line in set(lines):
                self._holders[line].append(index)

    def take_source(self, lines: Lines) -> list[str]:
        """The lines of the file that has at least half of `lines`, by length.

        Each is given out once, so a file may be split, but a second copy of it is new.
        """
        votes: Counter[int] = Counter()
        for line in dict.fromkeys(lines.values()):
            holders = self._holders.get(line, [])
            votes.update(dict.fromkeys(holders[:_MOST_SOURCES], len(line)))
        if not votes:
            return []
        best = max(votes, key=lambda index: (votes[index], -len(self._texts[index])))
        source, wanted = self._texts[best], Counter(lines.values())
        shared = Counter(source) & wanted
        if 2 * sum(map(len, shared.elements())) < sum(map(len, wanted.elements())):
            return []
        left = Counter(source) - shared
        self._texts[best] = list(left.elements())
        for line in shared.keys() - left.keys():
            self._holders[line].remove(best)
        return source


def _common_length(one: list[str], other: list[str]) -> int:
    return len(list(takewhile(lambda two: two[0] == two[1], zip(one, other, strict=False))))


def _with_neighbours(lines: list[str]) -> list[tuple[str, str, str]]:
    return list(zip(["", *lines], lines, [*lines[1:], ""], strict=False))
