"""Takes the client's own lock: a folder beside the settings file, held for the time of a write."""

import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ...core.held_files import HOOK_SECONDS, patiently

STALE_SECONDS = 10.0  # the client breaks an older lock too
OWN_STALE_SECONDS = 0.5
# Nothing is ever put into the folder, so its mode is free to say that sprag made it.
_OWN_MODE = 0o500
# Windows keeps no mode. There the last digits of the folder's time say it, in nanoseconds.
_OWN_DIGITS, _DIGITS_BELOW = 5_772_100, 10_000_000


@contextmanager
def client_lock(settings: Path) -> Iterator[None]:
    """Waits for the lock. Where it cannot be had at all, goes on without, as the client does."""
    lock = _lock_of(settings)
    is_held = _acquire(lock)
    try:
        yield
    finally:
        if is_held:
            with suppress(OSError):
                patiently(lock.rmdir, lock, HOOK_SECONDS)


def remove_abandoned(settings: Path) -> None:
    """Clears away a lock that a killed sprag left."""
    with suppress(OSError):
        if _is_ours(_lock_of(settings).lstat()):
            with client_lock(settings):
                pass


def _lock_of(settings: Path) -> Path:
    return settings.with_name(settings.name + ".lock")


def _acquire(lock: Path) -> bool:
    deadline = time.monotonic() + STALE_SECONDS + 1
    while time.monotonic() < deadline:
        try:
            lock.mkdir(_OWN_MODE)
        except FileExistsError:
            if not _wait_or_break(lock):
                return False
        except OSError:
            return False
        else:
            _mark_as_ours(lock)
            return True
    return False


def _mark_as_ours(lock: Path) -> None:
    with suppress(OSError):
        if not _is_ours(status := lock.lstat()):
            marked = status.st_mtime_ns // _DIGITS_BELOW * _DIGITS_BELOW + _OWN_DIGITS
            os.utime(lock, ns=(marked, marked))


def _is_ours(status: os.stat_result) -> bool:
    has_our_mode = stat.S_IMODE(status.st_mode) == _OWN_MODE
    return has_our_mode or status.st_mtime_ns % _DIGITS_BELOW == _OWN_DIGITS


def _wait_or_break(lock: Path) -> bool:
    """False if waiting cannot help, because what is there is not the client's kind of lock."""
    try:
        status = lock.lstat()
        longest = OWN_STALE_SECONDS if _is_ours(status) else STALE_SECONDS
        if abs(time.time() - status.st_mtime) > longest:
            lock.rmdir()
        else:
            time.sleep(0.005)
    except OSError as error:
        return isinstance(error, FileNotFoundError)
    return stat.S_ISDIR(status.st_mode)
