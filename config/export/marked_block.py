"""Keeps one marked block per pack in a text that is otherwise the user's.

A block goes in with two line ends before it, ahead of the text's final line end if there is one.
Taking out the same again gives back the original, in whatever order several blocks leave.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from ...errors import SpragError

VERSION = 1

_MARKER = re.compile(r"(?<![^\r\n])[ \t]*<!-- sprag:(begin|end) ([^\s>]+)([^\r\n]*?)-->")
_BULLET = r"(?:[-*+]|\d+[.)]) +"
_FENCE = re.compile(rf"(?<![^\r\n])[ \t]*(?:{_BULLET})?(`{{3,}}+(?![^\r\n]*`)|~{{3,}})([^\r\n]*)")
_FACTS = re.compile(r" v(\d{1,9})(?: created=(\d))?\b")
_LINE_END = re.compile(r"\r\n|\n|\r")


@dataclass(frozen=True)
class MarkedBlock:
    start: int
    end: int
    created: int  # how much of the path we made: 1 the file, 2 its folder too, and so on


def find_block(text: str, pack: str) -> MarkedBlock | None:
    markers = _markers(text)
    own = [marker for marker in markers if marker[2] == pack]
    if not own:
        return None
    facts = _FACTS.match(own[0][3])
    if facts and int(facts[1]) > VERSION:
        raise SpragError(f"its {pack} block was written by a newer sprag.", "Upgrade sprag.")
    is_pair = [marker[1] for marker in own] == ["begin", "end"]
    if not facts or not is_pair or markers.index(own[1]) != markers.index(own[0]) + 1:
        lines = ", ".join(str(len(_LINE_END.split(text[: marker.start()]))) for marker in own)
        raise SpragError(
            f"the markers of its {pack} block are damaged (line {lines}).",
            f"Delete the rest of the block, from `sprag:begin {pack}` to `sprag:end {pack}`.",
        )
    return MarkedBlock(own[0].start(), own[1].end(), int(facts[2] or 0))


def created_by_us(text: str) -> int:
    """The highest `created` of any pack's block."""
    found = (_FACTS.match(marker[3]) for marker in _markers(text))
    return max((int(facts[2] or 0) for facts in found if facts), default=0)


def with_block(text: str, pack: str, body: str, created: int) -> str:
    """`text` with the pack's block replaced where it stands, or else added at the end."""
    if _MARKER.search(body):
        raise SpragError(
            f"the rules of {pack} contain a sprag marker.", "Remove the marker from the rules."
        )
    newline = [*reversed(_LINE_END.findall(text)), "\n"][0]
    facts = f"v{VERSION} created={created}" if created else f"v{VERSION}"
    block = (
        f"<!-- sprag:begin {pack} {facts} (the next export replaces this block) -->\n"
        f"{body}\n<!-- sprag:end {pack} -->"
    )
    if old := find_block(text, pack):
        own_newline = [*_LINE_END.findall(text, old.start, old.end), newline][0]
        return text[: old.start] + block.replace("\n", own_newline) + text[old.end :]
    block = block.replace("\n", newline)
    if not text:
        return block + newline
    head = text.removesuffix(newline)
    return head + 2 * newline + block + text[len(head) :]


def without_block(text: str, block: MarkedBlock) -> str:
    before, after = text[: block.start], text[block.end :]
    if not before:
        following = _drop_leading(after, 2)
        return following if _MARKER.match(following) else _drop_leading(after, 1)
    if after and not _LINE_END.match(after):
        return _drop_trailing(before, 1) + after  # never join the user's lines
    return _drop_trailing(before, 2) + after


def _markers(text: str) -> list[re.Match[str]]:
    """Those in a fenced code block are the user's example."""
    markers = list(_MARKER.finditer(text))
    # A fence in our rules must not close one that the user left open.
    rules = [
        (begin.end(), end.start())
        for begin, end in pairwise(markers)
        if (begin[1], end[1], begin[2]) == ("begin", "end", end[2])
    ]
    fences = _outside(rules, _FENCE.finditer(text))
    return _outside(_code_blocks(fences), markers)


def _code_blocks(fences: list[re.Match[str]]) -> list[tuple[int, int]]:
    """A fence that is left open makes no block."""
    blocks, opening = [], None
    for fence in fences:
        if opening is None:
            opening = fence
        elif fence[1].startswith(opening[1]) and not fence[2].strip():
            blocks.append((opening.start(), fence.end()))
            opening = None
    return blocks


def _outside(spans: list[tuple[int, int]], found: Iterable[re.Match[str]]) -> list[re.Match[str]]:
    edges = [edge for span in spans for edge in span]
    return [match for match in found if bisect_right(edges, match.start()) % 2 == 0]


def _drop_leading(text: str, line_ends: int) -> str:
    return re.sub(rf"\A(?:{_LINE_END.pattern}){{,{line_ends}}}", "", text)


def _drop_trailing(text: str, line_ends: int) -> str:
    for _ in range(line_ends):
        text = text.removesuffix("\n").removesuffix("\r")
    return text
