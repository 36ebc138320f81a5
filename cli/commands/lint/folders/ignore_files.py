"""Reads the .gitignore files that apply to a folder, which may be a stranger's."""

import os
from dataclasses import dataclass
from pathlib import Path

from .....core.ignore_patterns import Pattern, Places, read_patterns
from .....core.links import check_inside
from .....core.project_config import folders_up, is_repository
from .....core.text_files import KB, MB, read_plain_text, too_large
from .....errors import SpragError

MAX_WITH_GIT = MB
MAX_WITHOUT_GIT = 64 * KB


@dataclass(frozen=True)
class IgnoreFile:
    start: int  # where, in an absolute path, the part below the file's folder begins
    size: int
    is_link: bool
    patterns: list[Pattern]


Ignores = list[IgnoreFile]  # A later pattern wins.


def ignores_in(folder: str, outer: Ignores | None, project: str, limit: int) -> Ignores:
    """`outer` holds those of the parents, or is None if they are still to be read.

    A file may have `limit` bytes, and all together twice that.
    """
    found = list(_inherited(folder, project, limit) if outer is None else outer)
    start = len(os.path.join(os.path.abspath(folder), ""))
    own = os.path.join(folder, ".gitignore")
    for path in (os.path.join(folder, ".git/info/exclude"), own):
        if os.path.exists(path) and not os.path.isdir(path):
            if is_link := path == own and os.path.islink(path):
                check_inside(path, project)
            if os.path.getsize(path) > limit:
                limits = f"{MAX_WITH_GIT // MB} MB with git and {MAX_WITHOUT_GIT // KB} KB without"
                raise SpragError(f"{path} is too large: the limit is {limits}.", "Make it smaller.")
            text = read_plain_text(path, limit)
            if len(text) + size_of(found) > 2 * limit:
                raise too_large(f"{path}, with the ignore files above it,", 2 * limit)
            found.append(IgnoreFile(start, len(text), is_link, read_patterns(text.split("\n"))))
    return found


def size_of(ignores: Ignores) -> int:
    return sum(file.size for file in ignores)


def is_ignored(folder: str, name: str, ignores: Ignores) -> bool:
    path = Path(os.path.abspath(folder), name).as_posix()
    is_folder = os.path.isdir(path) and not os.path.islink(path)
    for file in reversed(ignores):
        places = Places(path[file.start :] + "/" * is_folder)
        for pattern in reversed(file.patterns):
            if pattern.ends(places) & (places.end >> is_folder):
                return pattern.ignores
    return False


def _inherited(folder: str, project: str, limit: int) -> Ignores:
    parents = folders_up(folder)[:0:-1]
    if parents and not is_repository(parents[0]):
        parents = [parent for parent in parents if Path(parent).is_relative_to(Path.cwd())]
    found: Ignores = []
    for parent in parents:
        found = ignores_in(parent, found, project, limit)
    # The user asked for this folder, so a pattern that covers all of it gives way.
    whole = Path(os.path.abspath(folder)).as_posix() + "/"
    for file in found:
        places = Places(whole[file.start :])
        file.patterns[:] = [pattern for pattern in file.patterns if not pattern.ends(places)]
    return found
