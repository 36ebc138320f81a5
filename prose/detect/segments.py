"""Cuts a text of any length into the few short runs of words that are scored."""

from __future__ import annotations

from ..prompt import without_inline_code
from .words import Word, read_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .spec import DetectorSpec

    Segment = list[Word]

_MIN_WORDS, _MAX_WORDS = 6, 30
_READ_WHOLE = 500
_END_WORDS = 30  # read from each end of a longer text
_END_WINDOWS = (
    _READ_WHOLE // 2,
    1500,
)  # characters; the wider one is for an end that is mostly code
_MIDDLE_CHARACTERS = 1_000_000  # searched for short paragraphs
_MIDDLE_PARAGRAPHS = 2000
_SEARCHED_CHARACTERS = 50_000  # searched for listed words
_SHORT = 300  # characters in something that may have been typed between two pastes
_MAX_ASIDES = 3


def read_segments(text: str, spec: DetectorSpec) -> list[Segment]:
    """Both ends of `text`, and what looks like a question in its middle, in their order."""
    text = text.strip()
    if len(text) <= _READ_WHOLE:
        return _segments(text, spec)
    head = _end_segments(text, spec, is_tail=False)
    tail = _end_segments(text, spec, is_tail=True)
    seen = {_key(segment) for segment in head + tail}
    asides = [s for aside in _asides(text, spec) for s in _segments(aside, spec)]
    return head + _first_words(s for s in asides if _key(s) not in seen) + tail


def _end_segments(text: str, spec: DetectorSpec, *, is_tail: bool) -> list[Segment]:
    for size in _END_WINDOWS:
        size = min(size, len(text) // 2)
        start = len(text) - size if is_tail else 0
        segments = _segments(_whole_chunks(text, start, start + size), spec)
        if sum(map(len, segments)) >= _END_WORDS // 2:
            break
    return _first_words(segments[::-1])[::-1] if is_tail else _first_words(segments)


def _segments(text: str, spec: DetectorSpec) -> list[Segment]:
    """Sentences, with short ones joined to the next. None crosses a line."""
    segments = []
    for line in without_inline_code(text).splitlines():
        segment: Segment = []
        for word in read_words(line, spec["clitics"]):
            segment.append(word)
            if len(segment) >= (_MIN_WORDS if word.ends_sentence else _MAX_WORDS):
                segments.append(segment)
                segment = []
        if segment:
            segments.append(segment)
    return segments


def _first_words(segments: Iterable[Segment]) -> list[Segment]:
    taken, words = [], 0
    for segment in segments:
        taken.append(segment)
        words += len(segment)
        if words >= _END_WORDS:
            break
    return taken


def _asides(text: str, spec: DetectorSpec) -> list[str]:
    """Short paragraphs between long ones, and the surroundings of listed words."""
    paragraphs = text[:_MIDDLE_CHARACTERS].replace("\r", "").split("\n\n", _MIDDLE_PARAGRAPHS)
    paragraphs = [paragraph for paragraph in paragraphs if paragraph]
    lone = [
        paragraph
        for before, paragraph, after in zip(paragraphs, paragraphs[1:], paragraphs[2:])  # noqa: B905
        if len(paragraph) <= _SHORT < min(len(before), len(after))
    ]
    if len(text) > _SEARCHED_CHARACTERS:
        text = "\n".join(p for p in paragraphs if len(p) <= _SHORT)[:_SEARCHED_CHARACTERS]
    return list(dict.fromkeys(_around_listed_words(text, spec) + lone))[:_MAX_ASIDES]


def _around_listed_words(text: str, spec: DetectorSpec) -> list[str]:
    listed = [
        chunk
        for chunk in dict.fromkeys(text.split())
        if spec["words"].get(chunk.lower().rstrip(".,!?")) in ("decisive", "supporting")
    ]
    spaced = f" {text} ".replace("\n", " ").replace("\t", " ")
    found = []
    for chunk in listed[:_MAX_ASIDES]:
        at = max(0, spaced.find(f" {chunk} "))
        start = max(text.rfind("\n", 0, at) + 1, at - _SHORT // 2)
        line = _whole_chunks(text, start, min(len(text), at + _SHORT // 2))
        found.append(line.partition("\n")[0])
    return found


def _whole_chunks(text: str, start: int, end: int) -> str:
    """`text[start:end]`, less any chunk that it cuts: half an identifier can look like a word."""
    piece = text[start:end]
    if start and not text[start - 1].isspace() and not piece[:1].isspace():
        piece = "".join(piece.split(None, 1)[1:])
    if end < len(text) and not text[end].isspace() and not piece[-1:].isspace():
        piece = "".join(piece.rsplit(None, 1)[:-1])
    return piece


def _key(segment: Segment) -> str:
    return " ".join(word.text for word in segment)
