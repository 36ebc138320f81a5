"""Standard input and output as UTF-8 bytes, whatever the locale."""

import os
import sys


def read_input(wait: float | None = None) -> bytes:
    """With `wait`, gives up after that many seconds if nothing has been sent."""
    try:
        if sys.stdin is None or sys.stdin.isatty():
            return b""
        if wait is not None and os.name == "posix":
            import select

            if not select.select([sys.stdin], [], [], wait)[0]:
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
