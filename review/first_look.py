"""Looks at the places that a command has written to, so that their scripts and plugins are known.

The store cannot do that itself: finding a hook's script takes the audit.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..clients.claude.locations import FOLDER
from ..config import paths
from ..config.settings.baseline import baseline_file
from ..config.settings.own_writes import noting_writes
from ..errors import SpragError


@contextmanager
def looking_after_writes() -> Iterator[None]:
    with noting_writes() as written:
        try:
            yield
        finally:
            # After `uninstall --purge` there is no baseline, and none may come back.
            if kept := [path for path in written if baseline_file(str(path)).exists()]:
                _look_around(kept)


def _look_around(written: list[Path]) -> None:
    from .look import look_at  # The audit is slow to import.
    from .places import Place

    profile = paths.client_profile()
    folders = {path.parent for path in written} - {profile, Path.home() / FOLDER}
    projects = sorted(folder.parent for folder in folders if folder.name == FOLDER)
    for project in (None, *projects):
        with suppress(SpragError, OSError):  # The command has done its work, and must not fail.
            look_at(Place(profile, project))
