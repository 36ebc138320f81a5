"""Turns a text file's bytes into text, and back."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# Besides Unicode. For sprag's own files, and for a pack that names none.
USUAL_ENCODINGS = ("cp949", "cp1252")
_UNICODE = ("utf_8", "utf_16", "utf_32")
_MOST_CHAOS = 1.0  # the library's usual 0.2 refuses much real CP949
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
    # The library would drop valid UTF-8 that looks odd ("é é é é") and prefer a code page. So it
    # keeps every reading, and the limit on oddness holds only for code pages.
    matches = from_bytes(
        raw, cp_isolation=names, threshold=float("inf"), preemptive_behaviour=False
    )
    best = min(
        (match for match in matches if match.encoding in _UNICODE or match.chaos < _MOST_CHAOS),
        key=lambda match: (match.encoding != "utf_8", match.chaos, names.index(match.encoding)),
        default=None,
    )
    if best is None or "\0" in str(best):
        return None
    order = _BYTE_ORDERS[raw[:1]] if best.encoding in _UNICODE[1:] else ""
    return Decoded(str(best), best.encoding + order, "\ufeff" if best.bom else "")


def plain_lines(text: str) -> str:
    """With LF for every line end, and without a byte order mark."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
