"""Finds the blocks of Markdown and MDX: CommonMark, with GitHub's and common extensions."""

from __future__ import annotations

from . import tables
from .block_kinds import CELL, COMMENT, HEADING, PARAGRAPH
from .inline_markdown import MARKDOWN, link_label
from .lazy_patterns import lazy, line_end
from .markdown_containers import Containers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .draft import Draft

_MAY_OPEN = frozenset(" \t>#-*+_=`~<[|$:!?0123456789")
_DEFINITION = lazy(r"""\[([^][]++)\]:\s*+(?:<[^<>]*+>|\S++)(?:\s++["'(](.*)["')])?\s*$""")
_RAW_ELEMENT = lazy(r"(?i)<(pre|script|style)(?![^\s>])")
_RAW_ELEMENT_ENDS = {name: lazy(f"(?i)</{name}>") for name in ("pre", "script", "style")}
_MODULE_LINE = lazy(r"(?:import|export)\s+[\w{*\"']")


def read(draft: Draft, start: int, end: int) -> None:
    _Reader(draft, end, is_mdx=False).read(_front_matter(draft, start, end))


def read_mdx(draft: Draft, start: int, end: int) -> None:
    _Reader(draft, end, is_mdx=True).read(_front_matter(draft, start, end))


def _front_matter(draft: Draft, start: int, end: int) -> int:
    if not draft.text.startswith(("---", "+++"), start, end):
        return start
    from . import front_matter

    return front_matter.read(draft, start, end)


