"""Turns a text file's bytes into text, in the encodings that people save."""

from __future__ import annotations

_BOMS = (
    (b"\xef\xbb\xbf", "utf-8"),
    (b"\xff\xfe\0\0", "utf-32-le"),
    (b"\0\0\xfe\xff", "utf-32-be"),
    (b"\xff\xfe", "utf-16-le"),
    (b"\xfe\xff", "utf-16-be"),
)
_WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_SAMPLE = 8192  # bytes or characters that a guess rests on
_CONTROLS = bytes(set(range(32)) - set(b"\a\b\t\n\v\f\r\x1a\x1b"))
_ASCII = bytes(range(128))
_GERMAN_AND_FRENCH = "äöüÄÖÜßàâçèéêëîïôùûÀÇÈÉ«»‹›„“”‘’–—…°§€\xa0".encode("cp1252")


class Decoded:
    """Text without its byte order mark, and what is needed to write it back the same way.

    A byte that does not belong to the encoding is U+FFFD in `text`, so the text can be printed.
    `strays` holds what each U+FFFD was, and `encode` puts that back.
    """

    def __init__(self, text: str, encoding: str, bom: bytes = b"", strays: str = "") -> None:
        self.text = text
        self.encoding = encoding
        self.bom = bom
        self._strays = strays

    def encode(self, text: str) -> bytes:
        """Raises UnicodeEncodeError if the encoding lacks a character of `text`."""
        if self._strays:
            pieces = text.split("\ufffd", len(self._strays))
            pairs = zip(pieces[:-1], self._strays, strict=False)
            text = "".join(piece + stray for piece, stray in pairs) + pieces[-1]
        return self.bom + text.encode(self.encoding, _error_handler(self.encoding))


def decode(raw: bytes) -> Decoded | None:
    """The text in `raw`, or None if it is not text."""
    for bom, encoding in _BOMS:
        if raw.startswith(bom):
            return _tolerantly(raw[len(bom) :], encoding, bom)
    if b"\0" in raw:
        return _wide(raw)
    if decoded := _strictly(raw, "utf-8"):
        return decoded
    sample = raw[:_SAMPLE]
    if len(sample.translate(None, _CONTROLS)) < len(sample) * 0.98:
        return _wide(raw)
    return _tolerantly(raw, _narrow_encoding(raw))


def _error_handler(encoding: str) -> str:
    return "surrogatepass" if encoding in _WIDE_ENCODINGS else "surrogateescape"


def _strictly(raw: bytes, encoding: str, bom: bytes = b"") -> Decoded | None:
    try:
        return Decoded(raw.decode(encoding), encoding, bom)
    except UnicodeDecodeError:
        return None


def _tolerantly(raw: bytes, encoding: str, bom: bytes = b"") -> Decoded | None:
    if decoded := _strictly(raw, encoding, bom):
        return decoded
    try:
        text = raw.decode(encoding, _error_handler(encoding))
    except UnicodeDecodeError:  # wide text that is cut off in the middle of a character
        return None
    replacements = dict.fromkeys(range(0xD800, 0xE000), "\ufffd")
    others = {ord(c): None for c in set(text) if c != "\ufffd" and ord(c) not in replacements}
    return Decoded(text.translate(replacements), encoding, bom, text.translate(others))


def _wide(raw: bytes) -> Decoded | None:
    """UTF-16 or UTF-32 without a mark. Only the right reading gives ASCII and Hangul."""
    candidates = [found for encoding in _WIDE_ENCODINGS if (found := _strictly(raw, encoding))]
    best = max(candidates, key=lambda found: _familiarity(found.text), default=None)
    return best if best and "\0" not in best.text and _familiarity(best.text) > 0.8 else None


def _familiarity(text: str) -> float:
    sample = text[:_SAMPLE]
    familiar = sum(" " <= c <= "\xff" or c in "\t\n\r" or _is_hangul(c) for c in sample)
    return familiar / len(sample)


def _is_hangul(character: str) -> bool:
    return "가" <= character <= "힣" or "\u1100" <= character <= "\u11ff"


def _narrow_encoding(raw: bytes) -> str:
    """Chooses for bytes that are not valid UTF-8."""
    as_utf8 = raw.decode("utf-8", "replace")
    faults = as_utf8.count("\ufffd")
    decoded = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - faults
    is_chance = decoded <= 2 * faults and _strictly(raw, "cp949")  # its pairs can look like UTF-8
    if decoded >= faults and not is_chance:
        return "utf-8"
    if _is_korean(raw):
        return "cp949"
    return "utf-8" if decoded >= faults else "cp1252"


def _is_korean(raw: bytes) -> bool:
    """CP949 also accepts `ä` before a letter, but reads it as a rare syllable or a hanja.

    Korean text consists almost wholly of the 2,350 syllables and the symbols of EUC-KR.
    """
    high_bytes = raw.translate(None, _ASCII)
    if not high_bytes.translate(None, _GERMAN_AND_FRENCH):
        return False
    start = raw.find(high_bytes[:1])
    sample = raw[start : start + 16 * _SAMPLE].decode("cp949", "replace")
    wide = [c.encode("cp949", "replace") for c in sample if not c.isascii()][:_SAMPLE]
    common = sum(len(pair) == 2 and 0xA1 <= pair[0] <= 0xC8 and pair[1] >= 0xA1 for pair in wide)
    return common * 2 >= len(wide)
