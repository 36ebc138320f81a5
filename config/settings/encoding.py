"""Decodes a settings file as the client does, keeping whatever is needed to get its bytes back."""

import codecs
from dataclasses import dataclass

_BOMS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


@dataclass(frozen=True)
class Encoding:
    codec: str = "utf-8"
    bom: bytes = b""
    tail: bytes = b""  # the odd last byte of a UTF-16 file

    @property
    def is_read_by_client(self) -> bool:
        return self.codec == "utf-8" or self.bom == codecs.BOM_UTF16_LE

    def encode(self, text: str) -> bytes:
        return self.bom + text.encode(self.codec, _error_handler(self.codec)) + self.tail


def decode_settings(raw: bytes) -> tuple[str, Encoding]:
    """Never fails. A byte that is not UTF-8 becomes a lone surrogate, which encodes back to it."""
    bom, codec = _detect(raw)
    end = len(raw) if codec == "utf-8" else len(raw) - len(raw) % 2
    text = raw[len(bom) : end].decode(codec, _error_handler(codec))
    return text, Encoding(codec, bom, raw[end:])


def _detect(raw: bytes) -> tuple[bytes, str]:
    for bom, codec in _BOMS:
        if raw.startswith(bom):
            return bom, codec
    # JSON starts with an ASCII character, so UTF-16 has a zero in one of its first two bytes.
    if len(raw) >= 2 and raw[:2].count(0) == 1:
        return b"", "utf-16-le" if raw[0] else "utf-16-be"
    return b"", "utf-8"


def _error_handler(codec: str) -> str:
    return "surrogateescape" if codec == "utf-8" else "surrogatepass"
