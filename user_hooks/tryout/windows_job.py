"""Keeps hold of every process that a hook starts on Windows, which has no process groups.

Following parents is not enough there: the chain breaks wherever one of them has already ended.
"""

import ctypes
import subprocess
import sys
import weakref
from ctypes import wintypes

import psutil

assert sys.platform == "win32"

_SET_QUOTA_AND_TERMINATE = 0x101
_kernel = ctypes.WinDLL("kernel32")
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE


class ProcessFamily:
    CREATION_FLAGS = 0x4  # suspended, so that it starts no child before it is in the job

    def __init__(self, child: subprocess.Popen[bytes]) -> None:
        self._child = child
        self._job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        weakref.finalize(self, _kernel.CloseHandle, self._job)  # That ends no process.
        process = wintypes.HANDLE(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, child.pid))
        _kernel.AssignProcessToJobObject(self._job, process)
        _kernel.CloseHandle(process)
        psutil.Process(child.pid).resume()

    def end(self) -> None:
        _kernel.TerminateJobObject(self._job, 1)
        self._child.kill()  # in case the system refused the job
