"""How many cells a text takes in a terminal. rich knows this too, but the chip cannot import it."""

import unicodedata


def width(text: str) -> int:
    """Hangul takes two cells a syllable, composed or not."""
    return len(text) if text.isascii() else sum(map(_cells, text))


def _cells(character: str) -> int:
    if character == "\ufe0f":
        return 1  # It makes the sign before it an emoji, which takes two.
    is_joined_jamo = "\u1160" <= character <= "\u11ff"
    if is_joined_jamo or unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
