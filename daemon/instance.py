"""The life of the one watcher: its lock, its record, its signals and its end."""

import os
import signal
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from ..core import held_files
from ..core.stamps import stamp
from ..errors import SpragError
from . import process, runtime
from .log import log, open_log
from .loop import Loop
from .memory import withdraw_pauses
from .pidfile import own_pidfile, read_pidfile, write_pidfile
from .upgrade import Installation, UpgradeCheck

_SIGNAL_NAMES = ("SIGTERM", "SIGINT", "SIGHUP", "SIGBREAK")
_SIGNALS = [getattr(signal, name) for name in _SIGNAL_NAMES if hasattr(signal, name)]


def watch(*, is_service: bool) -> None:
    """Runs until it is asked to end. After an upgrade, the new version takes over."""
    runtime.make_folder()
    os.chdir(runtime.folder().anchor)  # A working directory in use cannot be unmounted.
    lock = FileLock(runtime.lock_file(), mode=0o600)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        if is_service:
            return  # A service manager would start us again and again after a failure.
        raise SpragError(
            "The watcher is already running.", "To stop it, run `sprag daemon stop`."
        ) from None
    try:
        open_log(echo=not is_service)
        is_upgraded = _Instance().run()
    finally:
        lock.release()
    if is_upgraded:
        _hand_over(is_service)


def _hand_over(is_service: bool) -> None:
    if not runtime.IS_WINDOWS:
        os.execv(sys.executable, [*runtime.command(), *sys.argv[1:]])
    elif is_service:
        process.spawn()
    else:
        process.run_in_foreground()


def _delete(path: Path) -> None:
    with suppress(OSError):
        held_files.delete(path, held_files.COMMAND_SECONDS)


class _Instance:
    def __init__(self) -> None:
        self._upgrade = UpgradeCheck()
        self._loop = Loop()
        self._record = own_pidfile()
        self._lock_path, self._record_path = str(runtime.lock_file()), str(runtime.record_file())
        self._lock_inode = os.stat(self._lock_path).st_ino
        self._record_stamp = ""
        self._is_stopping = False

    def run(self) -> bool:
        """True if it ended for an upgrade."""
        for number in _SIGNALS:
            if number == signal.SIGTERM or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                signal.signal(number, self._stop)
        _delete(runtime.stop_file())  # It was meant for an earlier watcher.
        write_pidfile(self._record)
        log.info("Started: sprag %s, pid %d.", self._record.release, self._record.pid)
        while not self._is_asked_to_end():
            if not self._holds_lock():
                log.info("Stopped: the lock file was removed.")
                return False
            match self._upgrade.look():
                case Installation.SAME:
                    self._step()
                case Installation.UPGRADED if not self._is_asked_to_end():
                    self._loop.watches.close()
                    log.info("sprag was upgraded. Restarting.")
                    return True
                case Installation.REMOVED:
                    log.info("sprag was removed.")
                    break
            self._loop.sleep()
        self._loop.watches.close()
        _delete(runtime.record_file())
        withdraw_pauses()
        log.info("Stopped.")
        return False

    def _stop(self, *_: object) -> None:
        self._is_stopping = True
        self._loop.wake()

    def _is_asked_to_end(self) -> bool:
        return self._is_stopping or (runtime.IS_WINDOWS and runtime.stop_file().exists())

    def _holds_lock(self) -> bool:
        """A lock on a deleted file keeps no second watcher out."""
        try:
            return os.stat(self._lock_path).st_ino == self._lock_inode
        except OSError:
            return False

    def _step(self) -> None:
        try:
            self._loop.step()
            self._keep_record()
        except Exception:
            log.exception("Unexpected error. Still watching.")

    def _keep_record(self) -> None:
        """Without its record, the watcher could not be stopped."""
        seen, polling = stamp(self._record_path), self._loop.watches.polling
        if seen == self._record_stamp and polling == self._record.polling:
            return
        self._record = replace(self._record, ready=True, polling=polling)
        if read_pidfile() != self._record and self._holds_lock():
            write_pidfile(self._record)
        self._record_stamp = seen
