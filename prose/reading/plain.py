"""Finds the blocks of plain text, which is also what comments and long strings hold."""

from collections.abc import Iterable

from . import tables
from .block_kinds import CELL, COMMENT, HEADING, ITEM, PARAGRAPH, QUOTE
from .draft import Draft
from .inline import PLAIN, Style
from .lazy_patterns import Span, lazy, lines

_LEAD = lazy(
    r"(?P<quote>>[> ]*+)|(?P<heading>#{1,6} +)"
    r"|(?P<item>(?:[-*+]|\(?(?:\d{1,3}(?:\.\d{1,3})*|[a-z])[.)]) +(?:\[[ xX]\] )?)"
    r"|(?P<label>(?=[^\s:]{1,24}+(?: [^\s:]{1,24}+)?: |[@:][a-z]))"
)
_BULLETS = "•·∙◦‣▪■□▶▷►●○◆◇※★☆✓✔ㆍ–—"
_ORDINALS = tuple(letter + mark for letter in "가나다라마바사" for mark in (". ", ") "))
_RULING = "-=*_~#+|/ \t─━═┄"
_UNWRAPPED = 100  # nobody wraps at this many characters, so such a line is a whole paragraph


def read(draft: Draft, start: int, end: int) -> None:
    read_lines(draft, lines(draft.text, start, end), end, None, PLAIN)


def read_comment(draft: Draft, start: int, end: int) -> None:
    read_lines(draft, lines(draft.text, start, end), end, COMMENT, PLAIN)


def read_lines(
    draft: Draft, spans: Iterable[Span], end: int, kind: str | None, style: Style
) -> None:
    """Join wrapped lines, and keep apart those that look like items.

    `kind`, if given, is that of every block but a table's cells.
    """
    text = draft.text
    fence = ""
    open_kind = None  # of the block that the next line may continue
    in_table = False
    for start, stop in spans:
        words = text[start:stop].lstrip()
        start = stop - len(words)
        words = words.rstrip()
        stop = start + len(words)
        if fence:
            draft.mark_code(start, stop)
            fence = "" if words.startswith(fence) and not words.strip(fence[0]) else fence
        elif words.startswith(("```", "~~~")) and (fence := _fence(draft, words, stop, end)):
            open_kind = None
        elif not words.strip(_RULING):
            open_kind, in_table = None, "|" in words
        elif "|" in words and (in_table or words[0] == "|" or tables.precedes_ruler(text, stop)):
            tables.add_row(draft, start, stop, CELL, style)
            open_kind, in_table = None, True
        else:
            found, skip = _lead(words, open_kind is not None)
            if open_kind and (found is None or found is open_kind is QUOTE):
                draft.join(start + skip, stop)
            else:
                open_kind = found or PARAGRAPH
                draft.add(start + skip, stop, kind or open_kind, style)
            if (
                found is HEADING
                or skip == len(words)
                or (len(words) > _UNWRAPPED and words[-1] in ".!?")
            ):
                open_kind = None


def _fence(draft: Draft, words: str, stop: int, end: int) -> str:
    """The marker of the fence that this line opens. One that never closes hides nothing."""
    info = words.lstrip(words[0])
    marker = words[: len(words) - len(info)]
    is_underline = words[0] == "~" and len(marker) > 3
    if is_underline or "`" in info or len(marker) > 12:
        return ""
    return marker if draft.ahead.find(marker, stop) < end else ""


def _lead(words: str, may_continue: bool) -> tuple[str | None, int]:
    """The kind of block that this line starts, if it starts one, and the length of its marker."""
    first = words[0]
    if first in "–—" and may_continue:  # a dash that was wrapped, not a bullet
        return None, 0
    if first in _BULLETS:
        return ITEM, 1
    if "①" <= first <= "⑳":
        return ITEM, 0
    if words.startswith(_ORDINALS) and not (may_continue and words.startswith("다.")):
        return ITEM, 3
    lead = _LEAD.match(words)
    if not lead:
        return None, 0
    if lead.lastgroup == "label":
        return PARAGRAPH, 0
    return {"quote": QUOTE, "heading": HEADING}.get(lead.lastgroup or "", ITEM), lead.end()
