"""Splits Markdown into pieces of a given size, at headings where it can."""

from collections.abc import Callable

Measure = Callable[[str], int]
_MAX_HEADING = 200


def split(text: str, size: int, measure: Measure) -> list[str]:
    """Pieces of at most `size` by `measure`. Every line of `text` is in one of them."""
    chunks = [chunk for section in _sections(text) for chunk in _chunks(section, size, measure)]
    return [piece.strip("\n") for piece in _join(chunks, size, measure) if piece.strip()]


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


def _chunks(section: str, size: int, measure: Measure) -> list[str]:
    """A section that is too long goes on under its heading, so that each piece stands alone."""
    if measure(section) <= size:
        return [section]
    first_line = section.partition("\n")[0]
    heading = f"{first_line[:_MAX_HEADING]} (continued)\n\n" if section.startswith("#") else ""
    size -= measure(heading)
    first, *rest = _join(_fragments(section, size, measure, ("\n\n", "\n", " ")), size, measure)
    return [first, *(heading + chunk for chunk in rest)]


def _fragments(text: str, size: int, measure: Measure, separators: tuple[str, ...]) -> list[str]:
    if measure(text) <= size:
        return [text]
    if not separators:
        step = size // measure("\U0010ffff")  # no character counts for more
        return [text[start : start + step] for start in range(0, len(text), step)]
    *parts, last = text.split(separators[0])
    parts = [part + separators[0] for part in parts] + [last]
    return [
        fragment for part in parts for fragment in _fragments(part, size, measure, separators[1:])
    ]


def _join(fragments: list[str], size: int, measure: Measure) -> list[str]:
    groups: list[list[str]] = []
    room = -1
    for fragment in fragments:
        if measure(fragment) > room:
            groups.append([])
            room = size
        groups[-1].append(fragment)
        room -= measure(fragment)
    return ["".join(group) for group in groups]
