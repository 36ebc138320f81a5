"""Puts a team's term in place of a wrong one, and makes the particle after it agree."""

from __future__ import annotations

from ..reading.lazy_patterns import lazy
from .fixing import Patch
from .particles import has_two_forms, tail_after

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .page import Page
    from .spec import Hit

# What may stand between a word and its particle: a remark, a note's number, marks, a stray space.
_GAP = lazy(
    r"(?> ?\([^()\n]{0,200}\)|\[[^][\n]{1,20}\]|[\])>'\"”’」』》〉】*_~=®™©¹²³⁴-⁹]|[!?](?! )){0,4}+"
    r" ?(?=[가-힣])"
)
_BOTH_FORMS = lazy(r"[은는이가을를과와]?(?:\([은는이가을를과와으]\)|/[은는이가을를과와]\b)")
_REMARK_ON_WORD = lazy(r"[^\s(]\([^()]*+$")
# After a space, any other particle may be a word: 이 기능, 다 끝났다.
_NEVER_WORDS = ("을", "를", "은", "는", "과", "와", "으로", "로", "이라", "라는", "라고")


def term_hit(
    page: Page, start: int, wrong: str, right: str, is_tail: Callable[[int, int], bool]
) -> Hit:
    """The hit has no fix where the particle's form is not certain."""
    text, stop = page.text, start + len(wrong)
    edits = _word_edits(start, wrong, right)
    plain = start, stop, Patch(text, edits)
    if page.after(stop).lstrip().startswith(f"({right})"):
        return start, stop, None  # The fix would explain the term by itself.
    if _BOTH_FORMS.match(text, stop) or not (gap := _GAP.match(text, stop)):
        return plain
    first, end = gap.end(), page.word_end(gap.end())
    tail, is_detached = text[first:end], gap[0].endswith(" ")
    is_alike = _sounds_alike(wrong, right)
    if is_alike and gap[0]:
        fixed: str | None = tail
    elif not is_tail(first, end):
        # A noun may follow, or an ending that is not listed.
        is_certain = is_alike or is_detached or not has_two_forms(tail)
        return plain if is_certain else (start, stop, None)
    else:
        fixed = tail_after(wrong, right, tail) or (tail if is_alike else None)
    if gap[0] and fixed == tail:
        return plain
    if gap[0].count(")") > gap[0].count("("):  # 저장소(깃헙)를 agrees with 저장소
        return plain if _REMARK_ON_WORD.search(page.before(start)) else (start, stop, None)
    if is_detached and not tail.startswith(_NEVER_WORDS):
        return start, stop, None
    if fixed is None:
        return start, stop if gap[0] else end, None
    return start, end, Patch(text, [*edits, (first, end, fixed)])


def _word_edits(start: int, wrong: str, right: str) -> list[tuple[int, int, str]]:
    """Word for word where that is possible, so that a line break between two can stay."""
    if wrong.count(" ") != right.count(" "):
        return [(start, start + len(wrong), right)]
    edits = []
    for old, new in zip(wrong.split(" "), right.split(" "), strict=True):
        edits.append((start, start + len(old), new))
        start += len(old) + 1
    return edits


def _sounds_alike(wrong: str, right: str) -> bool:
    """Github and GitHub take the same particles, however they are read."""
    first, second = (term.casefold().replace("-", " ").split() for term in (wrong, right))
    return "".join(first) == "".join(second) or first[-1] == second[-1]
