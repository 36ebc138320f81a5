"""Works out small edits that turn one text into another, so that the cursor and marks stay."""

import re
from collections.abc import Iterator

from ..config.settings.splices import Splice

_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")


def edits_between(old: str, new: str) -> list[Splice]:
    """One for each changed line, or one in all if lines come or go."""
    pairs, start, edits = _pairs(old, new), 0, []
    for before, after in pairs:
        if before != after:
            edits.append(_narrowed(before, after, start))
        start += len(before)
    return edits


def _pairs(old: str, new: str) -> Iterator[tuple[str, str]]:
    old_lines, new_lines = _LINE.findall(old), _LINE.findall(new)
    if len(old_lines) == len(new_lines):
        yield from zip(old_lines, new_lines, strict=True)
    else:
        yield old, new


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
