"""Looks at the places that a command has just written to, so that their scripts are known."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..clients.claude.locations import FOLDER
from ..config import paths
from ..errors import SpragError
from .look import look_at
from .places import Place


def look_after_writing(written: Iterable[Path]) -> None:
    """The command has done its work, and must not look failed over this."""
    profile = paths.client_profile()
    folders = {path.parent for path in written} - {profile, Path.home() / FOLDER}
    projects = sorted(folder.parent for folder in folders if folder.name == FOLDER)
    for project in (None, *projects):
        with suppress(SpragError, OSError):
            look_at(Place(profile, project))
