"""Splits the rows of pipe tables into cells."""

from .draft import Draft
from .inline import Style
from .lazy_patterns import lazy

# A pipe does not end the cell after a backslash, in a code span or in a wiki link.
_WIKI_LINK = r"\[\[(?>[^][]++|\[[^][]*+\])*+\]\]"
_CELL = lazy(rf"(?=[^ |])(?> *+(?:[^ |`\\[]++|\\.?|`++(?>[^`]*+`++)?|{_WIKI_LINK}|[^|]))++")


def is_ruler(line: str) -> bool:
    """Whether this is the row of dashes under a table's header."""
    return "|" in line and "-" in line and not line.strip("-:| \t")


def precedes_ruler(text: str, line_end: int) -> bool:
    stop = text.find("\n", line_end + 1)
    line = text[line_end + 1 : stop if stop >= 0 else len(text)]
    return is_ruler(line.lstrip(" \t>#*/"))


def add_row(draft: Draft, start: int, end: int, kind: str, style: Style) -> None:
    if not is_ruler(draft.text[start:end]):
        for cell in _CELL.finditer(draft.text, start, end):
            draft.add(cell.start(), cell.end(), kind, style)
