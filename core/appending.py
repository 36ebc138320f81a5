"""Adds to the end of a file that other hooks add to at the same moment."""

import os
import sys

from .held_files import HOOK_SECONDS, open_to_write, patiently

_TURN_BYTE = 2**30  # far behind the end, as nobody else can read a byte that is locked
_TURN_SECONDS = 2.0  # A turn is one write, but a busy machine may interrupt the hook that has it.


def append(path: str, raw: bytes, *, limit: int = _TURN_BYTE) -> None:
    """Makes the file and its folder if need be. A file that has reached `limit` stays as it is."""
    try:
        descriptor = open_to_write(path, os.O_APPEND, HOOK_SECONDS)
    except FileNotFoundError:
        os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
        descriptor = open_to_write(path, os.O_APPEND, HOOK_SECONDS)
    has_turn = _lock(descriptor, path, is_taking=True)
    try:
        if os.lseek(descriptor, 0, os.SEEK_END) < limit:
            os.write(descriptor, raw)
    finally:
        if has_turn:
            _lock(descriptor, path, is_taking=False)
        os.close(descriptor)


def _lock(descriptor: int, path: str, *, is_taking: bool) -> bool:
    """Windows appends by a seek and a write, so two hooks could write over each other."""
    if sys.platform == "win32":
        import msvcrt

        how = msvcrt.LK_NBLCK if is_taking else msvcrt.LK_UNLCK
        try:
            os.lseek(descriptor, _TURN_BYTE, os.SEEK_SET)
            patiently(lambda: msvcrt.locking(descriptor, how, 1), path, _TURN_SECONDS)
        except OSError:
            return False  # Writing out of turn is still better than not writing.
        return True
    return False
