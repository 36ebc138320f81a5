"""Tells whether a file has changed, without reading it."""

import os

MISSING = "missing"
NO_FOLDER = "no folder"


def stamp(path: str) -> str:
    """Changes when the file is written, replaced, relinked, removed or given another mode."""
    try:
        found = os.stat(path)
    except OSError:
        return MISSING if os.path.isdir(os.path.dirname(path)) else NO_FOLDER
    return f"{found.st_ino} {found.st_size} {found.st_mtime_ns} {found.st_ctime_ns}"
