"""Reads a file that a person may have saved, within a limit."""

from __future__ import annotations

import os

from ..errors import SpragError
from ..prose.decoding import USUAL_ENCODINGS, Decoded, decode, plain_lines
from .held_files import COMMAND_SECONDS, HOOK_SECONDS, IS_WINDOWS, HeldError, open_to_read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

KB, MB = 1024, 1024 * 1024


def read_start(path: str, limit: int, seconds: float = COMMAND_SECONDS) -> bytes:
    """At most one byte more than `limit`. It waits `seconds` for a file that is held."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise SpragError(f"{path} is not a regular file.", "Use a regular file in its place.")
    try:
        with open_to_read(path, seconds) as file:
            # Asking for the whole limit would reserve that much memory for every file.
            expected = min(os.fstat(file.fileno()).st_size, limit) + 1
            start = file.read(expected)
            return start + file.read(limit + 1 - expected) if len(start) == expected else start
    except OSError as error:
        raise unreadable(path, error) from None


def unreadable(path: str, error: OSError) -> SpragError:
    if isinstance(error, HeldError):
        return error.as_unreadable()
    if IS_WINDOWS and has_wildcard(path):
        return SpragError(f"No file matches {path}.", "Check the pattern and the current folder.")
    remedy = "Check the path and its permissions."
    return SpragError(f"Cannot read {path}: {error.strerror}.", remedy)


def has_wildcard(path: str) -> bool:
    r"""No name on Windows can hold these two. `\\?\` only starts a long path."""
    return not {"*", "?"}.isdisjoint(os.path.splitdrive(path)[1])


def too_large(path: str, limit: int) -> SpragError:
    size = f"{limit // KB} KB" if limit < MB else f"{limit // MB} MB"
    return SpragError(f"{path} is too large: the limit is {size}.", "Make it smaller.")


def read_text(path: str | os.PathLike[str], limit: int = MB) -> Decoded:
    return _decoded(read_whole(str(path), limit), str(path), USUAL_ENCODINGS)


def read_plain_text(path: str, limit: int, encodings: Sequence[str] = USUAL_ENCODINGS) -> str:
    """For the hooks, which never write a file back. Line ends are LF."""
    return plain_text(read_whole(path, limit, HOOK_SECONDS), path, encodings)


def plain_text(raw: bytes, path: str, encodings: Sequence[str]) -> str:
    # `decode` reads UTF-8 alike, but its library takes longer to import than a hook to run.
    text = raw.decode("utf-8", "replace")
    if text.encode() != raw or "\0" in text:
        text = _decoded(raw, path, encodings).text
    return plain_lines(text)


def read_whole(path: str, limit: int, seconds: float = COMMAND_SECONDS) -> bytes:
    if len(raw := read_start(path, limit, seconds)) > limit:
        raise too_large(path, limit)
    return raw


def _decoded(raw: bytes, path: str, encodings: Sequence[str]) -> Decoded:
    if decoded := decode(raw, encodings):
        return decoded
    raise SpragError(f"{path} is not a text file in a known encoding.", "Save it as UTF-8.")
