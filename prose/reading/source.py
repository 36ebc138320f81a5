"""Reads the comments and strings in source code, and any stray text in the code between them."""

from itertools import product

from . import comments, lexing, literals, plain, stray_text
from .block_kinds import COMMENT, STRING
from .draft import Draft, Reader
from .file_names import names
from .inline import Style
from .inline_html import HTML
from .inline_strings import ESCAPED, VERBATIM
from .languages import DATA
from .lazy_patterns import lazy, lines
from .lexing import MARKUP, SKIPPED

_HAS_KEYS = (DATA, "toml")
_HAS_DOCSTRINGS = ("python", "julia")
# In other languages a word without quotes may be text, as in a shell. In these it is a name.
_QUOTES_ALL_TEXT = names(
    "clojure common-lisp cpp csharp css dart data elixir elm erlang fsharp go groovy haskell java "
    "javascript julia kotlin lua objective-c ocaml php protobuf python racket ruby rust scala "
    "scheme solidity splus sql swift terraform toml typescript vb.net vbscript zig"
)
_STYLES = {  # by language and quote, where a backslash is no escape
    **dict.fromkeys(product(("batch", "sql", "vb.net", "vbscript"), "'\""), VERBATIM),
    **dict.fromkeys((("go", "`"), ("powershell", "'"), ("toml", "'"), (DATA, "'")), VERBATIM),
    ("powershell", '"'): Style({**VERBATIM.marks, "`": ESCAPED.marks["\\"]}),
}
_KEY_END = lazy(r"[ \t]*+[=.]|\s*+:")
_COMMENT_KEYS = ("//", "_comment", "$comment", "__comment")


def reader_for(language: str) -> Reader:
    return lambda draft, start, end: _Source(draft, language, start).read(end)


class _Source:
    def __init__(self, draft: Draft, language: str, start: int) -> None:
        self.draft = draft
        self.text = draft.text
        self.language = language
        self.single_words = language not in _QUOTES_ALL_TEXT
        self.start = start
        self.code_start = start  # of the code since the last comment or string
        self.string_end = -1  # of the last string, if the next one could continue it
        self.value_kind = STRING

    def read(self, end: int) -> None:
        runs = lexing.runs(self.draft, self.language, self.start, end)
        if runs is None:
            runs = lexing.common_runs(self.text, self.start, end)
            self.single_words = self.language not in _HAS_KEYS
            self.draft.is_guess |= self.language != DATA
        for kind, first, stop, body in literals.assemble(self.text, runs):
            if kind is SKIPPED and "\n" in self.text[first : stop - 1]:
                continue  # it may be misread code, so its text counts as stray text
            self._take(first, stop)
            if kind is COMMENT:
                comments.read(self.draft, first, stop)
            elif kind is MARKUP:
                self.draft.add(first, stop, STRING, HTML)
            elif kind is not SKIPPED:
                self._string(first, stop, *body)
        self._take(end, end)

    def _take(self, start: int, end: int) -> None:
        """Note that a span is not code, after reading stray text in the code before it."""
        if not self.text[self.code_start : start].isascii():
            stray_text.read(self.draft, self.code_start, start, self.single_words)
        self.code_start = end

    def _string(self, first: int, stop: int, start: int, end: int) -> None:
        """The span with its delimiters, and without them."""
        body, closer = self.text[start:end], self.text[end:stop]
        style = _STYLES.get((self.language, closer[:1]), ESCAPED)
        if self.language in _HAS_KEYS and _KEY_END.match(self.text, stop):
            self.value_kind = COMMENT if body in _COMMENT_KEYS else STRING
        elif len(closer) == 3 and self.language in _HAS_DOCSTRINGS and self._is_statement(first):
            comments.read_docstring(self.draft, start, end, style)
        elif "\n" in body:
            plain.read_lines(self.draft, lines(self.text, start, end), end, STRING, style)
        elif body and self._continues_string(first):
            self.draft.join(start, end, gap="")
            self.string_end = stop
        elif " " in body or not body.isascii() or "\\u" in body:  # not a mere name
            self.draft.add(start, end, self.value_kind, style)
            self.string_end = stop

    def _continues_string(self, at: int) -> bool:
        """Whether a long string was wrapped here, by `+` or by standing on the next line."""
        if self.single_words or self.language in _HAS_KEYS or self.string_end < max(at - 80, 0):
            return False
        between = self.text[self.string_end : at]
        return ("+" in between or "\n" in between) and not between.strip(" \t\n+\\")

    def _is_statement(self, at: int) -> bool:
        before = self.text[max(self.start, at - 80) : at].rstrip(" \t")
        return before[-1:] in "\n" and not before.rstrip().endswith(tuple("([,=\\"))
