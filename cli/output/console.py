"""Finds out whether a stream is a terminal, and whether that obeys escape codes."""

import os
import sys
from functools import cache
from typing import TextIO

_ESCAPE_MODE = 0x4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING


def is_terminal(stream: TextIO | None) -> bool:
    """On Windows, `isatty` alone would take NUL for one."""
    return stream is not None and stream.isatty() and _add_console_mode(stream, 0)


def obeys_escapes(stream: TextIO) -> bool:
    """A console window of Windows prints the codes as text until it is told otherwise."""
    is_able = stream.isatty() and os.environ.get("TERM") != "dumb"
    return is_able and _add_console_mode(stream, _ESCAPE_MODE)


@cache
def _add_console_mode(terminal: TextIO, added: int) -> bool:
    if sys.platform == "win32":
        import ctypes
        import msvcrt
        from ctypes.wintypes import DWORD, HANDLE

        try:
            handle = HANDLE(msvcrt.get_osfhandle(terminal.fileno()))
        except OSError:
            return True  # It is no console, but something that stands in for a terminal.
        kernel, mode = ctypes.windll.kernel32, DWORD()
        if not kernel.GetConsoleMode(handle, ctypes.byref(mode)):
            return False
        return not added or bool(kernel.SetConsoleMode(handle, mode.value | added))
    return True