class _Reader:
    def __init__(self, draft: Draft, end: int, *, is_mdx: bool) -> None:
        self.draft = draft
        self.text = draft.text
        self.end = end
        self.is_mdx = is_mdx
        self.containers = Containers(limits_indent=not is_mdx)
        self._kind = self.containers.kind
        self.paragraph = -1  # where the open paragraph starts among the blocks
        self.in_table = False
        self.fence = ""  # the marker of the open fence

    def read(self, start: int) -> None:
        text, end, containers = self.text, self.end, self.containers
        while start < end:
            stop = text.find("\n", start, end)
            if stop < 0:
                stop = end
            if start == stop and not containers.open:
                self.paragraph, self.in_table = -1, False
            elif text[start] in _MAY_OPEN or containers.open or self.fence:
                stop = self._line(start, stop)
            elif self.is_mdx and self.paragraph < 0 and _MODULE_LINE.match(text, start):
                stop = min(self.draft.ahead.find("\n\n", start), end)
            else:
                self._words(start, stop)
            start = stop + 1

    def _line(self, start: int, stop: int) -> int:
        """Read one line in full, and return where the last line that this used up ends."""
        raw = self.text[start:stop]
        line = raw.expandtabs(4).rstrip() if "\t" in raw else raw.rstrip()
        containers = self.containers
        column = containers.match(line) if containers.open else 0
        if self.fence and containers.all_continue():
            self._fenced(line[column:], start, stop)
            return stop
        self.fence = ""
        inner = containers.enter(line, column, self.paragraph >= 0)
        if inner > column:
            self.paragraph, self.in_table = -1, False
        elif self.in_table:
            self.in_table = containers.all_continue()
        words = line[inner:].lstrip(" ")
        column = len(line) - len(words)
        start += _offset(raw, column) if "\t" in raw else column
        used = self._leaf(words, column - inner, start, stop) if words else stop
        if used >= 0:
            self.paragraph, self.in_table = -1, False
        elif self._words(start, stop):
            return stop
        containers.close_others()
        return max(used, stop)

    def _leaf(self, words: str, indent: int, start: int, stop: int) -> int:
        """The end of a block other than text that starts here, or -1."""
        if indent < 4 or self.is_mdx:
            opener = _OPENERS.get(words[0])
            return opener(self, words, start, stop) if opener else -1
        if self.paragraph >= 0:
            return -1
        self.draft.mark_code(start, stop)
        return stop

    def _words(self, start: int, stop: int) -> bool:
        """Read a table row or a line of a paragraph. True if it continues one."""
        words = self.text[start:stop].rstrip()
        if "|" in words and (
            self.in_table or words[0] == "|" or tables.precedes_ruler(self.text, stop)
        ):
            self.paragraph, self.in_table = -1, True
            tables.add_row(self.draft, start, start + len(words), self._kind(CELL), MARKDOWN)
            return False
        if words.endswith("\\") and not words.endswith("\\\\"):  # a hard line break
            words = words[:-1]
        if self.paragraph >= 0:
            self.draft.join(start, start + len(words))
            return True
        if words:
            self.draft.add(start, start + len(words), self._kind(PARAGRAPH), MARKDOWN)
            self.paragraph = -1 if self.in_table else self.draft.blocks.length
        return False

    def _fenced(self, rest: str, start: int, stop: int) -> None:
        self.draft.mark_code(start, stop)
        marker = rest.lstrip(" ")
        is_closer = marker.startswith(self.fence) and not marker.strip(self.fence[0])
        if is_closer and (self.is_mdx or len(rest) - len(marker) < 4):
            self.fence = ""

    # Each opener returns the end of what it used up, or -1 if the line is ordinary text.

    def open_fence(self, words: str, start: int, stop: int) -> int:
        info = words.lstrip(words[0])
        marker = words[: len(words) - len(info)]
        if len(marker) < 3 or (words[0] == "`" and "`" in info):
            return -1
        self.fence = marker
        if self.containers.depth:
            return stop
        # Outside containers, only a line that holds the marker can end the fence.
        close = self.text.find(marker, stop, self.end)
        resume = self.end if close < 0 else self.text.rfind("\n", stop, close)
        self.draft.mark_code(stop, resume)
        return resume

    def open_heading(self, words: str, start: int, stop: int) -> int:
        level = len(words) - len(words.lstrip("#"))
        if level > 6 or words[level : level + 1].strip():
            return -1
        title = self.text[start + level : stop].rstrip()
        if title.rstrip("#").endswith((" ", "\t")):
            title = title.rstrip("#")
        self.draft.add(start + level + 1, start + level + len(title), self._kind(HEADING), MARKDOWN)
        return stop

    def open_rule(self, words: str, start: int, stop: int) -> int:
        sign = words[0]
        follows_text = self.paragraph >= 0 and self.containers.all_continue()
        if sign in "-=" and follows_text and not words.strip(sign):
            self.draft.relabel(self.paragraph, self._kind(HEADING))
            return stop
        is_rule = sign != "=" and not words.strip(sign + " ") and words.count(sign) >= 3
        return stop if is_rule else -1

    def open_html(self, words: str, start: int, stop: int) -> int:
        if words.startswith("<!--"):
            close = self.draft.ahead.find("-->", start + 4)
            if close >= self.end:
                return -1
            from .plain import read_comment

            read_comment(self.draft, start + 4, close)
            return self._after(close + 3)
        element = _RAW_ELEMENT.match(words) if words[1:2] in ("p", "s", "P", "S") else None
        if not element:
            return -1
        close = self.draft.ahead.find(_RAW_ELEMENT_ENDS[element[1].lower()], start)
        if close >= self.end:
            return -1
        self.draft.mark_code(start, close)
        return self._after(close + len(element[1]) + 3)

    def open_formula(self, words: str, start: int, stop: int) -> int:
        if not words.startswith("$$") or "$$" in words[2:]:
            return -1
        close = self.draft.ahead.find("$$", stop)
        if close >= min(self.end, self.draft.ahead.find("\n\n", stop)):
            return -1
        return self._after(close + 2)

    def open_definition(self, words: str, start: int, stop: int) -> int:
        if self.paragraph >= 0 or "]:" not in words:
            return -1
        definition = _DEFINITION.match(self.text, start, stop)
        if not definition:
            return -1
        self.draft.link_labels.add(link_label(definition[1]))
        if definition[2] and definition[1] in ("//", "comment", "_"):
            self.draft.add(*definition.span(2), COMMENT, MARKDOWN)
        return stop

    def open_admonition(self, words: str, start: int, stop: int) -> int:
        if not words.startswith(":::"):
            return -1
        title = self.text[start:stop].lstrip(": ").lstrip("abcdefghijklmnopqrstuvwxyz")
        self.draft.add(stop - len(title), stop, self._kind(HEADING), MARKDOWN)
        return stop

    def _after(self, start: int) -> int:
        """Read what follows a comment or an element on its last line."""
        stop = line_end(self.text, start, self.end)
        self.draft.add(start, stop, self._kind(PARAGRAPH), MARKDOWN)
        return max(start, stop)


_OPENERS: dict[str, Callable[[_Reader, str, int, int], int]] = {
    **dict.fromkeys("`~", _Reader.open_fence),
    **dict.fromkeys("-=*_", _Reader.open_rule),
    "#": _Reader.open_heading,
    "<": _Reader.open_html,
    "$": _Reader.open_formula,
    "[": _Reader.open_definition,
    ":": _Reader.open_admonition,
}


def _offset(raw: str, column: int) -> int:
    """Which character of a line with tabs stands at `column`."""
    reached = 0
    for offset, character in enumerate(raw):
        if reached >= column:
            return offset
        reached += 4 - reached % 4 if character == "\t" else 1
    return len(raw)
