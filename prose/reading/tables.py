"""Splits the rows of pipe tables into cells."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .draft import Draft
    from .inline import Style


def is_ruler(line: str) -> bool:
    """Whether this is the row of dashes under a table's header."""
    return "|" in line and "-" in line and not line.strip("-:| \t")


def precedes_ruler(text: str, line_end: int) -> bool:
    stop = text.find("\n", line_end + 1)
    line = text[line_end + 1 : stop if stop >= 0 else len(text)]
    return is_ruler(line.lstrip(" \t>#*/"))


def add_row(draft: Draft, start: int, end: int, kind: str, style: Style) -> None:
    row = draft.text[start:end]
    if is_ruler(row):
        return
    held = -1  # the start of a cell in which the last pipe was escaped or inside a code span
    ticks = 0
    for cell in row.split("|"):
        stop = start + len(cell)
        ticks += cell.count("`")
        if stop < end and (cell.endswith("\\") or (ticks % 2 and _closes(draft, stop, end))):
            held = start if held < 0 else held
        elif held >= 0:
            draft.add(held, stop, kind, style)
            held, ticks = -1, 0
        else:
            words = cell.lstrip()
            draft.add(stop - len(words), stop - len(words) + len(words.rstrip()), kind, style)
            ticks = 0
        start = stop + 1


def _closes(draft: Draft, start: int, end: int) -> bool:
    return draft.ahead.find("`", start) < end
