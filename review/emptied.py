"""Tells a file that was emptied or deleted from one that an editor is saving."""

import os
import time
from contextlib import suppress
from pathlib import Path

from ..core.stamps import stamp

SAVE_SECONDS = 1.0


def stays_as_seen(path: Path, seen: str) -> bool:
    """Waits until a save would be over. `seen` is the stamp from before the file was read."""
    time.sleep(min(SAVE_SECONDS, max(0.0, SAVE_SECONDS - _seconds_since_change(path))))
    return stamp(str(path)) == seen


def _seconds_since_change(path: Path) -> float:
    """A deletion shows in the folder."""
    for place in (path, *path.parents):
        with suppress(OSError):
            return time.time() - os.stat(place).st_mtime
    return 0.0
