"""The cheap test that lets a hook skip text in other languages without importing `re`."""

from __future__ import annotations

from ..composing import composed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .spec import RuleSet

SIGN_SEPARATOR = b"\xff"  # never a part of UTF-8
_OPENING = 200  # characters


def may_apply(text: str, rules: RuleSet) -> bool:
    """False only if `text` cannot hold the pack's language."""
    if rules["signs"] and not _has_letters(text, rules):
        return False
    return not rules["cues"] or not word_set(rules["cues"]).isdisjoint(latin_words(text))


def has_sign(raw: bytes, signs: str) -> bool:
    return any(map(raw.__contains__, split_signs(signs)))


def split_signs(signs: str) -> list[bytes]:
    return signs.encode("latin-1").split(SIGN_SEPARATOR)


def word_set(joined: str) -> set[bytes]:
    return set(joined.encode("latin-1").split(b"|"))


def latin_words(text: str) -> list[bytes]:
    """The words in lower case. Bytes, because they translate many times faster than text."""
    if not text.isascii():
        text = composed(text)
    raw = text.encode("latin-1", "replace")
    for escaped, letter in _ESCAPED_UMLAUTS:
        if escaped[:1] in raw:
            raw = raw.replace(escaped, letter)
    return raw.translate(_LETTERS_ONLY).split()


def _has_letters(text: str, rules: RuleSet) -> bool:
    # A text in the pack's language usually shows that at once.
    for part in () if text.isascii() else (text[:_OPENING], text):
        if has_sign(part.encode("utf-8", "replace"), rules["signs"]):
            return True
    if "\\u" not in text and "&#" not in text:
        return False
    lowered = text.lower()
    return any(escape in lowered for escape in rules["escapes"].split("|"))


_LETTERS_ONLY = bytes(ord(c.lower()) if c.isalpha() else 32 for c in map(chr, range(256)))
_ESCAPED_UMLAUTS = [
    (escaped.encode(), letter.encode("latin-1"))
    for letter, name in (("ä", "auml"), ("ö", "ouml"), ("ü", "uuml"))
    for escaped in (f"\\u{ord(letter):04x}", f"\\u{ord(letter):04X}", f"&{name};")
]
