"""Finds the comments and trailing commas in text that would be JSON without them."""

import re
from collections.abc import Iterator

from ..config.settings import splices
from ..config.settings.splices import Splice

_TOKEN = re.compile(
    r"""(?x) (?P<comment> (?://|\#)[^\r\n]*+ | /\*[\s\S]*?(?:\*/|(?P<unclosed>\Z)) )
    | "(?:[^"\\\r\n]++|\\.)*+"? | [^\s"/\#,:\[\]{}]++ | \S"""
)
_REST_OF_LINE = re.compile(r"[ \t]*+(\r\n|\r|\n|\Z)")


def blanked(text: str) -> str:
    """With spaces in their place, so that everything else keeps its offset."""
    spaces = (Splice(a, b, re.sub(r"[^\r\n]", " ", text[a:b])) for a, b in _extras(text))
    return splices.apply(text, spaces)


def stripped(text: str) -> str:
    """Without them, and without the lines that held nothing else."""
    cuts: list[Splice] = []
    for start, end in sorted(_extras(text)):
        if text[start] != ",":
            start, end = _with_margin(text, start, end, cuts[-1].end if cuts else 0)
        cuts.append(Splice(start, end))
    return splices.apply(text, cuts)


def _with_margin(text: str, start: int, end: int, floor: int) -> tuple[int, int]:
    rest = _REST_OF_LINE.match(text, end)
    if not rest:
        return start, end
    while start > floor and text[start - 1] in " \t":
        start -= 1
    is_whole_line = start == 0 or text[start - 1] in "\r\n"
    return start, rest.end() if is_whole_line else rest.start(1)


def _extras(text: str) -> Iterator[tuple[int, int]]:
    previous, comma = "[", None
    for token in _TOKEN.finditer(text):
        if token["comment"] and token["unclosed"] is None:
            yield token.span()
            continue
        if comma and token[0] in ("]", "}"):
            yield comma
        comma = token.span() if token[0] == "," and previous not in ("[", "{", ",", ":") else None
        previous = token[0]
