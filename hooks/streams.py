"""Standard input and output as UTF-8 bytes, whatever the locale."""

from __future__ import annotations

import os
import sys

from ..core import fast_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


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


def parse_input(raw: bytes) -> dict[str, Any] | None:
    """None unless the input is a JSON object."""
    try:
        value = fast_json.loads(raw.decode("utf-8", "replace")) if raw else None
    except ValueError:
        return None
    return value if isinstance(value, dict) else None


def write_output(text: str) -> None:
    try:
        sys.stdout.buffer.write(text.encode("utf-8", "replace") + b"\n")
        sys.stdout.buffer.flush()
    except (AttributeError, OSError, ValueError):
        pass  # The client has stopped listening.
