"""Looks at the places that a command has written to, so that their scripts and plugins are known.

The store cannot do that itself: finding a hook's script takes the audit.
"""

import os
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
            if kept := [path for path in written if os.path.exists(baseline_file(str(path)))]:
                _look_around(kept)


def _look_around(written: list[Path]) -> None:
    from .look import look_at  # The audit is slow to import.
    from .places import Place, places_around

    profile = paths.client_profile()
    folders = {path.parent for path in written} - {profile, Path.home() / FOLDER}
    projects = sorted(folder.parent for folder in folders if folder.name == FOLDER)
    places = [Place(profile, project) for project in (None, *projects)]
    # The command has done its work, and must not fail.
    with suppress(SpragError, OSError):
        # A new hook in the user's settings may run a script of the current project.
        places += [place for place in places_around(Path.cwd()) if place.record_file.exists()]
    for place in dict.fromkeys(places):
        with suppress(SpragError, OSError):
            look_at(place)
