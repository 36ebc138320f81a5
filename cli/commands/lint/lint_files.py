"""Reads the files that `lint` checks, and writes them back as they were saved."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from ....core.lint import MAX_BYTES
from ....errors import SpragError
from ....prose.decoding import Decoded, decode

STDIN = "-"


def read_bytes(path: str) -> bytes:
    """One byte more than the limit, at most."""
    try:
        if path == STDIN:
            return sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        if os.path.exists(path) and not os.path.isfile(path):
            raise SpragError(f"{path} is not a regular file.", "Pipe it to `lint -` instead.")
        with open(path, "rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise unreadable(path, error) from None


def text_of(raw: bytes, name: str, encodings: list[str]) -> Decoded:
    if len(raw) > MAX_BYTES:
        cause, remedy = "is too large: the limit is 10 MB", "Split it."
    elif decoded := decode(raw, encodings):
        return decoded
    elif b"\0" in raw:
        cause, remedy = "is not a text file: it holds NUL bytes", "If it is text, save it as UTF-8."
    else:
        cause = f"is not wholly in one of these encodings: {', '.join(['utf_8', *encodings])}"
        cause, remedy = cause.replace("_", "-"), "Save it as UTF-8."
    raise SpragError(
        f"{name} {cause}.",
        f"{remedy} To skip it in a folder, list it under `ignore` in .sprag.toml.",
    )


def unreadable(path: str, error: OSError) -> SpragError:
    return SpragError(
        f"Cannot read {path}: {error.strerror}.", "Check the path and its permissions."
    )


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


def write_back(path: str, raw: bytes) -> None:
    from ....config.files import is_read_only, write_atomically

    if is_read_only(Path(path)):
        raise SpragError(f"Cannot fix {path}: it is read-only.", "Make it writable.")
    write_atomically(Path(path), raw)
