"""The record in which the running watcher names itself, and the proof that it is still that one."""

from __future__ import annotations

import os
import sys
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

from .. import __version__
from ..config.files import write_record
from ..core.records import read_record
from . import runtime

if TYPE_CHECKING:
    import psutil

VERSION = 1


@dataclass(frozen=True)
class PidFile:
    pid: int
    born: float  # tells this process from a later one with the same pid
    release: str
    ready: bool = False  # the first pass is done
    polling: bool = False


def own_pidfile() -> PidFile:
    import psutil

    return PidFile(os.getpid(), _birth(psutil.Process()), __version__)


def write_pidfile(record: PidFile) -> None:
    write_record(runtime.record_file(), VERSION, asdict(record))


def read_pidfile() -> PidFile | None:
    try:
        return PidFile(**read_record(runtime.record_file(), VERSION))
    except TypeError:
        return None


def confirmed_process(record: PidFile) -> psutil.Process | None:
    """The recorded process, if it is alive, began when the record says, and is a watcher."""
    import psutil

    try:
        process = psutil.Process(record.pid)
        if abs(_birth(process) - record.born) < 0.005 and runtime.MODULE in process.cmdline():
            return process
    except (psutil.Error, TypeError, ValueError, OverflowError):
        pass
    return None


def _birth(process: psutil.Process) -> float:
    import psutil

    # Linux counts from boot, and its idea of when that was moves whenever the clock is set.
    origin = psutil.boot_time() if sys.platform == "linux" else 0.0
    return round(process.create_time() - origin, 3)
