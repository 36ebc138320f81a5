"""Turns a text file's bytes into text, and back."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# Besides Unicode. For sprag's own files, and for a pack that names none.
USUAL_ENCODINGS = ("cp949", "cp1252")
_UNICODE = ("utf_8", "utf_16", "utf_32")
_BYTE_ORDERS = {b"\xff": "_le", b"\xfe": "_be", b"\0": "_be"}


class Decoded:
    """Text without its byte order mark, and what is needed to write it back the same way."""

    def __init__(self, text: str, encoding: str = "utf_8", mark: str = "") -> None:
        self.text = text
        self.encoding = encoding.replace("_", "-")
        self._mark = mark

    @property
    def is_guess(self) -> bool:
        return not self.encoding.startswith("utf")

    def encode(self, text: str) -> bytes:
        """Raises UnicodeEncodeError if the encoding lacks a character of `text`."""
        return (self._mark + text).encode(self.encoding)


def decode(raw: bytes, encodings: Sequence[str] = USUAL_ENCODINGS) -> Decoded | None:
    """None unless `raw` is text in Unicode or in one of `encodings`. A tie goes to the first."""
    from charset_normalizer import from_bytes

    names = [*_UNICODE, *encodings]
    matches = from_bytes(raw, cp_isolation=names, threshold=1.0, preemptive_behaviour=False)
    # The library's own ranking weighs languages too, and takes some short UTF-8 for a code page.
    best = min(
        matches,
        key=lambda m: (m.encoding != "utf_8", m.chaos, names.index(m.encoding)),
        default=None,
    )
    if best is None or "\0" in str(best):
        return None
    order = _BYTE_ORDERS[raw[:1]] if best.encoding in _UNICODE[1:] else ""
    return Decoded(str(best), best.encoding + order, "\ufeff" if best.bom else "")


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
