"""Removes the markup inside blocks, by handing each mark to the handler that its style names."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections.abc import Callable, Sequence

from .block_kinds import LITERAL, OBJECT, WRITING
from .lazy_patterns import Lookahead, lazy
from .rewriting import Rewrite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from re import Pattern

Handler = Callable[["Inline", int], int]

_BACKTICKS = lazy("`+")
_URL_TAIL = lazy(r"(?>[^\s<>()\[\]\"'`|\\*]++|\([^\s<>()]*+\))*+")
_WIKI_WORDS = r"(?>[^][|\n]++|\[[^][|\n]*+\])++"
_WIKI_LINK = lazy(rf"\[\[{_WIKI_WORDS}(?:\|((?>{_WIKI_WORDS}|\|)++))?\]\](?!\([!-~])")
_ORG_LINK = lazy(r"\[\[[^][\n]++\]\[([^][\n]++)\]\]")
_SCHEME_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_PUNCTUATION = ".,;:!?_~”’」』…"


class Style:
    """A handler gets the offset of its mark and returns the offset at which to go on.

    The marks are literal strings, and no two begin with the same character. `nature` is one
    of those in `block_kinds`.
    """

    def __init__(self, marks: dict[str, Handler], nature: str = LITERAL) -> None:
        self.marks = marks
        self.nature = nature
        self.handlers = {mark[0]: handler for mark, handler in marks.items()}
        literals = ("".join(c if c.isalpha() else "\\" + c for c in mark) for mark in marks)
        self.pattern = lazy("|".join(literals))


class Inline:
    """One pass over blocks that each end in a line end. Each style begins at its start."""

    def __init__(
        self, text: str, styles: list[Style], starts: Sequence[int], link_labels: set[str]
    ) -> None:
        self.text = text
        self.link_labels = link_labels
        self.rewrite = Rewrite(self.text)
        self.replace = self.rewrite.replace
        self.ahead = Lookahead(self.text)
        self.closers: dict[int, int] = {}  # the start and end of marks whose opener was dropped
        self.block_end = -1
        self._last_backticks: dict[int, int] = {}
        self._backticks_known_to = -1
        self._inset_edges = array("i")
        self.inset_kinds: list[str] = []
        ends = [*starts[1:], len(self.text)]
        for style, start, end in zip(styles, starts, ends, strict=False):
            self._scan(style, start, end)
        self.rewrite.finish()

    def _scan(self, style: Style, position: int, end: int) -> None:
        text, closers = self.text, self.closers
        search, handlers = style.pattern.search, style.handlers
        while mark := search(text, position, end):
            at = mark.start()
            if at > self.block_end:
                self.block_end = text.find("\n", at)
                closers.clear()
            if at in closers:
                position = self.replace(at, closers.pop(at))
            else:
                position = handlers[text[at]](self, at)

    def find(self, wanted: str, start: int) -> int:
        """Where `wanted` next occurs in this block, or -1."""
        found = self.ahead.find(wanted, start)
        return found if found < self.block_end else -1

    def inset(self, start: int, end: int, kind: str) -> None:
        """Give part of a block another kind, as for a comment in the middle of a paragraph."""
        if self._inset_edges and self._inset_edges[-1] > start:
            self._inset_edges[-1] = start
        self._inset_edges.extend((start, end))
        self.inset_kinds.append(kind)

    def inset_at(self, offset: int) -> str | None:
        index, inside = divmod(bisect_right(self._inset_edges, offset), 2)
        return self.inset_kinds[index] if inside else None

    def closing_backticks(self, start: int, count: int) -> int:
        """The end of this block's next run of exactly `count` backticks, or -1."""
        is_known = self._backticks_known_to == self.block_end
        if is_known and self._last_backticks.get(count, -1) < start:
            return -1
        last = {}
        for run in _BACKTICKS.finditer(self.text, start, self.block_end):
            if len(run[0]) == count:
                return run.end()
            last[len(run[0])] = run.start()
        self._last_backticks, self._backticks_known_to = last, self.block_end
        return -1


def keep(inline: Inline, at: int) -> int:
    """For a mark that means something only when its opener has put it in `closers`."""
    return at + 1


def code_span(inline: Inline, at: int) -> int:
    text = inline.text
    after = at + 1
    while text[after] == "`":
        after += 1
    end = text.find("`", after, inline.block_end) + 1
    if after - at > 1 or not end or text[end] == "`":
        end = inline.closing_backticks(after, after - at)
    return after if end < 0 else inline.replace(at, end, OBJECT)


def url(inline: Inline, at: int) -> int:
    """At `://`."""
    before = inline.text[max(inline.rewrite.done, at - 16) : at]
    start = at - len(before) + len(before.rstrip(_SCHEME_LETTERS))
    tail = _URL_TAIL.match(inline.text, at + 3) if start < at else None
    if not tail:
        return at + 3
    return inline.replace(start, at + 3 + len(_address(tail[0])), OBJECT)


def _address(tail: str) -> str:
    """Korean attaches particles to an address, but a path can be Korean too."""
    tail = tail.rstrip(_PUNCTUATION)
    end = len(tail)
    while end and not tail[end - 1].isascii():
        end -= 1
    return tail[:end] if tail[end - 1 : end].isalnum() else tail


def wiki_link(inline: Inline, at: int, pattern: Pattern[str] = _WIKI_LINK) -> int:
    """At `[[`. A page's name is left out, and a label is read."""
    link = pattern.match(inline.text, at)
    if not link:
        return at + 1
    is_embed = inline.text[at - 1] == "!" and at > inline.rewrite.done
    if is_embed or not link[1]:
        return inline.replace(at - is_embed, link.end(), OBJECT)
    inline.closers[link.end(1)] = link.end()
    return inline.replace(at, link.start(1))


def _wiki_or_org_link(inline: Inline, at: int) -> int:
    return wiki_link(inline, at, _ORG_LINK if _ORG_LINK.match(inline.text, at) else _WIKI_LINK)


def emphasis(inline: Inline, at: int) -> int:
    """Looser than CommonMark, which does not close `**"this"**` before a Korean particle."""
    text = inline.text
    sign = text[at]
    after = at + 1
    while text[after] == sign:
        after += 1
    if after - at > 3 or text[after].isspace() or (sign == "_" and text[at - 1].isalnum()):
        return after
    close = inline.find(text[at:after], after)
    if close < 0 or text[close - 1].isspace():
        # Two asterisks against a word are bold even if they pair up oddly, as in `***a** b*`.
        return inline.replace(at, after) if text.startswith("**", at) else after
    end = close + after - at
    if sign == "_" and text[end].isascii() and text[end].isalnum():
        return after
    if close in inline.closers:  # `**a *b***` closes both at once
        end = inline.closers[close] + after - at
        if text[close:end].strip(sign):
            return after
    inline.closers[close] = end
    return inline.replace(at, after)


PLAIN = Style(
    {"`": code_span, "://": url, "**": emphasis, "[[": _wiki_or_org_link, "]": keep}, WRITING
)
