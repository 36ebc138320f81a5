"""Finds the blocks of reStructuredText."""

from . import tables
from .block_kinds import (
    CELL,
    COLUMNS,
    COMMENT,
    HEADING,
    ITEM,
    OBJECT,
    PARAGRAPH,
    QUOTE,
    STRING,
    WRITING,
)
from .draft import Draft
from .file_names import names
from .inline import Inline, Style, code_span, emphasis, url
from .lazy_patterns import lazy, lines

_ADORNMENTS = "=-`:'\"~^_*+#<>."
_EXPLICIT = lazy(r"\.\.(?: ++(?:(?:\|[^|]++\| ++)?([-\w:]+?)::(?: ++|$)|(\[[^]]++\] *+)|(_))?|$)")
_LEAD = lazy(r"(?:[-*+•]|\(?(?:\d{1,3}|[a-zA-Z#])[.)]|:[^:`]++:|\|)(?: ++|$)")
_COLUMN = lazy(r"\S++(?> \S++)*+")
_ROLE = lazy(r":([-\w.:]{1,40}):$")
_TEXT_ROLES = frozenset({"abbr", "dfn", "emphasis", "guilabel", "strong", "sub", "sup", "term"})
_CODE_DIRECTIVES = frozenset(
    {"code", "code-block", "sourcecode", "literalinclude", "highlight", "parsed-literal", "math"}
    | {"doctest", "testcode", "testoutput", "ipython", "raw", "graphviz", "mermaid", "uml"}
)
_TARGET_DIRECTIVES = ("image", "figure", "include", "module", "function", "class", "method")
# The body of any other directive may be a list of names, as that of `toctree` is.
_PROSE_DIRECTIVES = names(
    "admonition attention attribute caution class container danger data deprecated error exception "
    "figure function hint important method note only seealso sidebar tip todo topic versionadded "
    "versionchanged warning"
)
_TITLED_DIRECTIVES = names("admonition attribute container data exception only sidebar topic")


def _backtick(inline: Inline, at: int) -> int:
    """A literal, a role such as :ref:`words <target>`, or a link such as `words <target>`_."""
    text = inline.text
    close = inline.find("`", at + 1)
    if close < 0 or close == at + 1:
        return code_span(inline, at)
    role = (
        _ROLE.search(text, max(inline.rewrite.done, at - 42), at) if text[at - 1] == ":" else None
    )
    end = close + 1 + (2 if text.startswith("__", close + 1) else text[close + 1] == "_")
    target = text.rfind(" <", at, close) if text[close - 1] == ">" else -1
    start = role.start() if role else at
    if target < 0 and end == close + 1 and not (role and role[1] in _TEXT_ROLES):
        return inline.replace(start, end, OBJECT)
    inline.replace(start, at + 1)
    return inline.replace(close if target < 0 else target, end)


def _escape(inline: Inline, at: int) -> int:
    """An escaped space lets a particle follow markup, and is no space."""
    following = inline.text[at + 1]
    if following.isalnum() or following == "\n":
        return at + 1
    return inline.replace(at, at + 2, following.strip())


def _substitution(inline: Inline, at: int) -> int:
    text = inline.text
    close = inline.find("|", at + 1)
    if close < 0 or " " in (text[at + 1], text[close - 1]) or not text[at:close].isascii():
        return at + 1
    return inline.replace(at, close + 1, OBJECT)


_STYLE = Style(
    {"`": _backtick, "*": emphasis, "\\": _escape, "|": _substitution, "://": url}, WRITING
)
_NAME_STYLE = Style(_STYLE.marks)
_CELL_STYLE = Style(_STYLE.marks, COLUMNS)


def read(draft: Draft, start: int, end: int) -> None:
    reader = _Reader(draft)
    for first, stop in lines(draft.text, start, end):
        words = draft.text[first:stop].lstrip()
        indent = len(draft.text[first : stop - len(words)].expandtabs())
        reader.line(stop - len(words), words.rstrip(), indent)


