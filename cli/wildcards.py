"""Expands the wildcards in paths on Windows, whose shells leave that to each program."""

import glob
import os
import sys
from collections.abc import Iterable

from ..core.text_files import has_wildcard

SHELL_EXPANDS = sys.platform != "win32"


def expanded(paths: Iterable[str]) -> list[str]:
    """A pattern that matches nothing stays, so that it is reported like any missing file."""
    if SHELL_EXPANDS:
        return list(paths)
    return [match for path in paths for match in _matches(_from_home(path))]


def _from_home(path: str) -> str:
    """Only `~` by itself: Word keeps files such as `~$notes.docx`."""
    return os.path.expanduser(path) if path.replace(os.sep, "/").split("/")[0] == "~" else path


def _matches(path: str) -> list[str]:
    if not has_wildcard(path):
        return [path]
    drive, rest = os.path.splitdrive(path)
    # Brackets are common in names, as in `[공지] 안내.md`, and so never a wildcard.
    found = sorted(glob.glob(drive + rest.replace("[", "[[]"), recursive=True))
    return [os.path.join(os.curdir, name) if name == "-" else name for name in found] or [path]
