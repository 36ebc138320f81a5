"""Finds the comments and strings in source code.

The scanner knows no grammar, so it can lose its place. To lose no text when it does, it also reads
any phrase with non-ASCII letters that stands in what it takes for code.
"""

from __future__ import annotations

import re

from . import comments, plain, stray_text
from .block_kinds import COMMENT, STRING
from .inline_html import HTML
from .inline_strings import ESCAPED, VERBATIM
from .lazy_patterns import lazy, line_end, lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .draft import Draft
    from .formats import Reader
    from .inline import Style
    from .languages import Syntax

_CHARACTER = lazy(r"'(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'")
_REGEX = lazy(r"/(?>[^/\\\[\n]++|\\.|\[(?>[^]\\\n]++|\\.){0,60}+\]){1,100}+/")
_HEREDOC = lazy(r"""<<<?[-~]?(?: ?(["'])(\w+)\1| ?\\?([A-Z_][A-Z0-9_]*+)\b|([a-z]\w*+))""")
_LONE_WORD = lazy(r"(?m)^[ \t]*+(\w++)[ \t;,)]*+$")
_TEMPLATE_TEXT = lazy(r"(?s)(?>[^`\\$]++|\\.|\$(?!\{)|\$\{(?:[ -_a-z|~]*+|[^{}`'\"]*+)\})*+")
_KEY_END = lazy(r"[ \t]*+[=.]|\s*+:")
_COMMENT_KEYS = ('"//"', '"_comment"', '"$comment"', '"__comment"')
_BEFORE_REGEX = (*"(,=:[!&|?{;", "=>", "return", "case")
_DEEPEST = 100  # templates within templates


def reader_for(syntax: Syntax) -> Reader:
    def read(draft: Draft, start: int, end: int) -> None:
        _Scanner(draft, syntax, start, end).scan()

    return read


