"""Finds out whether a stream obeys the escape codes for colours and for clearing a line."""

import os
import sys
from functools import cache
from typing import TextIO

_ESCAPE_MODE = 0x4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING


def obeys_escapes(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb" and _switch_on(stream)


@cache
def _switch_on(terminal: TextIO) -> bool:
    """A console window of Windows prints the codes as text until it is told otherwise."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt
        from ctypes.wintypes import DWORD, HANDLE

        try:
            handle = HANDLE(msvcrt.get_osfhandle(terminal.fileno()))
        except OSError:
            return True  # It is no console, but something that stands in for a terminal.
        kernel, mode = ctypes.windll.kernel32, DWORD()
        is_console = kernel.GetConsoleMode(handle, ctypes.byref(mode))
        return bool(is_console and kernel.SetConsoleMode(handle, mode.value | _ESCAPE_MODE))
    return True
