"""Replaces files in one step, and keeps sprag's own processes out of each other's way."""

from __future__ import annotations

import glob
import hashlib
import json
import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from ..core import held_files
from ..core.held_files import COMMAND_SECONDS, HOOK_SECONDS, HeldError
from ..core.stamps import stamp
from ..errors import SpragError, TemporaryError
from .dry_run import is_dry_run
from .paths import state_folder

if TYPE_CHECKING:
    from filelock import BaseFileLock

LOCK_SECONDS = 60
_STAGED = ".sprag-tmp-"


def real_path(path: Path) -> Path:
    """Where a chain of symlinks ends, even if nothing is there yet."""
    return Path(os.path.realpath(path))


def key_for(path: Path) -> str:
    """A file name that stands for `path`."""
    return hashlib.sha256(os.fsencode(os.path.normcase(path))).hexdigest()[:16]


def is_read_only(path: Path) -> bool:
    """The mode counts too: a rename succeeds over a read-only file, and root may write anywhere."""
    if held_files.IS_WINDOWS and path.is_dir():
        # There the flag only marks a folder with an icon of its own, such as Documents.
        return False
    return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


def is_surely_read_only(path: Path) -> bool:
    """False for a file that is missing, or cannot be looked at."""
    try:
        return is_read_only(path)
    except OSError:
        return False


def write_atomically(
    path: Path, raw: bytes, *, mode: int = 0o600, seconds: float = COMMAND_SECONDS
) -> None:
    """A reader, or a kill, meets the old content or the new. `mode` is for a new file only.

    Waits for `seconds` if another program holds the file open.
    """
    with written_on_exit(path, raw, mode, seconds):
        pass


def write_record(path: Path, version: int, fields: Mapping[str, object]) -> None:
    write_atomically(path, record_bytes(version, fields))


def record_bytes(version: int, fields: Mapping[str, object], indent: int | None = 1) -> bytes:
    """What `core.records.read_record` reads. A path is written as a string."""
    return json.dumps({"version": version, **fields}, indent=indent, default=str).encode() + b"\n"


@contextmanager
def written_on_exit(
    path: Path, raw: bytes, mode: int, seconds: float = COMMAND_SECONDS
) -> Iterator[None]:
    """The bytes reach the disk before the block runs, and replace `path` if it succeeds."""
    if is_dry_run():
        yield
        return
    target = real_path(path)
    seen = stamp(str(target))
    try:
        with staged(target, raw, mode) as temporary:
            yield
            _when_free(target, seen, partial(os.replace, temporary, target), seconds, renames=True)
    except OSError as error:
        raise write_error(path, error) from None
    sync_folder(target.parent)


@contextmanager
def staged(target: Path, raw: bytes, mode: int) -> Iterator[Path]:
    """A file beside `target`, with its mode and owner, safely on disk and ready to replace it."""
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = target.with_name(f".{target.name}{_STAGED}{os.urandom(4).hex()}")
    try:
        old = target.stat()
    except FileNotFoundError:
        old = None
    first_mode = 0o600 if old else mode
    try:
        with open(temporary, "xb", opener=lambda name, how: os.open(name, how, first_mode)) as file:
            file.write(raw)
            file.flush()
            os.fsync(file.fileno())
        if old:
            _copy_access(old, temporary)
        yield temporary
    finally:
        with suppress(OSError):
            if held_files.IS_WINDOWS:
                temporary.chmod(0o600)  # A read-only file cannot be deleted there.
            held_files.delete(temporary, COMMAND_SECONDS)


def remove_staged(target: Path) -> None:
    """Clears away what killed writers left. The caller holds the lock on `target`."""
    for leftover in target.parent.glob(f".{glob.escape(target.name)}{_STAGED}*"):
        with suppress(OSError):
            remove(leftover, HOOK_SECONDS)


def remove(path: Path, seconds: float = COMMAND_SECONDS) -> None:
    """A file, a link, or a folder with all that it holds."""
    if is_dry_run():
        return
    if path.is_dir() and not path.is_symlink():
        held_files.patiently(partial(shutil.rmtree, path), path, seconds)
    else:
        _when_free(path, stamp(str(path)), partial(path.unlink, missing_ok=True), seconds)


def remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in () if is_dry_run() else folders:
        with suppress(OSError):
            held_files.patiently(folder.rmdir, folder, HOOK_SECONDS)


def sync_folder(folder: Path) -> None:
    """Makes a rename outlast a power cut, where the system allows it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_error(path: Path, error: OSError) -> SpragError:
    remedy = "Check the folder's permissions and the free disk space, then run the command again."
    return TemporaryError(
        f"Cannot write {path}: {error.strerror or error}.",
        error.remedy if isinstance(error, HeldError) else remedy,
    )


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Excludes other sprag processes and threads. The holder may take the same lock again."""
    from filelock import Timeout

    if is_dry_run():
        yield
        return
    path = state_folder() / "locks" / f"{name}.lock"
    lock = _lock_at(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=LOCK_SECONDS, poll_interval=0.01)
    except Timeout:
        raise TemporaryError(
            f"Another sprag process has locked {path} for {LOCK_SECONDS} seconds.",
            "Wait for it or stop it, then run the command again.",
        ) from None
    except OSError as error:
        raise write_error(path, error) from None
    try:
        yield
    finally:
        lock.release()


def _when_free(
    path: Path, seen: str, action: Callable[[], None], seconds: float, *, renames: bool = False
) -> None:
    """What the holder saves during the wait must not be written over, or deleted."""
    tries = count()

    def attempt() -> None:
        has_waited = next(tries) > 0
        held_files.refuse_while_written(path)
        if has_waited and stamp(str(path)) != seen:
            raise HeldError(path, "another program has just changed it")
        action()

    held_files.patiently(attempt, path, seconds, renames=renames)


@cache
def _lock_at(path: Path) -> BaseFileLock:
    from filelock import FileLock

    return FileLock(path, mode=0o600)


def _copy_access(old: os.stat_result, path: Path) -> None:
    if sys.platform != "win32":
        # Only root may give a file away, but anyone may pick one of their own groups.
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.chown(path, owner, group)
    path.chmod(stat.S_IMODE(old.st_mode))
