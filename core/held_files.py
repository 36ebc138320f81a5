"""Waits for a file that another program holds open.

Windows refuses to replace or delete such a file, and sometimes to read it. The holder is most often
a virus scanner, an editor or sprag's own chip, and lets go in a moment.
"""

from __future__ import annotations

import os
import sys
import time

from ..errors import TemporaryError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from io import BufferedReader
    from typing import TypeVar

    T = TypeVar("T")
    AnyPath = str | os.PathLike[str]

COMMAND_SECONDS = 2.0
HOOK_SECONDS = 0.1  # Also for whatever sprag can do without.
IS_WINDOWS = sys.platform == "win32"

_FIRST_PAUSE, _LONGEST_PAUSE = 0.002, 0.1
_SHARE_NOTHING, _SHARE_ALL_BUT_WRITING = 0, 5
_SHARING_VIOLATION = 32


class HeldError(OSError):
    """The wait is over. Windows' own words, "Access is denied", would blame the permissions."""

    remedy = "Close that program or let it finish, then run the command again."

    def __init__(self, path: AnyPath, reason: str = "another program has it open") -> None:
        super().__init__(None, reason, os.fspath(path))

    def __str__(self) -> str:
        return f"{self.filename}: {self.strerror}"

    def as_unreadable(self) -> TemporaryError:
        return TemporaryError(f"Cannot read {self}.", self.remedy)


def patiently(
    action: Callable[[], T], path: AnyPath, seconds: float, *, renames: bool = False
) -> T:
    """Repeats `action` on `path` while it is refused. It must bear repeating.

    One that `renames` is repeated on any system, since the drive may be a Windows machine's.
    """
    deadline, pause = time.monotonic() + seconds, _FIRST_PAUSE
    while True:
        try:
            return action()
        except PermissionError as error:
            if not (IS_WINDOWS or renames):
                raise
            if time.monotonic() >= deadline:
                # Of a held destination, Windows says only that access is denied.
                is_said = getattr(error, "winerror", None) == _SHARING_VIOLATION
                if is_said or _conflicts(path, _SHARE_NOTHING):
                    raise HeldError(path) from None
                raise
        time.sleep(pause)
        pause = min(2 * pause, _LONGEST_PAUSE)


def open_to_read(path: AnyPath, seconds: float) -> BufferedReader:
    return patiently(lambda: open(path, "rb"), path, seconds)


def read_bytes(path: AnyPath, seconds: float) -> bytes:
    """For our own small files, where setting up a buffer would take longer than the reading."""
    with patiently(lambda: open(path, "rb", buffering=0), path, seconds) as file:
        return file.readall()


def open_to_write(path: str, flags: int, seconds: float) -> int:
    """A new file is for its owner alone. Line ends are written as they are."""
    flags |= os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0)
    return patiently(lambda: os.open(path, flags, 0o600), path, seconds)


def replace(source: AnyPath, target: AnyPath, seconds: float) -> None:
    """Only for sprag's own files: what the holder writes meanwhile is lost."""
    patiently(lambda: os.replace(source, target), target, seconds, renames=True)


def delete(path: AnyPath, seconds: float) -> None:
    """A file that is not there is no error."""
    try:
        patiently(lambda: os.unlink(path), path, seconds)
    except FileNotFoundError:
        pass


def has_writer(path: AnyPath) -> bool:
    """Whether a program has the file open to write it, or keeps readers out. Only Windows tells."""
    return _conflicts(path, _SHARE_ALL_BUT_WRITING)


def refuse_while_written(path: AnyPath) -> None:
    """For an action that compares a file and then replaces it.

    Without this, the holder could write and let go between those two steps.
    """
    if has_writer(path):
        raise PermissionError(None, "another program is writing to it", os.fspath(path))


def _conflicts(path: AnyPath, share: int) -> bool:
    """Whether another program's handle forbids one for reading that shares only this much."""
    if sys.platform == "win32":
        import ctypes
        from ctypes.wintypes import DWORD, HANDLE

        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateFileW.restype = HANDLE
        read, existing = DWORD(0x80000000), 3
        handle = kernel.CreateFileW(os.fspath(path), read, share, None, existing, 0, None)
        if handle == HANDLE(-1).value:
            return ctypes.get_last_error() == _SHARING_VIOLATION
        kernel.CloseHandle(HANDLE(handle))
    return False
