"""Puts a lexer's many small tokens together as whole comments and string literals."""

from collections.abc import Iterable, Iterator
from re import Match

from .block_kinds import COMMENT, STRING
from .lazy_patterns import Span, lazy
from .lexing import DOC, FIELD, HEREDOC, Run

Literal = tuple[str, int, int, Span]  # a run, and the span within a string's delimiters

_OPENER = lazy(
    r"""\w{0,2}R"(?P<raw>[^\s(]{0,16})\(|<<<?[-~]? ?["']?(?P<heredoc>\w++).*+"""
    r"""|[\w@$~]{0,3}?(?P<quote>#*+(?:"{3,}+|'{3}|''(?=\n)|["'`])|\[=*+\[)"""
    r"""|(?:%[a-zA-Z]?|q[qw]?|~[a-zA-Z])(?P<bracket>[^\w\s])"""
)
_MIRROR = str.maketrans("([{<", ")]}>")
_INTERPOLATION_STARTS = tuple("$#{}%@\\")


def assemble(text: str, runs: Iterable[Run]) -> Iterator[Literal]:
    """An interpolation stays inside its string, unless it holds text of its own."""
    closers: list[str] = []  # of the strings that an interpolation has interrupted
    held: Literal | None = None  # the last of these, if nothing has been yielded since
    field_end = -1  # of the last interpolation
    for kind, first, stop in _merged(text, runs):
        if kind is FIELD:
            field_end = stop
            continue
        start, end, is_open = first, stop, False
        if kind is STRING:
            opener = _OPENER.match(text, first, stop)
            before = text[first - 1]
            if closers and (not opener or before in "})" or (first == field_end and before != "{")):
                closer = closers.pop()
                if held and _is_one_object(text[held[2] : first]):
                    first, start, held = held[1], held[3][0], None
            elif opener:
                start, closer = opener.end(), _closer(opener)
            elif first == field_end or "\n" in text[first : stop - 1]:  # its start was missed
                closer = '"'
            else:  # a symbol, or an escape outside quotes
                continue
            end = _body_end(text, start, stop, closer)
            if is_open := end == stop and text.startswith(_INTERPOLATION_STARTS, stop):
                closers.append(closer)
        if held and not is_open and stop - held[2] < 200 and text[held[2] : stop].isascii():
            continue
        if held:
            yield held
        literal = kind, first, stop, (start, end)
        held = literal if is_open else None
        if not is_open:
            yield literal
    if held:
        yield held


def _is_one_object(interpolation: str) -> bool:
    """Whether the inline pass will see that it holds no text."""
    return interpolation.isascii() or not any(quote in interpolation for quote in "\"'`")


def _merged(text: str, runs: Iterable[Run]) -> Iterator[Run]:
    """Joins the tokens of one string, and comments that have only white space between them."""
    kind, start, end = FIELD, -1, -1
    for found, first, stop in runs:
        if found is DOC:
            is_string = _OPENER.match(text, first) and (kind, end) != (COMMENT, first)
            found = STRING if is_string else COMMENT
        elif found is HEREDOC and (text[first - 1] != "\n" or (kind, end) == (STRING, first)):
            found = STRING  # this lexer's heredocs include their delimiters
        if found is not kind or (end < first and (kind is not COMMENT or text[end:first].strip())):
            yield kind, start, end
            kind, start = found, first
        end = stop
    yield kind, start, end


def _closer(opener: Match[str]) -> str:
    if opener["raw"] is not None:
        return f'){opener["raw"]}"'
    return opener["heredoc"] or (opener["quote"] or opener["bracket"])[::-1].translate(_MIRROR)


def _body_end(text: str, start: int, stop: int, closer: str) -> int:
    """Where the closer begins. Without one, `stop`."""
    close = text.rfind(closer, max(start, stop - len(closer) - 1), stop)
    is_escaped = text.endswith("\\", 0, close) and text.startswith(_INTERPOLATION_STARTS, stop)
    return stop if close < 0 or is_escaped else close
