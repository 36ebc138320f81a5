"""Sets up standard output and standard error, so that no character is lost or stops a command."""

import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO


def prepare_output() -> None:
    sys.stdout, sys.stderr = _prepared(sys.stdout), _prepared(sys.stderr)


def _prepared(stream: "TextIO | None") -> "TextIO":
    """A terminal keeps its encoding. Files and programs get UTF-8 and LF, whatever the system."""
    stream = stream or open(os.devnull, "w")  # noqa: SIM115 - a script may have closed it
    if isinstance(stream, io.TextIOWrapper):
        if not stream.isatty():
            stream.reconfigure(encoding="utf-8", newline="\n")
        stream.reconfigure(errors="backslashreplace")
    return stream
