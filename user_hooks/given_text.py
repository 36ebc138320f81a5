"""Reads text that the user gives to a command: a file, a pipe, or standard input."""

import re
import sys
from typing import NamedTuple

from ..core import merge_conflict
from ..core.text_files import too_large, unreadable
from ..errors import SpragError
from ..prose.decoding import decode, plain_lines

STDIN = "-"
_INDENT = re.compile(r"(?m)^[^\S\n]+")  # A web page writes it with no-break spaces.


class Given(NamedTuple):
    text: str  # with LF for line ends, and plain spaces for indentation
    name: str  # for messages


def read_given(path: str, limit: int) -> Given:
    name = "Standard input" if path == STDIN else path
    if len(raw := _read(path, limit + 1)) > limit:
        raise too_large(name, limit)
    if not (decoded := decode(raw)):
        raise SpragError(f"{name} is not text in a known encoding.", "Save it as UTF-8.")
    text = _INDENT.sub(lambda indent: " " * len(indent[0]), plain_lines(decoded.text))
    if line := merge_conflict.conflict_line(text):
        raise SpragError(f"{name} has a merge conflict on line {line}.", merge_conflict.REMEDY)
    return Given(text, name)


def _read(path: str, size: int) -> bytes:
    if path == STDIN:
        return sys.stdin.buffer.read(size) if sys.stdin else b""
    try:
        with open(path, "rb") as file:
            return file.read(size)
    except OSError as error:
        if path.lstrip().startswith(("{", '"')):
            remedy = (
                "Save the JSON in a file, or send it to standard input and give `-` as the name."
            )
            raise SpragError("You gave JSON, but sprag needs a file name.", remedy) from None
        raise unreadable(path, error) from None
