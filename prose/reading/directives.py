"""Finds the directives by which a file opts out of the lint, wholly or for one line."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator

from .block_kinds import COMMENT
from .draft import Draft
from .lazy_patterns import Lookahead, Span, lazy, line_end
from .rewriting import Rewrite, trace

_EVERY_RULE = "*"
_ORDER = r"[ \t]*+:[ \t]*+(?:(?P<off>off|ignore-file)|ignore-next-line)(?![-\w])"
_RULE_LIST = r"(?>[ \t,:=\[(]++[a-z][a-z0-9]*+(?>-[a-z0-9]++)*+){0,50}+[])]?"
_RULES = lazy(f"(?i){_RULE_LIST}")
_COMMENT_OPENER = r"(?:#++|//++|/\*++|;++|%++|--|\.\.|<!--|\{/\*|\{#)?"
_COMMENT_CLOSER = r"(?:\*/\}?|-->|#\})?"
_QUOTATION_MARKS = tuple("`'\"‘“「")
_WORD = lazy(r"\w")


class Directives:
    """`before` are the rewrites that lead from the source to the draft, `after` from it on."""

    def __init__(
        self,
        markers: tuple[str, ...],
        kind_at: Callable[[int], str],
        draft: Draft,
        before: list[Rewrite],
        after: list[Rewrite],
    ) -> None:
        self._rules: dict[Span, set[str]] = {}  # by the span of a line in the source
        directive = rf"(?<![-\w])(?:{'|'.join(map(re.escape, markers))}){_ORDER}"
        orders = dict(_on_own_lines(directive, draft))
        for end, is_off in _in_comments(directive, after[-1].text, kind_at):
            orders[trace(after, end - 1, end)[1]] = is_off
        self.opted_out = any(orders.values())
        self.next_line_orders = list(orders.values()).count(False)
        if not self.opted_out:
            for line, rules in _suppressions(draft.text, sorted(orders)):
                self._rules.setdefault(trace(before, *line), set()).update(rules)
        self._lines = sorted(self._rules)

    def suppresses(self, rule: str, offset: int) -> bool:
        index = bisect_right(self._lines, offset, key=lambda line: line[0]) - 1
        if index < 0 or offset >= self._lines[index][1]:
            return False
        return not self._rules[self._lines[index]].isdisjoint((rule, _EVERY_RULE))


def _on_own_lines(directive: str, draft: Draft) -> Iterator[tuple[int, bool]]:
    """Where each directive ends in the draft's text, and whether it opts the file out."""
    line = rf"^[ \t]*+{_COMMENT_OPENER}[ \t]*+(?P<directive>{directive})(?(off)|{_RULE_LIST})"
    line += rf"[ \t]*+{_COMMENT_CLOSER}[ \t]*+$"
    for found in re.finditer(line, draft.text, re.IGNORECASE | re.MULTILINE):
        if bisect_right(draft.code_edges, found.start("directive")) % 2 == 0:
            yield found.end("directive"), bool(found["off"])


def _in_comments(
    directive: str, prose: str, kind_at: Callable[[int], str]
) -> Iterator[tuple[int, bool]]:
    """The same, with offsets in the prose."""
    for found in re.finditer(directive, prose, re.IGNORECASE):
        is_quoted = prose.endswith(_QUOTATION_MARKS, 0, found.start())
        if kind_at(found.start()) == COMMENT and not is_quoted:
            yield found.end(), bool(found["off"])


def _suppressions(text: str, ends: list[int]) -> Iterator[tuple[Span, set[str]]]:
    """For each directive, the next line with a word on it, and the rules named."""
    ahead = Lookahead(text)
    line = (0, 0)
    for end in ends:
        if end >= line[0]:
            word = ahead.find(_WORD, ahead.find("\n", end))
            if word == len(text):
                return
            line = text.rfind("\n", 0, word) + 1, line_end(text, word, len(text))
        listed = _RULES.match(text, end)
        rules = re.findall(r"[-\w]+", listed[0].lower()) if listed else []
        yield line, set(rules or [_EVERY_RULE])
