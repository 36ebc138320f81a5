"""Small bars, in block characters where the terminal has them."""

import math
import os
import sys
from collections.abc import Iterable

NO_VALUE = "."
_BLOCKS = "▁▂▃▄▅▆▇█"
_ASCII = "_-=#"


def bar(value: float, largest: float, cells: int) -> str:
    """Only zero is empty."""
    # Lower than a full block, so that the bars of two rows do not touch.
    cell = _BLOCKS[-2] if _has_blocks() else _ASCII[-1]
    return cell * math.ceil(value / (largest or 1) * cells)


def sparkline(values: Iterable[float | None], largest: float) -> str:
    """A cell for each value. Only zero is at the bottom."""
    levels = _BLOCKS if _has_blocks() else _ASCII
    steps = len(levels) - 1
    return "".join(
        NO_VALUE if value is None else levels[math.ceil(value / (largest or 1) * steps)]
        for value in values
    )


def _has_blocks() -> bool:
    """The font of Linux's own console lacks most of them."""
    can_encode = "?" not in _BLOCKS.encode(sys.stdout.encoding, "replace").decode("latin-1")
    return can_encode and os.environ.get("TERM") != "linux"
