"""Cuts source code into comments and strings, at exact offsets and in bounded time."""

import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from time import process_time

from .block_kinds import COMMENT, STRING
from .draft import Draft
from .languages import ANY, DATA, JAVASCRIPT, TYPESCRIPT
from .lazy_patterns import lazy

Run = tuple[str, int, int]  # a kind and a span. What lies between runs is code.

DOC, FIELD, HEREDOC, MARKUP, SKIPPED = "doc", "field", "heredoc", "markup", "skipped"
_UNCUT = "uncut"  # code that a lexer leaves whole, with any comment in it

# By the start of a token type's name. The first that fits counts.
_KINDS = {
    "Comment.Preproc": _UNCUT,
    "Comment.Hashbang": SKIPPED,
    "Comment": COMMENT,
    "Literal.String.Char": SKIPPED,
    "Literal.String.Regex": SKIPPED,
    "Literal.String.Doc": DOC,
    "Literal.String.Heredoc": HEREDOC,
    "Literal.String.Interpol": FIELD,
    "Literal.String": STRING,
    "Name.Attribute": _UNCUT,
    "Name.Variable": FIELD,
    "Other.Markup": MARKUP,
}
_COMMON_MARKS = lazy(
    r"(?P<comment>(?:(?<!:)//|(?<!\S)(?:#|--|;|%)).*"
    r"|(?s:/\*.*?(?:\*/|\Z)|<!--.*?(?:-->|\Z)|\(\*\s.*?(?:\*\)|\Z)|\{-\s.*?(?:-\}|\Z)))"
    r"""|(?P<string>(?s:("{3}|'{3}).*?(?:\3|\Z))"""
    r"""|"(?>[^"\\\n]++|\\.)*+"?|(?<!\w\w)'(?>[^'\\\n]++|\\.)*+'?)"""
)
_WIDE_LETTER = lazy(r"[^\W\x00-\xff]")  # see `lexers._LETTER_TABLE`
_LONGEST = 300_000  # characters, for which a lexer needs up to a second


def runs(draft: Draft, language: str, start: int, end: int) -> Iterable[Run] | None:
    """None if the language has no lexer, or if the text is too much for it."""
    if language in (ANY, DATA) or len(draft.text) > _LONGEST:
        return None
    with suppress(TimeoutError, RecursionError), _alarm(deadline := _deadline(draft)):
        return list(_lex(language, draft.text[start:end], start, deadline))
    return None


def common_runs(text: str, start: int, end: int) -> Iterator[Run]:
    """By the marks that most languages share, in linear time."""
    for found in _COMMON_MARKS.finditer(text, start, end):
        yield COMMENT if found["comment"] else STRING, *found.span()


def _lex(language: str, source: str, start: int, deadline: float) -> Iterator[Run]:
    from .lexers import lexer_for

    lacks_jsx = language == JAVASCRIPT and "</" not in source and "/>" not in source
    lexer = lexer_for(TYPESCRIPT if lacks_jsx else language)
    code = _WIDE_LETTER.sub("é", source) + "\n"
    if hasattr(lexer, "startinline"):  # PHP, where a fragment may lack its opening tag
        lexer.startinline = "<?" not in code and "</" not in code
    done = 0
    for count, (offset, token, value) in enumerate(lexer.get_tokens_unprocessed(code)):
        if count % 256 == 0 and process_time() > deadline:
            raise TimeoutError
        # A lexer that hands a part to another one may count offsets from the start of that part.
        first = done if code.startswith(value, done) else max(offset, done)
        if value and code.startswith(value, first):
            done = first + len(value)
            if (kind := _kind(token)) is _UNCUT:
                for _, at, stop in common_runs(source, first, done) if "/" in value else ():
                    if source[at] == "/":  # the other marks are operators here
                        yield COMMENT, start + at, start + stop
            elif kind and first < len(source):
                yield kind, start + first, start + min(done, len(source))


@cache
def _kind(token: tuple[str, ...]) -> str | None:
    return next((kind for name, kind in _KINDS.items() if ".".join(token).startswith(name)), None)


@lru_cache(maxsize=1)
def _deadline(draft: Draft) -> float:
    """One for all the code in a file. Real code needs a small part of this CPU time."""
    return process_time() + 1 + len(draft.text) * 15e-6


@contextmanager
def _alarm(deadline: float) -> Iterator[None]:
    """Interrupt a pattern that backtracks without end. Only POSIX's main thread can."""

    def give_up(*_: object) -> None:
        raise TimeoutError

    if sys.platform == "win32":
        yield
        return
    try:
        previous = signal.signal(signal.SIGVTALRM, give_up)
    except ValueError:
        yield
        return
    signal.setitimer(signal.ITIMER_VIRTUAL, max(deadline - process_time(), 0.01))
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
