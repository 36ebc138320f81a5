"""Finds the values in line-based data: properties, INI, gettext catalogues and CSV."""

from collections.abc import Iterator

from .block_kinds import CELL, COMMENT, STRING
from .comments import read_line_comments
from .draft import Draft
from .inline import Inline, Style, keep
from .inline_strings import ESCAPED, VERBATIM
from .lazy_patterns import lazy, lines

_PROPERTY_KEY = lazy(r"\s*+(?>[^\s=:\\]++|\\.)*+\s*+[=:]?\s*+")
_SETTING_KEY = lazy(r"[^=:]*+(?:=|:(?!//))\s*+|\s*+[!-~]++\s++|\s*+")
_SECTION = lazy(r"\s*+\[[^]]*+\]\s*+$")
_QUOTED_VALUES = {
    opening: lazy(rf"{opening}(?>\\.|<[^<>\n]*+>|[^{closing}\n])*+({closing}[ \t]*+[;,]?)[ \t]*+\n")
    for opening, closing in ('""', "''", "“”")
}


def _delimiter(inline: Inline, at: int) -> int:
    """Quotation marks around a whole value delimit the author's own text, and quote nobody."""
    text = inline.text
    is_first = text[max(0, at - 200) : at].rstrip(" \t").endswith("\n")
    if not is_first or not (value := _QUOTED_VALUES[text[at]].match(text, at)):
        return at + 1
    inline.closers[value.start(1)] = value.end(1)
    return inline.replace(at, at + 1)


VALUE = Style({**ESCAPED.marks, **dict.fromkeys(_QUOTED_VALUES, _delimiter), "”": keep})


def _entries(draft: Draft, start: int, end: int, marks: str) -> Iterator[tuple[int, int, str]]:
    """Each line that is neither blank nor a comment. Comments are read on the way."""
    comment, mark = -1, ""
    for first, stop in lines(draft.text, start, end):
        line = draft.text[first:stop].rstrip()
        lead = line.lstrip()[:1]
        if comment >= 0 and lead != mark:
            read_line_comments(draft, comment, first - 1, mark)
            comment = -1
        if lead and lead in marks:
            comment, mark = (first if comment < 0 else comment), lead
        elif line:
            yield first, first + len(line), line
    if comment >= 0:
        read_line_comments(draft, comment, end, mark)


def read_properties(draft: Draft, start: int, end: int) -> None:
    continues = False
    for first, stop, line in _entries(draft, start, end, "#!"):
        if not continues:
            key = _PROPERTY_KEY.match(line)
            first += key.end() if key else 0
            draft.add(first, first, STRING, VALUE)
        continues = (len(line) - len(line.rstrip("\\"))) % 2 == 1
        draft.join(first, stop - continues)


def read_ini(draft: Draft, start: int, end: int) -> None:
    """Also `.env`, Fluent and the many `.conf` formats, in which a space can follow the key."""
    value_end = -2
    for first, stop, line in _entries(draft, start, end, "#;"):
        if _SECTION.match(line):
            continue
        if first == value_end + 1 and line[0].isspace() and "=" not in line:
            draft.join(first, stop)
        else:
            key = _SETTING_KEY.match(line)
            first += key.end() if key else 0
            _add_setting(draft, first, stop)
        value_end = draft.text.find("\n", stop)


def _add_setting(draft: Draft, start: int, end: int) -> None:
    value = draft.text[start:end]
    close = value.rfind(value[0]) if value.startswith(("'", '"')) else 0
    if not close and value.startswith(("'", '"')):
        draft.is_guess = True  # the value may go on, over lines that look like comments
    comments = [at for mark in (" # ", " ; ") if (at := value.find(mark, close)) >= 0]
    stop = min(comments, default=len(value))
    if close and not value[close + 1 : stop].strip():
        draft.add(start + 1, start + close, STRING, ESCAPED if value[0] == '"' else VERBATIM)
    else:
        draft.add(start, start + stop, STRING, VALUE)
    if comments:
        draft.add(start + stop + 3, end, COMMENT, VERBATIM)


def read_gettext(draft: Draft, start: int, end: int) -> None:
    """Reads translations. An original is their key, unless it is not in ASCII itself."""
    is_translation = has_words = False
    for first, _, line in _entries(draft, start, end, "#"):
        opening, close = line.find('"'), line.rfind('"')
        if line[: max(opening, 0)].strip():
            is_translation, has_words = line.lstrip().startswith("msgstr"), False
        if close <= opening + 1 or (line.isascii() and not (is_translation or has_words)):
            continue
        if has_words:
            draft.join(first + opening + 1, first + close, gap="")
        else:
            draft.add(first + opening + 1, first + close, STRING, ESCAPED)
        has_words = True


def _doubled_quote(inline: Inline, at: int) -> int:
    return inline.replace(at, at + 2, '"')


_FIELD_STYLE = Style({**VERBATIM.marks, '""': _doubled_quote})
_FIELDS = {
    separator: lazy(rf' *+"((?>[^"]++|"")*+)" *+(?![^{separator}\n])|([^{separator}\n]++)')
    for separator in ",\t;|"
}


def read_csv(draft: Draft, start: int, end: int) -> None:
    sample = draft.text[start : min(end, start + 4096)].split("\n")[:20]
    separator = max(_FIELDS, key=lambda mark: sum(mark in line for line in sample))
    _read_fields(draft, start, end, separator)


def read_tsv(draft: Draft, start: int, end: int) -> None:
    _read_fields(draft, start, end, "\t")


def _read_fields(draft: Draft, start: int, end: int, separator: str) -> None:
    for field in _FIELDS[separator].finditer(draft.text, start, end):
        if " " in field[0] or not field[0].isascii():
            draft.add(*field.span(field.lastindex or 0), CELL, _FIELD_STYLE)
