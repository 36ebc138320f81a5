"""Ends every process that a hook has started on Linux or macOS."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil

assert sys.platform != "win32"

_GRACE_SECONDS = 1  # between asking a process to end, and killing it


class ProcessFamily:
    CREATION_FLAGS = 0

    def __init__(self, child: subprocess.Popen[bytes]) -> None:
        """`child` leads a session of its own."""
        self._child = child

    def end(self) -> None:
        child = self._child
        descendants: list[psutil.Process] = []  # Some may have left the group.
        with suppress(psutil.Error):
            if child.returncode is None:
                descendants = psutil.Process(child.pid).children(recursive=True)
        with suppress(OSError, subprocess.TimeoutExpired):
            os.killpg(child.pid, signal.SIGTERM)
            child.wait(_GRACE_SECONDS)
        with suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)
        child.kill()
        for process in descendants:
            with suppress(psutil.Error):
                process.kill()
