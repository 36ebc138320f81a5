"""The one way a settings file is written: lock, snapshot, compare, rename, verify."""

import os
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from pathlib import Path

from ...core import held_files
from ...errors import SpragError, TemporaryError
from .. import files
from ..dry_run import is_dry_run
from . import own_writes, snapshots
from .change import Change
from .client_lock import client_lock, remove_abandoned
from .document import Document, read_content, read_document
from .snapshot_record import Cause

ATTEMPTS = 20


class ReadOnlyError(SpragError):
    """The file or its folder is protected. That is the user's decision, so sprag leaves it."""

    def __init__(self, change: Change, protected: Path) -> None:
        what = "it" if protected == change.path else protected
        super().__init__(
            f"Cannot change {change.path}: {what} is read-only.",
            "Make it writable, or make this change in the source that the file is made from:\n"
            + change.diff(),
        )


def edit(path: Path, transform: Callable[[Document], Document], *, cause: Cause) -> Change:
    """Applies `transform`, again if another program gets in between. It must bear repeating."""

    def propose() -> Change:
        document = read_document(path)
        return Change(path, document.content, transform(document).content)

    # The user's entries may be restored into a deleted file that comes back, secrets included.
    is_back = not os.path.exists(path) and any(s.entries for s in snapshots.history(path))
    return _commit(path, propose, cause, 0o600 if is_back else 0o644)


def edit_bytes(
    path: Path, transform: Callable[[bytes | None], bytes | None], *, cause: Cause
) -> Change:
    """Like `edit`, for a file that may not parse. None stands for no file."""

    def propose() -> Change:
        before = read_content(path)
        return Change(path, before, transform(before))

    # A deleted file that comes back may hold secrets, and its old mode is unknown.
    return _commit(path, propose, cause, new_mode=0o600)


def locked(path: Path) -> AbstractContextManager[None]:
    """Keeps other sprag processes off the file, under any of its names."""
    return files.locked(f"settings-{files.key_for(files.real_path(path))}")


def _commit(path: Path, propose: Callable[[], Change], cause: Cause, new_mode: int) -> Change:
    if is_dry_run():
        return propose()
    with locked(path):
        files.remove_staged(files.real_path(path))
        if cause.is_claude_file:
            remove_abandoned(path)
        written = None
        for attempt in range(ATTEMPTS):
            change = propose()
            if not change.changed:
                return written or change
            _check_writable(change)
            snapshots.take(path, change.before, cause.before())
            if _swap(change, new_mode, cause):
                written = change
                # The write has happened, so a full state folder must not make it look failed.
                with suppress(SpragError):
                    snapshots.take(path, change.after, cause)
                if cause.is_claude_file:
                    with suppress(SpragError):
                        own_writes.accept(change, cause.origin)
                if read_content(path) == change.after:
                    return change
            time.sleep(0.005 * attempt)
    raise TemporaryError(
        f"Another program keeps changing {path}.", "Let it finish, then run the command again."
    )


def _check_writable(change: Change) -> None:
    target = files.real_path(change.path)
    folder = next(parent for parent in target.parents if parent.exists())
    for place in (target, folder):
        with suppress(FileNotFoundError):
            if files.is_read_only(place):
                raise ReadOnlyError(change, place)


def _swap(change: Change, new_mode: int, cause: Cause) -> bool:
    """False, with nothing written, if the file is no longer what the change was made for."""
    target = files.real_path(change.path)
    staging = (
        nullcontext() if change.after is None else files.staged(target, change.after, new_mode)
    )
    try:
        with staging as temporary:
            attempt = partial(_compare_and_rename, change, target, temporary, cause)
            if not held_files.patiently(attempt, target, held_files.COMMAND_SECONDS, renames=True):
                return False
    except OSError as error:
        raise files.write_error(change.path, error) from None
    files.sync_folder(target.parent)
    return True


def _compare_and_rename(change: Change, target: Path, temporary: Path | None, cause: Cause) -> bool:
    """Each try compares anew. The client's lock is free in between: it may be the holder."""
    with client_lock(change.path) if cause.is_claude_file else nullcontext():
        held_files.refuse_while_written(target)
        if files.real_path(change.path) != target or read_content(target) != change.before:
            return False
        if temporary is None:
            target.unlink()
        else:
            os.replace(temporary, target)
    return True