class _Reader:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.block = -1  # where the open block starts among the blocks
        self.block_indent = 0  # that of its text
        self.code_indent: int | None = None  # lines indented further are code
        self.announces_code = False
        self.in_doctest = False
        self.in_table = False
        self.scopes = [(0, PARAGRAPH, _STYLE)]  # the least indent of a body, its kind and style

    def line(self, start: int, words: str, indent: int) -> None:
        if not words:
            if self.announces_code and self.block >= 0:
                self.code_indent = self.block_indent
            self.block, self.in_doctest, self.in_table = -1, False, False
            return
        if self.code_indent is not None and indent <= self.code_indent:
            self.code_indent = None
        self.in_doctest = self.in_doctest or (self.block < 0 and words.startswith(">>>"))
        if self.code_indent is not None or self.in_doctest:
            self.draft.mark_code(start, start + len(words))
            return
        while indent < self.scopes[-1][0]:
            self.scopes.pop()
            self.block = -1
        if not (self._markup(start, words, indent) or self._table(start, words)):
            self._words(start, words, indent)

    def _markup(self, start: int, words: str, indent: int) -> bool:
        is_long = len(words) > 2 or words in ("==", "--", "~~")
        if is_long and words[0] in _ADORNMENTS and not words.strip(words[0]):
            if self.block >= 0:
                self.draft.relabel(self.block, HEADING)
            self.block = -1
            return True
        explicit = _EXPLICIT.match(words)
        if not explicit:
            return False
        directive, kind = explicit[1], PARAGRAPH if explicit[1] or explicit[2] else COMMENT
        self.block = -1
        if directive in _CODE_DIRECTIVES or explicit[3]:
            self.code_indent = indent
            return True
        name = (directive or "").rpartition(":")[2]  # without a domain, such as `py:`
        style = self.scopes[-1][2] if not name or name in _PROSE_DIRECTIVES else _NAME_STYLE
        body_kind = QUOTE if directive in ("epigraph", "pull-quote") else kind
        self.scopes.append((indent + 1, body_kind, style))
        if not (directive or "").endswith(_TARGET_DIRECTIVES):
            self._open(start + explicit.end(), start + len(words), kind, indent + 3, name)
        return True

    def _table(self, start: int, words: str) -> bool:
        if len(words) > 3 and words[0] in "+=" and not words.strip("+-= "):
            self.block, self.in_table = -1, True
        elif self.in_table and words[0] == "|":
            tables.add_row(self.draft, start, start + len(words), CELL, _CELL_STYLE)
        elif self.in_table:
            for cell in _COLUMN.finditer(self.draft.text, start, start + len(words)):
                self.draft.add(*cell.span(), CELL, _CELL_STYLE)
        return self.in_table

    def _words(self, start: int, words: str, indent: int) -> None:
        self.announces_code = words.endswith("::")
        stop = start + len(words) - self.announces_code
        if words == "::" or words.endswith(" ::"):
            stop -= 1
        if lead := _LEAD.match(words):
            kind = STRING if words[0] == ":" else ITEM
            self._open(start + lead.end(), stop, kind, indent + lead.end())
            if words[0] == ":":
                self.block_indent = indent
        elif self.block >= 0 and (indent <= self.block_indent or len(self.scopes) > 1):
            self.draft.join(start, stop)
        else:
            is_quotation = indent > self.block_indent and self.block < 0 and len(self.scopes) == 1
            if is_quotation:
                self.scopes.append((indent, QUOTE, _STYLE))
            self._open(start, stop, PARAGRAPH, indent)
        if self.announces_code and self.block < 0:
            self.code_indent = indent

    def _open(self, start: int, stop: int, kind: str, indent: int, directive: str = "") -> None:
        _, outer, style = self.scopes[-1]
        style = _NAME_STYLE if directive in _TITLED_DIRECTIVES else style
        self.draft.add(start, stop, kind if outer == PARAGRAPH else outer, style)
        self.block = self.draft.blocks.length if start < stop else -1
        self.block_indent = indent
