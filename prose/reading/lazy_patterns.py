"""Searches that stay cheap: patterns compiled on first use, and look-aheads made only once.

The readers' patterns are possessive, so that they never backtrack. A repeated group is written
`(?>...)*+`, because Python before 3.11.5 keeps part of a failed round of `(?:...)*+`.
"""

from __future__ import annotations

from .stored_patterns import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Iterator

Span = tuple[int, int]

declared: list[str] = []  # the source of each lazy pattern, for the store


class _LazyPattern:
    def __init__(self, source: str) -> None:
        self._source = source

    def __getattr__(self, name: str) -> object:
        method = getattr(compiled(self._source), name)
        setattr(self, name, method)
        return method


def lazy(source: str) -> re.Pattern[str]:
    """Compiling a pattern costs more than running it over a usual file, so it is put off."""
    declared.append(source)
    return _LazyPattern(source)  # type: ignore[return-value]


class Lookahead:
    """Finds closing marks. Remembering each answer keeps a run of unclosed openers linear."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._known: dict[object, Span] = {}

    def find(self, wanted: str | re.Pattern[str], start: int) -> int:
        """Where `wanted` next occurs, or the length of the text if it does not."""
        since, found = self._known.get(wanted, (0, -1))
        if since <= start <= found:
            return found
        if isinstance(wanted, str):
            found = self._text.find(wanted, start)
        else:
            match = wanted.search(self._text, start)
            found = match.start() if match else -1
        if found < 0:
            found = len(self._text)
        self._known[wanted] = (start, found)
        return found


def line_end(text: str, start: int, end: int) -> int:
    found = text.find("\n", start, end)
    return end if found < 0 else found


def lines(text: str, start: int, end: int) -> Iterator[Span]:
    """The span of each line, without its line end."""
    while (stop := text.find("\n", start, end)) >= 0:
        yield start, stop
        start = stop + 1
    if start < end:
        yield start, end
