"""Reads comments and docstrings, without their margins and the code that they show."""

from collections.abc import Iterable, Iterator

from . import inline_html, plain
from .block_kinds import COMMENT, OBJECT, WRITING
from .draft import Draft
from .inline import PLAIN, Inline, Style
from .lazy_patterns import Span, lazy, line_end, lines

_OPENER = lazy(
    r"(?P<block>/\*|<!--|\(\*|\{-|<#|#[=|](?![=|])|(?:--|#)\[={0,9}\[|=begin|=pod|=head1)"
    r"|//|--|::|(?i:rem\b)|[^\w\s]|(?=\w)"
)
_CLOSERS = {"/*": "*/", "<!--": "-->", "(*": "*)", "{-": "-}", "<#": "#>", "#=": "=#", "#|": "|#"}
_CLOSERS["=begin"] = "=end"
_DOC_TAG = lazy(r"\{@(?>[^{}\n]++|\{[^{}\n]*+\}){0,20}+\}")
_EXAMPLE_ENDS = {"<pre": "</pre>", "<code>": "</code>", "@code": "@endcode", "\\code": "\\endcode"}
_EXAMPLE_STARTS = ("@example", ">>>", ".. code", *_EXAMPLE_ENDS)
_DECORATION = "-=*#/─━═ \t"


def _doc_tag(inline: Inline, at: int) -> int:
    tag = _DOC_TAG.match(inline.text, at)
    return inline.replace(at, tag.end(), OBJECT) if tag else at + 2


_STYLE = Style({**PLAIN.marks, "{@": _doc_tag, "<": inline_html.tag}, WRITING)


def read(draft: Draft, start: int, end: int) -> None:
    """Read a stretch of comments, with their marks, in any language."""
    text = draft.text
    while found := _OPENER.search(text, start, end):
        mark = found[0]
        if found["block"]:
            closer = _CLOSERS.get(mark) or ("=cut" if mark[0] == "=" else f"]{mark.strip('-#[')}]")
            if (close := draft.ahead.find(closer, found.end())) < end:
                _read(draft, _without_margin(text, found.end(), close, "*"), close)
                start = close + len(closer)
                continue
        start = line_end(text, found.end(), end)
        before = text[max(found.start() - 80, 0) : found.start()].rstrip(" \t")
        while before[-1:] in "\n" and start < end:  # only a comment on its own line goes on
            stop = line_end(text, start + 1, end)
            following = _OPENER.search(text, start + 1, stop)
            if not following or following[0] != mark:
                break
            start = stop
        read_line_comments(draft, found.start(), start, mark or "*")


def read_line_comments(draft: Draft, start: int, end: int, mark: str) -> None:
    """Read lines that each begin with `mark`. The first begins at `start`."""
    _read(draft, _without_margin(draft.text, start, end, mark), end)


def read_docstring(draft: Draft, start: int, end: int, style: Style) -> None:
    spans = _without_examples(draft, lines(draft.text, start, end), end)
    plain.read_lines(draft, spans, end, COMMENT, style)


def _read(draft: Draft, spans: Iterable[Span], end: int) -> None:
    plain.read_lines(draft, _without_examples(draft, spans, end), end, COMMENT, _STYLE)


def _without_margin(text: str, start: int, end: int, mark: str) -> Iterator[Span]:
    for first, stop in lines(text, start, end):
        words = text[first:stop].lstrip()
        if words.startswith(mark) and not (
            mark == "*" and words[1:2] == "*" and words[2:3].isalnum()
        ):
            words = words[len(mark) :].lstrip(mark[-1] + "!")
            first = stop - len(words)
        title = words.strip(_DECORATION)
        if title and words.lstrip()[:2] in ("──", "━━", "══", "--", "=="):  # `── Title ──`
            first = stop - len(words.lstrip(_DECORATION))
            yield first, first
            yield first, first + len(title)
            first = stop
        yield first, stop


def _without_examples(draft: Draft, spans: Iterable[Span], end: int) -> Iterator[Span]:
    """Blank out doctests, literal blocks and the examples of JSDoc, Javadoc and Doxygen."""
    text = draft.text
    example = ""  # how the open example began
    depth = 0
    for start, stop in spans:
        line = text[start:stop]
        words = line.strip()
        indent = len(line) - len(line.lstrip())
        if example and _has_ended(example, words, indent <= depth):
            example = ""
        if not example and words.startswith(_EXAMPLE_STARTS):
            example, depth = _example_opened(draft, words, stop, end), indent
        if example:
            draft.mark_code(start, stop)
            if example in _EXAMPLE_ENDS and _EXAMPLE_ENDS[example] in words:
                example = ""
            yield stop, stop
        else:
            if words.endswith("::") and not words.startswith(".."):
                example, depth = "::", indent
            yield start, stop


def _example_opened(draft: Draft, words: str, stop: int, end: int) -> str:
    opener = next(opener for opener in _EXAMPLE_STARTS if words.startswith(opener))
    closer = _EXAMPLE_ENDS.get(opener)
    return "" if closer and (closer in words or draft.ahead.find(closer, stop) >= end) else opener


def _has_ended(example: str, words: str, is_dedented: bool) -> bool:
    if example == "@example":
        return words.startswith("@")
    if example == ">>>":
        return not words
    return example not in _EXAMPLE_ENDS and bool(words) and is_dedented
