"""Turns a text file's bytes into text, in the encodings that people save."""

from __future__ import annotations

_BOMS = (
    (b"\xef\xbb\xbf", "utf-8"),
    (b"\xff\xfe", "utf-16-le"),
    (b"\xfe\xff", "utf-16-be"),
)


class Decoded:
    """Text without its byte order mark, and what is needed to write it back the same way."""

    def __init__(self, text: str, encoding: str, bom: bytes = b"") -> None:
        self.text = text
        self.encoding = encoding
        self.bom = bom

    def encode(self, text: str) -> bytes:
        return self.bom + text.encode(self.encoding)


def decode(raw: bytes) -> Decoded | None:
    """The text in `raw`, or None if it is not text."""
    for bom, encoding in _BOMS:
        if raw.startswith(bom):
            return _attempt(raw[len(bom) :], encoding, bom)
    if b"\0" in raw:
        return None
    return _attempt(raw, "utf-8") or _attempt(raw, "cp949") or _attempt(raw, "cp1252")


def _attempt(raw: bytes, encoding: str, bom: bytes = b"") -> Decoded | None:
    try:
        return Decoded(raw.decode(encoding), encoding, bom)
    except UnicodeDecodeError:
        return None
