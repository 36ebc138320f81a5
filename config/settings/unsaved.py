"""Lets an editor's unsaved text stand in for a settings file, wherever that file is read."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from ..dry_run import withholding_writes

_UNSAVED: ContextVar[tuple[str, bytes] | None] = ContextVar("unsaved settings", default=None)


@contextmanager
def as_if_saved(path: Path, raw: bytes) -> Iterator[None]:
    """Also a dry run, since nothing that follows from unsaved text may reach the disk."""
    token = _UNSAVED.set((os.path.realpath(path), raw))
    try:
        with withholding_writes():
            yield
    finally:
        _UNSAVED.reset(token)


def unsaved_content(path: Path) -> bytes | None:
    """None if the disk is to be asked."""
    unsaved = _UNSAVED.get()
    return unsaved[1] if unsaved and unsaved[0] == os.path.realpath(path) else None
