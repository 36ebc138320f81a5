"""Starts, stops and asks after the watcher's process."""

from __future__ import annotations

import os
import signal
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, NoReturn

from ..config.watcher_alerts import current_alerts
from ..core import alerts, held_files
from ..errors import SpragError
from . import runtime
from .pidfile import confirmed_process, read_pidfile

if TYPE_CHECKING:
    import subprocess

    import psutil

START_SECONDS = 90
STOP_SECONDS = 10
_POLL_SECONDS = 0.02


@dataclass(frozen=True)
class DaemonStatus:
    running: bool = False
    pid: int | None = None
    ready: bool = False
    polling: bool = False
    started: float | None = None
    release: str | None = None
    paused_files: tuple[str, ...] = ()

    @property
    def paused(self) -> bool:
        return bool(self.paused_files)


def status() -> DaemonStatus:
    record = read_pidfile()
    process = confirmed_process(record) if record else None
    if record is None or process is None:
        return DaemonStatus()
    standing = current_alerts()
    return DaemonStatus(
        running=True,
        pid=record.pid,
        ready=record.ready,
        polling=record.polling,
        started=process.create_time(),
        release=record.release,
        paused_files=tuple(alert["path"] for alert in standing if alert["kind"] == alerts.PAUSED),
    )


def start() -> bool:
    """Returns once a watcher holds the lock and has made its first pass. False if one ran already.

    Of several that are started at once, those that miss the lock exit with 0.
    """
    child = None
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        is_child_alive = child is not None and child.poll() is None
        now = status()
        if now.ready and not is_child_alive:
            return False
        # On Windows, a virtual environment's python.exe is a launcher with a pid of its own.
        if now.ready and child and (now.pid == child.pid or runtime.IS_WINDOWS):
            return True
        if child and child.returncode:
            raise SpragError(
                f"The watcher exited with code {child.returncode} as it started.",
                "`sprag daemon run` shows why.",
            )
        if not now.running and not is_child_alive:
            child = spawn()
        time.sleep(_POLL_SECONDS)
    raise SpragError(
        f"The watcher is not ready after {START_SECONDS} seconds.", "See `sprag daemon logs`."
    )


def stop() -> bool:
    """Returns once the watcher is gone. False if none was running."""
    record = read_pidfile()
    process = confirmed_process(record) if record else None
    if process is None:
        return False
    import psutil

    try:
        _ask_to_end(process)
        if not _has_ended(process):
            for stuck in (*process.children(), process):
                stuck.kill()
            _has_ended(process)
    except psutil.NoSuchProcess:
        pass
    except psutil.AccessDenied:
        raise SpragError(
            f"The watcher (pid {process.pid}) belongs to another user.", "Stop it as that user."
        ) from None
    finally:
        with suppress(OSError):
            held_files.delete(runtime.stop_file(), held_files.COMMAND_SECONDS)
    return True


def run_in_foreground() -> NoReturn:
    """Becomes the watcher, leaving behind the memory that the command line's imports took."""
    command = runtime.command()
    if runtime.IS_WINDOWS:  # Its `exec` quotes nothing, and returns to the shell at once.
        import subprocess

        signal.signal(signal.SIGINT, lambda *_: None)  # The watcher gets Ctrl-C too, and ends.
        sys.exit(subprocess.call(command, env=runtime.environment()))
    os.execve(command[0], command, runtime.environment())


def spawn() -> subprocess.Popen[bytes]:
    import subprocess  # `sprag status` imports this module, and starts nothing.

    # Finds an unwritable state folder while there is still someone to tell.
    runtime.make_folder()
    return subprocess.Popen(
        [*runtime.command(), runtime.SERVICE_FLAG],
        env=runtime.environment(),
        cwd=runtime.folder().anchor,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        **runtime.detached(),
    )


def _ask_to_end(process: psutil.Process) -> None:
    if runtime.IS_WINDOWS:  # `terminate` kills outright there.
        with suppress(OSError):
            runtime.stop_file().touch()
            return
    process.terminate()


def _has_ended(process: psutil.Process) -> bool:
    """`Process.wait` would wait for ever on a zombie that nobody reaps, as in a container."""
    import psutil

    deadline = time.monotonic() + STOP_SECONDS
    while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
        if time.monotonic() > deadline:
            return False
        time.sleep(_POLL_SECONDS)
    return True
