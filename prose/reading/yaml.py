"""Finds the values and comments of YAML."""

from . import comments, plain
from .block_kinds import STRING
from .draft import Draft
from .inline_strings import ESCAPED, VERBATIM
from .lazy_patterns import lazy, line_end, lines

_QUOTED = r""""(?>[^"\\]++|\\[\s\S])*+"|'(?>[^']++|'')*+'"""
_PLAIN_KEY = r"""[^\s"'#\[{|>](?>[^:#]++|:(?=\S)|(?<=\S)#)*+"""
_LEAD = lazy(
    r"(?P<dashes>[ \t]*+(?>[-?:](?:[ \t]++|$))*+)"
    rf"(?P<key>(?:{_QUOTED}|{_PLAIN_KEY})[ \t]*+:(?:[ \t]++|$))?"
    r"(?>[&!]\S*+[ \t]*+)*+"
)
_STRING = lazy(_QUOTED)
_BLOCK_HEADER = lazy(r"[|>][-+0-9]{0,2}[ \t]*+(?=#|$)")
_FLOW_TOKEN = lazy(
    rf"(?:(?P<quoted>{_QUOTED})|(?P<comment>#.*+)|(?P<open>[\[{{])|(?P<close>[]}}])"
    r"|(?P<plain>[^\s,:](?>[^][{},:#\n]++|:(?=\S)|(?<=\S)#)*+))(?P<colon>[ \t]*+:)?"
)


def read(draft: Draft, start: int, end: int) -> None:
    while start < end:
        start = _read_entry(draft, start, end) + 1


def _read_entry(draft: Draft, start: int, end: int) -> int:
    """Read the entry that starts on this line, and return where its last line ends."""
    text = draft.text
    stop = line_end(text, start, end)
    lead = _LEAD.match(text, start, stop)
    if not lead or lead.end() == stop or text[start:stop].rstrip() in ("---", "..."):
        return stop
    at = lead.end()
    # Lines indented further than the key, or else than the dash, continue the value.
    indent = len(lead["dashes"]) - (0 if lead["key"] else 1)
    if not lead["key"] and lead["dashes"].strip():
        indent = len(lead["dashes"].rstrip()) - 1
    if text[at] == "#":
        return _read_comments(draft, at, end)
    if text[at] in "|>" and (header := _BLOCK_HEADER.match(text, at, stop)):
        _read_trailing_comment(draft, header.end(), stop)
        last = _block_scalar_end(text, stop, end, indent)
        plain.read_lines(draft, lines(text, stop + 1, last), last, STRING, VERBATIM)
        return last
    if text[at] in "[{" and text[at : at + 2] != "{{" and _is_flow(text[at:stop]):
        return _read_flow(draft, at, end)
    if text[at] in "\"'" and (string := _STRING.match(text, at, end)):
        stop = line_end(text, string.end(), end)
        if text[string.end() : stop].lstrip()[:1] in ("", "#"):
            _add_quoted(draft, *string.span())
            _read_trailing_comment(draft, string.end(), stop)
            return stop
        draft.add(at, stop, STRING, VERBATIM)
        return stop
    comment = text.find(" #", at, stop)
    if comment < 0 and lead.end() > start:
        stop = _plain_scalar_end(text, stop, end, indent)
    draft.add(at, stop if comment < 0 else comment, STRING, VERBATIM)
    _read_trailing_comment(draft, stop if comment < 0 else comment, stop)
    return stop


def _is_flow(value: str) -> bool:
    """Front matter often has values such as `[Draft] A title`, which no parser would take."""
    value = value.partition(" #")[0].rstrip()
    return value.endswith(tuple("]},[{")) or not ("]" in value or "}" in value)


def _block_scalar_end(text: str, stop: int, end: int, indent: int) -> int:
    for start, following in lines(text, stop + 1, end):
        words = text[start:following].lstrip()
        if words and following - start - len(words) <= indent:
            break
        stop = following
    return stop


def _plain_scalar_end(text: str, stop: int, end: int, indent: int) -> int:
    for start, following in lines(text, stop + 1, end):
        words = text[start:following].lstrip()
        if not words or following - start - len(words) <= indent:
            break
        if words[0] == "#" or ": " in words or words[-1] == ":":
            break
        stop = following
    return stop


def _read_comments(draft: Draft, at: int, end: int) -> int:
    text = draft.text
    last = line_end(text, at, end)
    for start, stop in lines(text, last + 1, end):
        if not text[start:stop].lstrip().startswith("#"):
            break
        last = stop
    comments.read_line_comments(draft, at, last, "#")
    return last


def _read_trailing_comment(draft: Draft, start: int, stop: int) -> None:
    if start < stop:
        comments.read_line_comments(draft, start, stop, "#")


def _add_quoted(draft: Draft, start: int, end: int) -> None:
    draft.add(start + 1, end - 1, STRING, ESCAPED if draft.text[start] == '"' else VERBATIM)


def _read_flow(draft: Draft, at: int, end: int) -> int:
    depth = 0
    for token in _FLOW_TOKEN.finditer(draft.text, at, end):
        depth += bool(token["open"]) - bool(token["close"])
        if token["comment"]:
            _read_trailing_comment(draft, *token.span("comment"))
        elif token["quoted"] and not token["colon"]:
            _add_quoted(draft, *token.span())
        elif token["plain"] and not token["colon"]:
            draft.add(*token.span(), STRING, VERBATIM)
        if depth == 0:
            stop = line_end(draft.text, token.end(), end)
            _read_trailing_comment(draft, token.end(), stop)
            return stop
    return end
