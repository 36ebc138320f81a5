"""Adds to the end of a file that other hooks add to at the same moment."""

import os
import sys
import time

from .held_files import HOOK_SECONDS, open_to_write

_TURN_BYTE = 2**30  # far behind the end, as nobody else can read a byte that is locked
_TURN_SECONDS = 1.0  # A turn is one write, but a busy machine may interrupt the hook that has it.


def append(path: str, raw: bytes, *, limit: int = _TURN_BYTE) -> None:
    """Makes the file and its folder if need be. A file that has reached `limit` stays as it is."""
    try:
        descriptor = open_to_write(path, os.O_APPEND, HOOK_SECONDS)
    except FileNotFoundError:
        os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
        descriptor = open_to_write(path, os.O_APPEND, HOOK_SECONDS)
    has_turn = sys.platform == "win32" and _await_turn(descriptor)
    try:
        if os.lseek(descriptor, 0, os.SEEK_END) < limit:
            os.write(descriptor, raw)
    finally:
        if has_turn:
            _lock(descriptor, is_taking=False)
        os.close(descriptor)


def _await_turn(descriptor: int) -> bool:
    """Windows appends by a seek and a write, so two hooks could write over each other."""
    deadline = time.monotonic() + _TURN_SECONDS
    while not _lock(descriptor, is_taking=True):
        if time.monotonic() > deadline:
            return False  # Writing out of turn is still better than not writing.
        time.sleep(0.001)
    return True


def _lock(descriptor: int, *, is_taking: bool) -> bool:
    if sys.platform == "win32":
        import msvcrt

        try:
            os.lseek(descriptor, _TURN_BYTE, os.SEEK_SET)
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK if is_taking else msvcrt.LK_UNLCK, 1)
        except OSError:
            return False
    return True
