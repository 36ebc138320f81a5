"""Tells whether a hit touches a phrase that the project allows.

A search for each of thousands of phrases would take minutes in a long text. So all are sought in
one pass, by the method of Aho and Corasick, and only in the stretches that hold a hit.
"""

from __future__ import annotations

import unicodedata
from functools import lru_cache

_STRETCH = 256


class Allowed:
    def __init__(self, text: str, phrases: tuple[str, ...]) -> None:
        self._text = text
        self._phrases = phrases
        self._mask = bytearray(len(text))  # 1 for each character of a phrase
        self._searched: set[int] = set()
        self._finder: _Finder | None = None
        self.was_touched = False

    def __bool__(self) -> bool:
        return bool(self._phrases)

    def touches(self, start: int, end: int) -> bool:
        if not self._phrases:
            return False
        finder = self._finder = self._finder or _finder(self._phrases)
        size = max(_STRETCH, 4 * finder.longest)
        for stretch in range(start // size, end // size + 1):
            if stretch not in self._searched:
                self._searched.add(stretch)
                first = max(0, stretch * size - finder.longest)
                around = self._text[first : (stretch + 1) * size + finder.longest]
                for left, right in finder.spans(around):
                    self._mask[first + left : first + right] = b"\1" * (right - left)
        is_touched = self._mask.find(1, start, end) >= 0
        self.was_touched |= is_touched
        return is_touched


class _Finder:
    """A state is the beginning of a phrase, and state 0 the empty one."""

    def __init__(self, phrases: tuple[str, ...]) -> None:
        self._next: list[dict[str, int]] = [{}]
        self._length = [0]  # of the longest phrase that a state ends with
        for phrase in (unicodedata.normalize("NFC", phrase) for phrase in phrases):
            state = 0
            for letter in phrase:
                state = self._next[state].setdefault(letter, len(self._next))
                if state == len(self._next):
                    self._next.append({})
                    self._length.append(0)
            self._length[state] = len(phrase)
        self.longest = max(self._length)
        self._shorter = [0] * len(self._next)  # the longest other state that a state ends with
        queue = list(self._next[0].values())
        for state in queue:
            for letter, longer in self._next[state].items():
                shorter = self._shorter[longer] = self._step(self._shorter[state], letter)
                self._length[longer] = self._length[longer] or self._length[shorter]
                queue.append(longer)

    def spans(self, text: str) -> list[tuple[int, int]]:
        """What the phrases cover in `text`. Those that overlap are joined."""
        spans: list[tuple[int, int]] = []
        state = 0
        for end, letter in enumerate(text, 1):
            if length := self._length[state := self._step(state, letter)]:
                start = end - length
                while spans and spans[-1][1] >= start:
                    start = min(start, spans.pop()[0])
                spans.append((start, end))
        return spans

    def _step(self, state: int, letter: str) -> int:
        while state and letter not in self._next[state]:
            state = self._shorter[state]
        return self._next[state].get(letter, 0)


_finder = lru_cache(maxsize=4)(_Finder)
