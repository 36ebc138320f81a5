"""Finds the directives by which a file opts out of the lint, wholly or for a line."""

from __future__ import annotations

import re
from bisect import bisect_right

from .kinds import COMMENT
from .rewriting import trace
from .searching import Lookahead, lazy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .draft import Draft
    from .extract import Prose
    from .rewriting import Rewrite

_EVERY_PACK = "sprag-lint"
_ORDER = (
    r"[ \t]*:[ \t]*(?:(?P<off>off|ignore-file)|ignore-next-line"
    r"(?P<rules>(?:[ \t,\[]++[a-z][a-z0-9]*+(?:-[a-z0-9]++)*+)*+)\]?)(?![-\w])"
)
_COMMENT_OPENER = r"(?:#+|//+|/\*+|;+|%+|--|\.\.|<!--|\{/\*|\{#)?"
_COMMENT_CLOSER = r"(?:\*/\}?|-->|#\})?"
_LINE_END = lazy(r"[\r\n]")
_VISIBLE = lazy(r"\S")
_QUOTATION_MARKS = tuple("`'\"‘“「")


class Directives:
    def __init__(self, marker: str, prose: Prose, draft: Draft, before: list[Rewrite]) -> None:
        """`before` are the rewrites that led from the source to the draft's text."""
        self.opted_out = False
        self._rules: dict[tuple[int, int], set[str]] = {}  # by line; "*" is every rule
        directive = rf"(?<![-\w])(?:{re.escape(marker)}|{_EVERY_PACK}){_ORDER}"
        self._next_ahead = Lookahead(prose.source)
        self._ahead = Lookahead(prose.source)
        for found in _on_own_lines(directive, draft):
            self._obey(found, trace(before, *found.span())[1])
        for found in _in_comments(directive, prose):
            self._obey(found, prose.source_span(found.start(), found.start() + 1)[1], prose)
        self._lines = sorted(self._rules)

    def suppresses(self, rule: str, offset: int) -> bool:
        index = bisect_right(self._lines, offset, key=lambda line: line[0]) - 1
        if index < 0 or offset >= self._lines[index][1]:
            return False
        return not self._rules[self._lines[index]].isdisjoint((rule, "*"))

    def _obey(self, found: re.Match[str], offset: int, prose: Prose | None = None) -> None:
        if found["off"]:
            self.opted_out = True
            return
        line = self._line_after(offset)
        names = found["rules"]
        if prose:  # lines of a comment are joined there, and the list ends with its line
            names = _within(found, prose, line[0])
        rules = set(re.findall(r"[-\w]+", names.lower()))
        self._rules.setdefault(line, set()).update(rules or {"*"})

    def _line_after(self, offset: int) -> tuple[int, int]:
        """The next line that is not blank."""
        start = self._ahead.find(_VISIBLE, self._ahead.find(_LINE_END, offset))
        return start, self._next_ahead.find(_LINE_END, start)


def _within(found: re.Match[str], prose: Prose, limit: int) -> str:
    start, end = found.span("rules")
    kept = bisect_right(range(start, end), limit - 1, key=lambda at: prose.source_span(at, at)[0])
    return prose.text[start : start + kept]


def _on_own_lines(directive: str, draft: Draft) -> Iterator[re.Match[str]]:
    line = rf"^[ \t]*+{_COMMENT_OPENER}[ \t]*+{directive}[ \t]*+{_COMMENT_CLOSER}[ \t]*+$"
    for found in re.finditer(line, draft.text, re.IGNORECASE | re.MULTILINE):
        if bisect_right(draft.code_edges, found.end() - len(found[0].lstrip())) % 2 == 0:
            yield found


def _in_comments(directive: str, prose: Prose) -> Iterator[re.Match[str]]:
    for found in re.finditer(directive, prose.text, re.IGNORECASE):
        is_quoted = prose.text.endswith(_QUOTATION_MARKS, 0, found.start())
        if prose.kind_at(found.start()) == COMMENT and not is_quoted:
            yield found
