"""Finds the blocks of AsciiDoc."""

from . import inline_html, tables
from .block_kinds import CELL, COMMENT, HEADING, ITEM, PARAGRAPH, QUOTE, STRING, WRITING
from .draft import Draft
from .inline import Inline, Style, code_span, emphasis, keep, url
from .lazy_patterns import lazy, lines

_LEAD = lazy(
    r"(?P<heading>(?:={1,6}|#{1,6}) +|\.(?=[^\s.]))"
    r"|(?P<item>(?:\*{1,5}|-|\.{1,5}|\d{1,3}\.|<\d+>) +(?:\[[ x*]\] )?)"
    r"|(?P<string>:[-\w!]+:(?: +|$))|(?P<comment>//+)|(?P<quote>> )"
    r"|(?P<paragraph>(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): |(?=[a-z]+::\S)|(?=[^:]++::(?: |$)))"
)
_KINDS = {kind: kind for kind in (HEADING, ITEM, STRING, COMMENT, QUOTE, PARAGRAPH)}
_CODE_STYLES = ("[source", "[listing", "[literal", "[stem", "[,")
_MACRO = lazy(r"(?:link|xref|image|include|mailto|footnote|kbd|btn|https?):[^\s\[]{0,500}+\[")
_MACRO_NAME = lazy(r"[a-z]{3,8}$")
_CROSS_REFERENCE = lazy(r"<<[^<>,\n]*+(?:, *+([^<>\n]*+))?>>")


def _macro(inline: Inline, at: int) -> int:
    """`link:target[words]` keeps its words."""
    text = inline.text
    name = _MACRO_NAME.search(text, max(inline.rewrite.done, at - 8), at)
    macro = name and _MACRO.match(text, name.start())
    if macro and (close := inline.find("]", macro.end())) >= 0:
        inline.closers[close] = close + 1
        return inline.replace(*macro.span())
    return url(inline, at) if text.startswith("://", at) else at + 1


def _cross_reference(inline: Inline, at: int) -> int:
    reference = _CROSS_REFERENCE.match(inline.text, at)
    if not reference:
        return at + 2
    if reference[1]:
        at = inline.replace(at, reference.start(1)) + len(reference[1])
    return inline.replace(at, reference.end())


_STYLE = Style(
    {
        "`": code_span,
        "*": emphasis,
        "_": emphasis,
        ":": _macro,
        "]": keep,
        "<<": _cross_reference,
        "{": inline_html.template_tag,
        "&": inline_html.entity,
    },
    WRITING,
)


def read(draft: Draft, start: int, end: int) -> None:
    reader = _Reader(draft)
    for first, stop in lines(draft.text, start, end):
        reader.line(first, draft.text[first:stop].rstrip())


class _Reader:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.open_kind: str | None = None  # of the block that the next line may continue
        self.code_until: str | None = None  # the line that ends the open code block
        self.attributes = ""  # the `[...]` line that applies to the next block
        self.delimited: dict[str, str] = {}  # the kinds of open blocks, by their delimiter

    def line(self, start: int, line: str) -> None:
        if self.code_until is not None:
            self.draft.mark_code(start, start + len(line))
            self.code_until = None if line == self.code_until else self.code_until
        elif line in ("", "+", "--", "'''", "<<<"):
            self.open_kind, self.attributes = None, ""
        elif line[0] == "[" and line[-1] == "]" and line[1:2].isascii():
            self.open_kind, self.attributes = None, line
        elif line.startswith(("|===", "```")) or (len(line) > 3 and not line.strip(line[0])):
            self._delimiter(line)
        else:
            self._words(start, line)

    def _delimiter(self, line: str) -> None:
        self.open_kind, self.attributes = None, ""
        kind = {"_": QUOTE, "/": COMMENT, "|": CELL}.get(line[0])
        if line[0] in "-.+`":
            self.code_until = "```" if line[0] == "`" else line
        elif kind and not self.delimited.pop(line[0], None):
            self.delimited[line[0]] = kind

    def _words(self, start: int, line: str) -> None:
        words = line.lstrip()
        stop = start + len(line.removesuffix(" +"))
        start += len(line) - len(words)
        lead = _LEAD.match(words)
        is_literal = not lead and len(words) < len(line) and not self.delimited
        is_listing = self.attributes.startswith(_CODE_STYLES) and not line.startswith(".")
        if self.open_kind is None and (is_literal or is_listing):
            self.draft.mark_code(start, stop)
            self.code_until, self.attributes = "", ""
        elif "|" in self.delimited:
            tables.add_row(self.draft, start, stop, CELL, _STYLE)
        elif lead:
            self._add(start + lead.end(), stop, _KINDS[lead.lastgroup or PARAGRAPH])
        elif self.open_kind in (PARAGRAPH, ITEM, QUOTE):
            self.draft.join(start, stop)
        else:
            self._add(start, stop, QUOTE if self.attributes.startswith("[quote") else PARAGRAPH)

    def _add(self, start: int, stop: int, kind: str) -> None:
        if kind is self.open_kind and kind in (COMMENT, QUOTE):
            self.draft.join(start, stop)
        elif start < stop:
            self.draft.add(start, stop, next(reversed(self.delimited.values()), kind), _STYLE)
        self.open_kind = kind if start < stop else None
