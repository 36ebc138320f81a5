"""Splits Markdown into pieces of a given size, at headings where it can."""

from __future__ import annotations

from ...hooks.call import units

_MAX_HEADING = 200


def split(text: str, size: int) -> list[str]:
    """Pieces of at most `size` UTF-16 units. Every line of `text` is in one of them."""
    chunks = [chunk for section in _sections(text) for chunk in _chunks(section, size)]
    return [piece.strip("\n") for piece in _join(chunks, size) if piece.strip()]


def _sections(text: str) -> list[str]:
    sections: list[list[str]] = [[]]
    in_fence = has_body = False
    for line in text.splitlines(keepends=True):
        in_fence ^= line.lstrip().startswith(("```", "~~~"))
        is_heading = not in_fence and line.startswith("#") and line.lstrip("#")[:1] == " "
        if is_heading and has_body:
            sections.append([])
        has_body = not is_heading and (has_body or bool(line.strip()))
        sections[-1].append(line)
    return ["".join(lines) for lines in sections]


def _chunks(section: str, size: int) -> list[str]:
    """A section that is too long goes on under its heading, so that each piece stands alone."""
    if units(section) <= size:
        return [section]
    first_line = section.partition("\n")[0]
    heading = f"{first_line[:_MAX_HEADING]} (continued)\n\n" if section.startswith("#") else ""
    size -= units(heading)
    first, *rest = _join(_fragments(section, size, ("\n\n", "\n", " ")), size)
    return [first, *(heading + chunk for chunk in rest)]


def _fragments(text: str, size: int, separators: tuple[str, ...]) -> list[str]:
    if units(text) <= size:
        return [text]
    if not separators:
        step = size // 2  # a character takes at most two units
        return [text[start : start + step] for start in range(0, len(text), step)]
    *parts, last = text.split(separators[0])
    parts = [part + separators[0] for part in parts] + [last]
    return [fragment for part in parts for fragment in _fragments(part, size, separators[1:])]


def _join(fragments: list[str], size: int) -> list[str]:
    groups: list[list[str]] = []
    room = -1
    for fragment in fragments:
        if units(fragment) > room:
            groups.append([])
            room = size
        groups[-1].append(fragment)
        room -= units(fragment)
    return ["".join(group) for group in groups]
