"""Picks the few short runs of words that are scored of a long text."""

from __future__ import annotations

from .voting_words import read_segments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .spec import DetectorSpec
    from .voting_words import Segment

_ENOUGH_WORDS = 15  # from each end, and from the middle
_END = 1500  # characters in which they are sought, as an end may be mostly code
_LINE = 200  # characters that are read of one line there
_MIDDLE_CHARACTERS = 1_000_000  # searched for short paragraphs
_MIDDLE_PARAGRAPHS = 2000
_SEARCHED_CHARACTERS = 50_000  # searched for listed words
_SHORT = 300  # characters in something that may have been typed between two pastes
_CONTEXT = 80  # characters on each side of a listed word
_MAX_ASIDES = 3
_TELLING_LISTS = ("decisive", "supporting")

# Latin-1 in lower case, with a blank for each separator of words. Every offset stays as it is.
_SEARCH_FORM = bytes(range(256)).decode("latin-1").lower().encode("latin-1")
_SEARCH_FORM = _SEARCH_FORM.translate(bytes.maketrans(b"\t\n\v\f\r.,!?", b" " * 9))


def read_ends(text: str, spec: DetectorSpec) -> list[Segment]:
    size = min(_END, len(text) // 2)
    first_lines = _whole_chunks(text, 0, size).splitlines()
    last_lines = _whole_chunks(text, len(text) - size, len(text)).splitlines()
    starts = (_whole_chunks(line, 0, _LINE) for line in first_lines)
    ends = (_whole_chunks(line, max(0, len(line) - _LINE), len(line)) for line in last_lines[::-1])
    clitics = spec["clitics"]
    head = _first_words(s for line in starts for s in read_segments(line, clitics))
    tail = _first_words(s for line in ends for s in read_segments(line, clitics)[::-1])
    return head + tail[::-1]


def read_middle(text: str, spec: DetectorSpec, ends: list[Segment]) -> list[Segment]:
    """What may be a question between two pastes: a listed word's line, or a lone paragraph."""
    paragraphs = text[:_MIDDLE_CHARACTERS].replace("\r", "").split("\n\n", _MIDDLE_PARAGRAPHS)
    paragraphs = [paragraph for paragraph in paragraphs if paragraph]
    lone = [
        paragraph
        for before, paragraph, after in zip(paragraphs, paragraphs[1:], paragraphs[2:])  # noqa: B905
        if len(paragraph) <= _SHORT < min(len(before), len(after))
    ]
    if len(text) > _SEARCHED_CHARACTERS:
        text = "\n".join(p for p in paragraphs if len(p) <= _SHORT)[:_SEARCHED_CHARACTERS]
    asides = list(dict.fromkeys(_around_listed_words(text, spec) + lone))[:_MAX_ASIDES]
    seen = set(map(_key, ends))
    found = (segment for aside in asides for segment in read_segments(aside, spec["clitics"]))
    unseen = [segment for segment in found if _key(segment) not in seen]
    return _first_words(sorted(unseen, key=lambda segment: not _has_listed_word(segment, spec)))


def _first_words(segments: Iterable[Segment]) -> list[Segment]:
    taken, words = [], 0
    for segment in segments:
        taken.append(segment)
        words += len(segment)
        if words >= _ENOUGH_WORDS:
            break
    return taken


def _around_listed_words(text: str, spec: DetectorSpec) -> list[str]:
    """Bytes are searched, as they split and compare several times quicker than text."""
    listed = {
        word.encode("latin-1", "replace")
        for word, kind in spec["words"].items()
        if kind in _TELLING_LISTS
    }
    searched = b" %b " % text.encode("latin-1", "replace").translate(_SEARCH_FORM)
    places = sorted(searched.find(b" %b " % word) for word in listed.intersection(searched.split()))
    found = []
    for at in places[:_MAX_ASIDES]:
        start = max(text.rfind("\n", 0, at) + 1, at - _CONTEXT)
        line = _whole_chunks(text, start, min(len(text), at + _CONTEXT))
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


def _has_listed_word(segment: Segment, spec: DetectorSpec) -> bool:
    return any(spec["words"].get(word.text) in _TELLING_LISTS for word in segment)


def _key(segment: Segment) -> str:
    return " ".join(word.text for word in segment)
