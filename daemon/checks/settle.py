"""Reads a settings file, once it is safe to believe what it holds."""

import os
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from ...config.settings.document import Document, parse_document, read_content
from ...core import held_files
from ...core.stamps import stamp
from ...errors import SpragError

# How long each state must last. A file that parses is whole, and needs no wait.
BLANK_SECONDS = 1.0  # a writer in place starts by emptying the file
MISSING_SECONDS = 0.4  # some editors move the old file away first
BROKEN_SECONDS = 0.4
_POLL_SECONDS = 0.02


@dataclass(frozen=True)
class Sight:
    stamp: str
    raw: bytes | None
    content: Document | SpragError


@dataclass(frozen=True)
class Look:
    stamp: str
    when: float  # by the monotonic clock


def read_when_quiet(path: Path, last_stamp: str, earlier: Look) -> Sight | None:
    """None if the file is still being written. The time since an `earlier` look counts."""
    sight = _read(path)
    if sight.stamp != last_stamp:
        deadline = time.monotonic() + _seconds_to_wait(path, sight, earlier)
        while time.monotonic() < deadline and stamp(str(path)) == sight.stamp:
            time.sleep(_POLL_SECONDS)
    return sight if stamp(str(path)) == sight.stamp else None


def is_awaiting_content(sight: Sight) -> bool:
    """Whether the file is empty and still open for writing, as in `slow-program > file`."""
    document = sight.content
    if not (isinstance(document, Document) and document.exists and document.is_blank):
        return False
    if held_files.IS_WINDOWS:
        return held_files.has_writer(document.path)
    real = os.path.realpath(document.path)
    for process in psutil.process_iter():
        try:
            opened = process.open_files()
        except (psutil.Error, OSError):
            continue
        # Only Linux tells the mode.
        if any(file.path == real and getattr(file, "mode", "w") != "r" for file in opened):
            return True
    return False


def _read(path: Path) -> Sight:
    seen, raw = stamp(str(path)), None
    try:
        raw = read_content(path)
        return Sight(seen, raw, parse_document(raw, path))
    except SpragError as error:
        return Sight(seen, raw, error)


def _seconds_to_wait(path: Path, sight: Sight, earlier: Look) -> float:
    if isinstance(sight.content, SpragError):
        return BROKEN_SECONDS - _age(path)
    if not sight.content.exists:
        waited = time.monotonic() - earlier.when if earlier.stamp == sight.stamp else 0.0
        return MISSING_SECONDS - waited
    return BLANK_SECONDS - _age(path) if sight.content.is_blank else 0.0


def _age(path: Path) -> float:
    try:
        return max(0.0, time.time() - path.stat().st_mtime)
    except OSError:
        return 0.0
