"""Reads a JSON line of any length in little memory, by keeping only the start of each string."""

import re
from collections.abc import Iterable, Iterator

_STRING_BYTES = 4000
_LINE_BYTES = 256 * 1024
_CUT_ESCAPE = re.compile(rb"\\(u[0-9a-fA-F]{0,3})?\Z")


def with_short_strings(pieces: Iterable[bytes]) -> bytes:
    """Stops early, and so gives invalid JSON, if the line is long for another reason."""
    line = bytearray()
    string: bytes | None = None  # the start of the one that we are in
    for piece in _with_plain_quotes(pieces):
        for number, part in enumerate(piece.split(b'"')):
            if number and string is None:
                string = b""
            elif number and string is not None:
                line += b'"%s"' % _CUT_ESCAPE.sub(b"", string)
                string = None
            if string is None:
                line += part
            else:
                string += part[: _STRING_BYTES - len(string)]
        if len(line) > _LINE_BYTES:
            break
    return bytes(line)


def _with_plain_quotes(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """The same JSON, in which every quotation mark opens or closes a string."""
    pending = b""
    for piece in pieces:
        text = (pending + piece).replace(b"\\\\", b"\\u005c").replace(b'\\"', b"\\u0022")
        pending = b"\\" if text.endswith(b"\\") else b""
        yield text.removesuffix(pending)
