"""Decides whether a hit counts where it stands: its neighbours, its block, a quotation."""

from __future__ import annotations

from functools import partial
from itertools import filterfalse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

    from .page import Page
    from .spec import Check, Hit

    _Matcher = Callable[[Page, str, Hit], bool]

LONGEST_QUOTATION = 400


def in_context(page: Page, check: Check, hits: Iterable[Hit]) -> Iterable[Hit]:
    """The hits whose surroundings match the check's conditions."""
    for required, forbidden, matches in _conditions(check):
        if required:
            hits = filter(partial(matches, page, required), hits)
        if forbidden:
            hits = filterfalse(partial(matches, page, forbidden), hits)
    return hits


def regexes(check: Check) -> list[str]:
    """What a check may hand to `Page.pattern`, but for patterns that are made from the text."""
    conditions = (regex for side in _conditions(check) for regex in side[:2])
    own = check.get("regex"), check.get("no_fix"), check.get("not_opening")
    return list(filter(None, (*own, *conditions)))


def _conditions(check: Check) -> list[tuple[str | None, str | None, _Matcher]]:
    """On each side, the regex that must match and the one that must not."""
    return [
        (_at_end(check.get("before")), _at_end(check.get("not_before")), _matches_before),
        (check.get("after"), check.get("not_after"), _matches_after),
        (check.get("near"), check.get("not_near"), _matches_near),
    ]


def _at_end(regex: str | None) -> str | None:
    return regex and f"(?:{regex})$"


def _matches_before(page: Page, regex: str, hit: Hit) -> bool:
    return bool(page.pattern(regex).search(page.before(hit[0])))


def _matches_after(page: Page, regex: str, hit: Hit) -> bool:
    return bool(page.pattern(regex).match(page.after(hit[1])))


def _matches_near(page: Page, regex: str, hit: Hit) -> bool:
    return bool(page.pattern(regex).search(page.sentence(hit[0], hit[1])))


def is_touched_by(page: Page, regex: str, start: int, end: int) -> bool:
    """Whether a match of `regex`, within reach, overlaps the span."""
    first = len(page.before(start))
    matches = page.pattern(regex).finditer(page.around(start, end))
    return any(match.start() < first + end - start and match.end() > first for match in matches)


def quoted_mask(page: Page, quotes: Sequence[str]) -> bytearray:
    """1 for each character inside a quotation. A quotation never leaves its block."""
    text, mask = page.text, bytearray(len(page.text))
    for pair in quotes:
        opening, closing = pair[0], pair[1]
        done = 0
        for start in page.offsets(opening):
            # After a letter, a straight mark is an apostrophe or stands for inches.
            if start < done or (opening == closing and text[start - 1 : start].isalnum()):
                continue
            end = text.find(closing, start + 1, start + LONGEST_QUOTATION)
            if end > 0 and text.find("\n", start, end) < 0 and not _is_apostrophe(text, end):
                mask[start:end] = b"\1" * (end - start)
                done = end + 1
    return mask


def _is_apostrophe(text: str, at: int) -> bool:
    """Korean attaches particles to a closing mark; a Latin letter makes it part of a word."""
    following = text[at + 1 : at + 2]
    return text[at] in "'’" and following.isalpha() and following < "\u0250"