class _Scanner:
    """Each handler gets a mark and its offset, and returns the offset at which to go on."""

    def __init__(self, draft: Draft, syntax: Syntax, start: int, end: int) -> None:
        self.draft = draft
        self.text = draft.text
        self.syntax = syntax
        self.traits = syntax.traits
        self.start = start
        self.end = end
        self.code_start = start  # of the code since the last comment or string
        self.braces: list[int] = []  # how many are open in each `${` that is open
        self.unclosed: dict[str, int] = {}  # up to where each quote is known not to close
        self.heredoc = ""  # the name of one that starts on the next line
        self.last_alone: dict[str, int] | None = None  # where each word last has a line to itself
        self.value_kind = STRING
        self.string_end = -1  # of the last string, if the next one could continue it

    def scan(self) -> None:
        handlers = self._handlers()
        marks = sorted(handlers, key=len, reverse=True)
        search = re.compile("|".join(map(re.escape, marks))).search
        position = self.start
        while mark := search(self.text, position, self.end):
            position = handlers[mark[0]](mark[0], mark.start())
        self._take(self.end, self.end)

    def _handlers(self) -> dict[str, Callable[[str, int], int]]:
        syntax = self.syntax
        by_trait = {
            "chars": {"'": self._character},
            "heredocs": {"<<": self._heredoc_opener, "\n": self._heredoc_body},
            "jsx": {">": self._markup_text, "}": self._markup_text},
            "regex": {"/": self._regex},
            "templates": {"`": self._template, "{": self._brace, "}": self._brace},
            "words": {"\\": self._escaped},
        }
        handlers: dict[str, Callable[[str, int], int]] = {}
        for trait, marks in by_trait.items():
            handlers.update(marks if trait in self.traits else {})
        handlers.update(dict.fromkeys(syntax.quotes + syntax.long_quotes, self._string))
        handlers.update(dict.fromkeys(syntax.line_comments, self._line_comment))
        handlers.update(dict.fromkeys(syntax.block_comments, self._block_comment))
        return handlers

    def _take(self, start: int, end: int) -> int:
        """Note that a span is not code, after reading stray text in the code before it."""
        if not self.text[self.code_start : start].isascii():
            stray_text.read(self.draft, self.code_start, start, "words" in self.traits)
        self.code_start = end
        return end

    def _before(self, at: int) -> str:
        """The end of what precedes `at`."""
        return self.text[max(self.start, at - 80) : at]

    def _starts_line(self, at: int) -> bool:
        before = self._before(at).rstrip(" \t")
        return not before or before[-1] == "\n"

    def _line_comment(self, mark: str, at: int) -> int:
        text = self.text
        is_in_word = at > self.start and not text[at - 1].isspace()
        if is_in_word and ("words" in self.traits or text.startswith("://", at - 1)):
            return at + len(mark)
        if mark.isalpha() and text[at + len(mark) : at + len(mark) + 1].strip():  # REM, not REMOVE
            return at + len(mark)
        end = line_end(text, at, self.end)
        if at == self.start and text.startswith("#!", at):
            return self._take(at, end)
        if self._starts_line(at):
            while end < self.end:
                following = line_end(text, end + 1, self.end)
                line = text[end + 1 : following].lstrip()
                if not line.startswith(mark) or line.startswith(tuple(self.syntax.block_comments)):
                    break
                end = following
        self._take(at, end)
        comments.read_line_comments(self.draft, at, end, mark)
        return end

    def _block_comment(self, mark: str, at: int) -> int:
        closer = self.syntax.block_comments[mark]
        close = self.draft.ahead.find(closer, at + len(mark))
        if close + len(closer) > self.end:
            return at + len(mark)
        self._take(at, close + len(closer))
        comments.read_block_comment(self.draft, at + len(mark), close)
        return close + len(closer)

    def _string(self, quote: str, at: int) -> int:
        start = at + len(quote)
        if quote == "'" and "words" in self.traits and self._is_apostrophe(at):
            return start
        close = self._closing_quote(quote, start)
        if close < 0:
            return start
        end = self._take(at, close + len(quote))
        if "keys" in self.traits and _KEY_END.match(self.text, end, self.end):
            self.value_kind = COMMENT if self.text[at:end] in _COMMENT_KEYS else STRING
            return end
        style = VERBATIM if quote in self.syntax.raw else ESCAPED
        if len(quote) == 3 and "docstrings" in self.traits and self._is_statement(at):
            comments.read_docstring(self.draft, start, close, style)
        elif len(quote) == 1 and start < close and self._continues_string(at):
            self.draft.join(start, close, gap="")
            self.string_end = end
        else:
            self._add_string(start, close, style)
        return end

    def _continues_string(self, at: int) -> bool:
        """Whether a long string was wrapped here, by `+` or by standing on the next line."""
        if not 0 <= at - self.string_end < 80 or "words" in self.traits:
            return False
        between = self.text[self.string_end : at]
        return ("+" in between or "\n" in between) and not between.strip(" \t\n+\\f")

    def _is_apostrophe(self, at: int) -> bool:
        return self.text[at - 1 : at].isalpha() and self.text[at + 1 : at + 2].isalpha()

    def _is_statement(self, at: int) -> bool:
        before = self._before(at).rstrip("rRuU")
        starts_line = self._starts_line(at - len(self._before(at)) + len(before))
        return starts_line and not before.rstrip().endswith(tuple("([,=\\"))

    def _closing_quote(self, quote: str, start: int) -> int:
        if start <= self.unclosed.get(quote, -1):
            return -1
        text = self.text
        is_long = quote in self.syntax.long_quotes
        limit = self.end if is_long else min(self.draft.ahead.find("\n", start), self.end)
        has_escapes = quote not in self.syntax.raw and not (is_long and quote == "'")
        close = text.find(quote, start, limit)
        while close > 0 and text[close - 1] == "\\" and has_escapes:
            piece = text[start:close]
            if (len(piece) - len(piece.rstrip("\\"))) % 2 == 0:
                break
            start = close + 1
            close = text.find(quote, start, limit)
        if close < 0:
            self.unclosed[quote] = limit
        return close

    def _add_string(self, start: int, end: int, style: Style) -> None:
        body = self.text[start:end]
        if "\n" in body:
            plain.read_lines(self.draft, lines(self.text, start, end), end, STRING, style)
        elif " " in body or not body.isascii() or "\\u" in body:  # not a mere name
            self.draft.add(start, end, self.value_kind, style)
            self.string_end = end + 1 if "keys" not in self.traits else -1

    def _character(self, mark: str, at: int) -> int:
        literal = _CHARACTER.match(self.text, at, self.end)
        return self._take(at, literal.end()) if literal else at + 1

    def _escaped(self, mark: str, at: int) -> int:
        return at + 2

    def _regex(self, mark: str, at: int) -> int:
        if at < self.unclosed.get(mark, 0) or not self._before(at).rstrip().endswith(_BEFORE_REGEX):
            return at + 1
        if literal := _REGEX.match(self.text, at, self.end):
            return self._take(at, literal.end())
        self.unclosed[mark] = self.draft.ahead.find("\n", at)
        return at + 1

    def _template(self, mark: str, at: int) -> int:
        """Read from a backtick or a closing brace, up to the end or an expression with text."""
        found = _TEMPLATE_TEXT.match(self.text, at + 1, self.end)
        close = found.end() if found else at + 1
        self._take(at, close + 1)
        self._add_string(at + 1, close, ESCAPED)
        if self.text.startswith("${", close) and len(self.braces) < _DEEPEST:
            self.braces.append(0)
            return close + 2
        return close + 1

    def _brace(self, mark: str, at: int) -> int:
        if self.braces:
            self.braces[-1] += 1 if mark == "{" else -1
            if self.braces[-1] < 0:
                self.braces.pop()
                return self._template(mark, at)
        return at + 1 if mark == "{" else self._markup_text(mark, at)

    def _markup_text(self, mark: str, at: int) -> int:
        end = stray_text.markup_text_end(self.text, at, self.end)
        if end < 0:
            return at + 1
        self._take(at, end)
        self.draft.add(at + 1, end, STRING, HTML)
        return end

    def _heredoc_opener(self, mark: str, at: int) -> int:
        opener = _HEREDOC.match(self.text, at, self.end)
        if not opener:
            return at + 3 if self.text.startswith("<<<", at) else at + 2
        if self.last_alone is None:
            lone_words = _LONE_WORD.finditer(self.text, at, self.end)
            self.last_alone = {word[1]: word.start() for word in lone_words}
        name = opener[opener.lastindex or 0]
        if self.last_alone.get(name, -1) > at:  # or else this is a shift
            self.heredoc = name
        return opener.end()

    def _heredoc_body(self, mark: str, at: int) -> int:
        name, self.heredoc = self.heredoc, ""
        if not name:
            return at + 1
        closers = (word for word in _LONE_WORD.finditer(self.text, at, self.end) if word[1] == name)
        close = next((word.start() for word in closers), at + 1)
        self._take(at, close)
        plain.read_lines(self.draft, lines(self.text, at + 1, close), close, STRING, ESCAPED)
        return close
