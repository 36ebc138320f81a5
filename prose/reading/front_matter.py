"""Reads the YAML or TOML that a Markdown file may begin with."""

from .draft import Draft
from .lazy_patterns import line_end, lines


def read(draft: Draft, start: int, end: int) -> int:
    """Returns where the document proper starts."""
    text = draft.text
    first_end = line_end(text, start, end)
    opener = text[start:first_end].rstrip()
    if opener not in ("---", "+++"):
        return start
    for close, stop in lines(text, first_end + 1, end):
        if text[close:stop].rstrip() in (opener, "..."):
            break
    else:
        return start
    if opener == "+++":
        from .languages import TOML
        from .source import reader_for

        reader_for(TOML)(draft, first_end + 1, close)
    elif _has_key_first(text, first_end + 1, close):
        from . import yaml

        yaml.read(draft, first_end + 1, close)
    else:  # a document that begins with a rule
        return start
    return stop + 1


def _has_key_first(text: str, start: int, end: int) -> bool:
    for first, stop in lines(text, start, end):
        line = text[first:stop].strip()
        if line and line[0] != "#":
            return ":" in line and line[0] not in "-*>|`"
    return "\n\n" not in text[start - 1 : end]
