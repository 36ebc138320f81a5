"""Asks git which files of a folder belong to its repository, which may be a stranger's."""

import os
import re
import subprocess
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from .....core.links import is_link
from .....core.project_config import is_repository
from .....core.text_files import KB
from .....errors import SpragError
from ..git_calls import TIMEOUT_SECONDS, Git, find_git, top_of
from .ignore_files import MAX_WITH_GIT, Ignores, ignores_in, is_ignored, size_of

# Some releases of git take minutes to match a pattern with more wildcards against one long name.
_TAME_WILDCARDS = 2
_WILD_SECONDS = 2
_MOST_TO_MATCH = 64 * KB  # of patterns, for each folder that is looked at before git is asked
_UNTRACKED = ("--others", "--exclude-standard")


@dataclass
class Listing:
    names: set[str] = field(default_factory=set)
    trouble: str = ""  # what kept git from listing all
    is_whole: bool = False  # If not, the untracked files are still to be found.


def git_files(folder: str, project: str) -> Listing:
    """The names below `folder`. There are none without git."""
    if not (top := top_of(folder)) or not (program := find_git()):
        return Listing()
    git = Git(program, top, folder)
    if seconds := _patience(folder, project):
        with suppress(subprocess.TimeoutExpired):
            listing = _list(git, folder, _UNTRACKED, seconds)
            # git lists nothing in an ignored folder, but the user has asked for this one.
            listing.is_whole = bool(listing.names or listing.trouble)
            return listing
    if seconds < TIMEOUT_SECONDS:  # The ignore files are at fault, so git is to leave them out.
        with suppress(subprocess.TimeoutExpired):
            return _list(git, folder, (), TIMEOUT_SECONDS)
    return Listing(trouble=f"no answer in {TIMEOUT_SECONDS} seconds", is_whole=True)


def _patience(root: str, project: str) -> float:
    """How many seconds git gets to apply the ignore files below `root`.

    No time at all if one is huge, a pipe or a link: git would swallow it, wait or pass it over.
    """
    seconds = TIMEOUT_SECONDS
    pending: list[tuple[str, Ignores | None]] = [(root, None)]
    while pending:
        folder, outer = pending.pop()
        try:
            ignores = ignores_in(folder, outer, project, MAX_WITH_GIT)
        except SpragError:
            return 0
        for file in ignores[len(outer or ()) :]:
            if file.is_link:
                return 0
            if any(pattern.wildcards > _TAME_WILDCARDS for pattern in file.patterns):
                seconds = _WILD_SECONDS
        pruning = ignores if size_of(ignores) <= _MOST_TO_MATCH else []
        with suppress(OSError), os.scandir(folder) as entries:
            pending += [
                (entry.path, ignores)
                for entry in entries
                if entry.is_dir(follow_symlinks=False)
                and not is_link(entry.path)
                and entry.name != ".git"
                and not is_repository(entry.path)
                and not is_ignored(folder, entry.name, pruning)
            ]
    return seconds


def _list(git: Git, folder: str, options: tuple[str, ...], seconds: float) -> Listing:
    command = ["ls-files", "-z", "--cached", *options]
    # The user asked for this folder, so it counts even if it or a parent is ignored.
    inside = Path(os.path.realpath(folder)).relative_to(git.top)
    for path in (inside, *inside.parents):
        command.append("--exclude=!/" + re.sub(r"[*?[\\]", r"\\\g<0>", path.as_posix()) + "/")
    done = git.run(*command, seconds=seconds)
    if done.returncode:
        return Listing()  # It refuses another user's repository, say.
    # "./" is a submodule that has lost its own .git.
    names = set(os.fsdecode(done.stdout).split("\0")) - {"", "./"}
    return Listing(names, os.fsdecode(done.stderr).strip())
