"""Finds the cues of SubRip, WebVTT, SubStation Alpha and SAMI subtitles."""

from . import inline_html
from .block_kinds import COMMENT, SUBTITLE
from .draft import Draft
from .inline import Inline, Style, url
from .lazy_patterns import lazy, lines

_TIMING = lazy(r"[ \t]*+[0-9][0-9:.,]*+[ \t]*+-->")
_TAG = lazy(r"</?[A-Za-z0-9][^<>\n]*+>|\{\\[^{}\n]*+\}")
_SAMI_SYNC = lazy(r"(?i)<sync\b[^<>]*+>")
_FIELDS_BEFORE_TEXT = 9


def _drop_tag(inline: Inline, at: int) -> int:
    tag = _TAG.match(inline.text, at)
    if not tag:
        return at + 1
    return inline.replace(at, tag.end(), " " if tag[0][:3].lower() == "<br" else "")


def _line_break(inline: Inline, at: int) -> int:
    return inline.replace(at, at + 2, " ") if inline.text[at + 1] in "Nnh" else at + 1


_STYLE = Style(
    {"<": _drop_tag, "{": _drop_tag, "\\": _line_break, "&": inline_html.entity, "://": url}
)


def read(draft: Draft, start: int, end: int) -> None:
    """SubRip and WebVTT. A cue's lines are one block, but a leading dash is a new speaker."""
    text = draft.text
    kind: str | None = SUBTITLE  # None in a section that holds no words
    starts_section, is_open = True, False
    for first, stop in lines(text, start, end):
        line = text[first:stop].strip()
        if not line:
            kind, starts_section, is_open = SUBTITLE, True, False
            continue
        if _TIMING.match(text, first, stop):
            kind, is_open = SUBTITLE, False
        elif starts_section and line.startswith(("WEBVTT", "STYLE", "REGION")):
            kind = None
        elif starts_section and line.startswith("NOTE"):
            kind, is_open = COMMENT, True
            draft.add(text.find("NOTE", first) + len("NOTE"), stop, kind, _STYLE)
        elif kind and not ((starts_section or line.isdigit()) and _names_cue(text, stop, end)):
            if is_open and line[0] not in "-–—":
                draft.join(first, stop)
            else:
                draft.add(stop - len(text[first:stop].lstrip("-–— ")), stop, kind, _STYLE)
            is_open = True
        starts_section = False


def _names_cue(text: str, line_end: int, end: int) -> bool:
    return bool(_TIMING.match(text, line_end + 1, end))


def read_substation(draft: Draft, start: int, end: int) -> None:
    for first, stop in lines(draft.text, start, end):
        line = draft.text[first:stop]
        if line.startswith(("Dialogue:", "Comment:")):
            words = line.split(",", _FIELDS_BEFORE_TEXT)[-1]
            draft.add(stop - len(words), stop, SUBTITLE if line[0] == "D" else COMMENT, _STYLE)
        elif line.startswith(";"):
            draft.add(first + 1, stop, COMMENT, _STYLE)


def read_sami(draft: Draft, start: int, end: int) -> None:
    cue = -1
    for sync in _SAMI_SYNC.finditer(draft.text, start, end):
        if cue >= 0:
            draft.add(cue, sync.start(), SUBTITLE, _STYLE)
        cue = sync.end()
    draft.add(start if cue < 0 else cue, end, SUBTITLE, _STYLE)
