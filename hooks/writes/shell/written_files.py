"""Finds on disk the files that a shell command wrote."""

from __future__ import annotations

import os
import stat

from ....clients.events import BASH, POWERSHELL
from ....core.shell.expansion import UNKNOWN
from .budget import Budget
from .trail import Trail

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

MAX_FILES = 200


def written_files(
    command: str,
    *,
    ended_in: str,
    project: str,
    since: float,
    shell: str = BASH,
    started_in: str = "",
    on_sought: Callable[[str], None] = lambda _: None,
) -> dict[str, int]:
    """Each regular file that `command` names as a target, with the way it was written.

    A file last changed before `since` is left out: the command did not get that far.
    With `started_in`, which only some clients tell, nothing has to be worked out from `ended_in`.
    `on_sought` gets each text that the command finds in order to replace it.
    Raises TooInvolvedError if the command is too much to follow.
    """
    trail = trail_of(command, shell)
    for text in sorted(trail.sought):
        on_sought(text)
    files: dict[str, int] = {}
    for path, way in dict.fromkeys(trail.writes):
        if not started_in:
            places = _places(path, trail.folder, ended_in, project)
        else:
            places = [] if UNKNOWN in path else [os.path.normpath(os.path.join(started_in, path))]
        found = (_fresh_files(place, since, trail.budget) for place in places)
        for file in next(filter(None, found), []):
            if file in files or len(files) < MAX_FILES:
                files[file] = max(way, files.get(file, way))
    return files


def trail_of(command: str, shell: str = BASH) -> Trail:
    trail = Trail(_reader)
    _reader(trail, shell)(command)
    return trail


def _reader(trail: Trail, shell: str) -> Callable[[str], None]:
    if shell == POWERSHELL:
        from .powershell.walk import PowerShell

        return PowerShell(trail).follow
    from .bash import Bash

    return Bash(trail).follow


def _places(path: str, last_folder: str, ended_in: str, project: str) -> list[str]:
    """Where `path` may be, the likeliest first.

    The client tells where the command ended, not where it started. It tells the start instead when
    a `cd` failed or left the project.
    """
    if os.path.isabs(path) and UNKNOWN not in path:
        return [path]
    from_end = _seen_from(last_folder, path)
    if UNKNOWN in path or last_folder == os.curdir:
        return [os.path.normpath(os.path.join(ended_in, from_end))] if from_end else []
    names = [name for name in os.path.normcase(last_folder).split(os.sep) if name != os.pardir]
    has_arrived = (
        os.path.normcase(ended_in).split(os.sep)[-len(names) :] == names if names else True
    )
    ways = [(ended_in, path), (project, path)]
    if os.path.isabs(last_folder) or not from_end:
        ways.reverse()
    ways.insert(0 if has_arrived else 1, (ended_in, from_end))
    return [os.path.normpath(os.path.join(folder, rest)) for folder, rest in ways if rest]


def _seen_from(folder: str, path: str) -> str:
    """`path` relative to `folder`; empty if the way there leads through an unknown name."""
    if os.path.isabs(folder) != os.path.isabs(path):
        return ""
    climbed = [] if folder == os.curdir else folder.split(os.sep)
    names = path.split(os.sep)
    while climbed and names and climbed[0] == names[0]:
        del climbed[0], names[0]
    if os.pardir in climbed or UNKNOWN in "".join(climbed + names):
        return ""
    return os.sep.join([os.pardir] * len(climbed) + names)


def _fresh_files(path: str, since: float, budget: Budget) -> list[str]:
    paths = [budget.spend(path)]
    if any(sign in path for sign in "*?[") and not os.path.lexists(path):
        import glob

        # The folders that exist are meant as they are, brackets included.
        folder = os.path.dirname(path)
        while not os.path.isdir(folder) and folder != os.path.dirname(folder):
            folder = os.path.dirname(budget.spend(folder))
        paths = [folder]
        # One name at a time: with links that lead in a circle, each multiplies the paths.
        for name in filter(None, path[len(folder) :].split(os.sep)):
            patterns = (os.path.join(glob.escape(budget.spend(one)), name) for one in paths)
            paths = [budget.spend(match) for one in patterns for match in glob.iglob(one)]
    return sorted(file for file in paths if _is_fresh(file, since))


def _is_fresh(path: str, since: float) -> bool:
    # /dev/stdout and /proc/self/fd/1 can lead to a regular file, but to this process's.
    if path.startswith(("/dev/", "/proc/")) and not path.startswith("/dev/shm/"):
        return False
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return False
    return stat.S_ISREG(status.st_mode) and status.st_mtime >= since
