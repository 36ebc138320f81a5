"""Works out small edits that turn one text into another, so that the cursor and marks stay."""

import re
from collections.abc import Iterator, Sequence

from ..config.settings.splices import Splice

# U+FFFD may stand for a byte that is not UTF-8, which an edit across it could not put back.
_CUTS = (re.compile("(?<=\ufffd)"), re.compile(r"(?<=\n)|(?<=\r)(?!\n)"))


def edits_between(old: str, new: str) -> list[Splice]:
    """One for each changed line, or one for many if lines come or go."""
    start, edits = 0, []
    for before, after in _pairs(old, new, _CUTS):
        if before != after:
            edits.append(_narrowed(before, after, start))
        start += len(before)
    return edits


def _pairs(old: str, new: str, cuts: Sequence[re.Pattern[str]]) -> Iterator[tuple[str, str]]:
    """Both texts are cut in each way that gives them as many pieces."""
    if not cuts:
        yield old, new
        return
    olds, news = cuts[0].split(old), cuts[0].split(new)
    for pair in zip(olds, news, strict=True) if len(olds) == len(news) else [(old, new)]:
        yield from _pairs(*pair, cuts[1:])


def _narrowed(old: str, new: str, start: int) -> Splice:
    """No position lies between CR and LF, so the two stay together."""
    head = _shared_start(old, new)
    head -= old[:head].endswith("\r")
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    tail -= old[len(old) - tail :].startswith("\n") and old[: len(old) - tail].endswith("\r")
    return Splice(start + head, start + len(old) - tail, new[head : len(new) - tail])


def _shared_start(one: str, other: str) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
