"""Standard input and output as UTF-8 bytes, whatever the locale."""

import sys


def read_input() -> bytes:
    try:
        if sys.stdin is None or sys.stdin.isatty():
            return b""
        return sys.stdin.buffer.read()
    except (OSError, ValueError):
        return b""


def write_output(text: str) -> None:
    try:
        sys.stdout.buffer.write(text.encode("utf-8", "replace") + b"\n")
        sys.stdout.buffer.flush()
    except (AttributeError, OSError, ValueError):
        pass  # The client has stopped listening.
