"""Reads the files that `lint` checks, and writes them back as they were saved."""

import codecs
import os
import sys
from pathlib import Path

from ....config.files import is_read_only, write_atomically
from ....core import links
from ....core.lint import MAX_BYTES
from ....core.text_files import read_start, too_large
from ....errors import SpragError
from ....prose.decoding import Decoded, decode
from ....prose.reading.file_names import unread_format
from ....prose.reading.formats import is_meant_as_text

STDIN = "-"


class NotTextError(SpragError):
    """The file was never meant to be text, so a folder may well hold it."""


def check_inside(path: str, named: str) -> None:
    """Refuses a link out of the project. `named` is the argument that led to `path`."""
    is_stream = path in (STDIN, "/dev/stdin") or os.path.dirname(path) == "/dev/fd"
    if not is_stream:
        links.check_inside(path, links.project_of(named))


def read_bytes(path: str) -> bytes:
    """One byte more than the limit, at most."""
    if path == STDIN:
        return sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
    return read_start(path, MAX_BYTES)


def text_of(raw: bytes, name: str, encodings: list[str]) -> Decoded:
    remedy = "Save it as UTF-8 text, or list it under `ignore` in .sprag.toml."
    # RTF is plain ASCII, so under another name it would pass as a text with no findings.
    if title := "RTF" if raw.startswith(b"{\\rtf1") else unread_format(name):
        raise NotTextError(f"{name} is in a format that sprag cannot read: {title}.", remedy)
    if len(raw) <= MAX_BYTES and (decoded := decode(raw, encodings)):
        return decoded
    if b"\0" in raw and not raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        kind = SpragError if is_meant_as_text(name) else NotTextError
        raise kind(f"{name} is not a text file: it contains NUL bytes.", remedy)
    if len(raw) > MAX_BYTES:
        raise SpragError(
            too_large(name, MAX_BYTES).cause, "Split it, or list it under `ignore` in .sprag.toml."
        )
    tried = ", ".join(["utf_8", *encodings]).replace("_", "-")
    raise SpragError(f"Cannot read all of {name} in any of these encodings: {tried}.", remedy)


def encoded(text: str, decoded: Decoded, raw: bytes, name: str) -> bytes:
    """`text` in the encoding of `raw`, provided that this changes nothing else."""
    try:
        if decoded.encode(decoded.text) == raw:
            return decoded.encode(text)
    except UnicodeError:
        pass
    raise SpragError(
        f"Cannot fix {name} and keep its encoding, {decoded.encoding}.",
        "Save it as UTF-8, or make the fixes by hand.",
    )


def write_back(path: str, before: bytes, after: bytes) -> None:
    if is_read_only(Path(path)):
        raise SpragError(f"Cannot fix {path}: it is read-only.", "Make it writable.")
    if read_bytes(path) != before:
        raise SpragError(
            f"Cannot fix {path}: another program has just changed it.", "Run the command again."
        )
    write_atomically(Path(path), after)
