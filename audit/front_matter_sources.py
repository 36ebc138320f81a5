"""Finds the files of the user's and the project's skills, commands and agents."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from ..clients.claude.locations import FOLDER
from ..config import paths
from .confinement import holder_of, refusal
from .sources import SKILL_FILE, Kind, Source

_DEEPEST = 8  # folders
_MOST_ENTRIES = 10_000  # under one `agents` or `commands` folder


def front_matter_sources(project: Path) -> list[Source]:
    """The user's come first, then the project's from the nearest folder up."""
    homes: list[tuple[Path, Path | None]] = [(paths.client_profile(), None)]
    homes += [(folder / FOLDER, holder_of(folder, folder)) for folder in _up_to_root(project)]
    found: dict[tuple[Kind, str], Source] = {}
    for home, holder in homes:
        for source in _sources(home, project, holder):
            found.setdefault((source.kind, os.path.realpath(source.path)), source)
    return list(found.values())


def _up_to_root(project: Path) -> list[Path]:
    """Unlike settings, these also count from the folders above, up to the repository's root."""
    folders = [project, *(folder for folder in project.parents if holder_of(folder, folder))]
    root = next((n for n, folder in enumerate(folders) if os.path.lexists(folder / ".git")), 0)
    return folders[: root + 1]


def _sources(home: Path, project: Path, holder: Path | None) -> Iterator[Source]:
    skills = home / "skills"
    if refusal(skills, holder):
        yield Source(skills, Kind.SKILL, project, holder=holder)  # Reading it says why not.
    else:
        for folder in _entries(skills):
            if os.path.isfile(file := folder / SKILL_FILE):
                yield Source(file, Kind.SKILL, project, plugin_root=folder, holder=holder)
            else:
                for path in (folder / SKILL_FILE.lower(), folder):
                    if path.suffix == ".md" and os.path.isfile(path) and not refusal(path, holder):
                        yield Source(path, Kind.SKILL, project, holder=holder, is_stray=True)
    for name, kind in (("commands", Kind.SKILL), ("agents", Kind.AGENT)):
        for path, is_wanted in islice(_walk(home / name, holder, ()), _MOST_ENTRIES):
            if is_wanted:
                yield Source(path, kind, project, holder=holder)


def _walk(path: Path, holder: Path | None, above: tuple[str, ...]) -> Iterator[tuple[Path, bool]]:
    """Every entry, and whether it is a Markdown file or a folder that may not be entered."""
    if not os.path.isdir(path):
        yield path, path.suffix == ".md" and os.path.isfile(path)
        return
    is_refused = refusal(path, holder) is not None
    yield path, is_refused
    if not is_refused and len(above) < _DEEPEST and (real := os.path.realpath(path)) not in above:
        for entry in _entries(path):
            yield from _walk(entry, holder, (*above, real))


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []
