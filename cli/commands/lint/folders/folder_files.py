"""Lists the files in a folder that are worth linting, leaving out what git ignores."""

import os
from collections.abc import Callable, Iterator
from itertools import accumulate

from .....core.links import OutsideLinkError, check_inside, is_link, project_of
from .....core.project_config import is_repository
from .....core.text_files import unreadable
from .....errors import SpragError
from .....prose.reading.file_names import is_skipped, is_skipped_folder
from .git_listing import Listing, git_files
from .ignore_files import MAX_WITHOUT_GIT, Ignores, ignores_in, is_ignored

_MAX_DEPTH = 100

OnError = Callable[[str, SpragError], None]


def walk(root: str, on_error: OnError) -> Iterator[str]:
    """In name order, a folder's own files first.

    Links to folders are not followed. Links to files are listed, wherever they lead.
    """
    try:
        check_inside(root, project := project_of(root))
    except OutsideLinkError as error:
        on_error(root, error)
        return
    for path in dict.fromkeys(_files(root, None, project, on_error, 0)):
        if os.path.isfile(path):
            yield path.removeprefix(os.curdir + os.sep)


def _files(
    folder: str, outer: Ignores | None, project: str, on_error: OnError, depth: int
) -> Iterator[str]:
    """`outer` is None where git is to be asked. It lists an inner repository as one name."""
    try:
        if depth > _MAX_DEPTH:
            raise SpragError(f"{folder} is over {_MAX_DEPTH} folders deep.", "Move it higher up.")
        asks_git = outer is None or is_repository(folder)
        listing = git_files(folder, project) if asks_git else Listing()
        if listing.trouble:
            reason = listing.trouble.splitlines()[0].rstrip(".")
            cause = f"git could not list all of {folder}: {reason}."
            on_error(folder, SpragError(cause, "Check the permissions in that folder."))
        names, ignores = listing.names, []
        if not listing.is_whole:
            ignores = ignores_in(folder, outer, project, MAX_WITHOUT_GIT)
            names |= {name for name in os.listdir(folder) if not is_ignored(folder, name, ignores)}
    except (OSError, SpragError) as error:
        on_error(folder, error if isinstance(error, SpragError) else unreadable(folder, error))
        return
    paths = {name: os.path.join(folder, os.path.normpath(name)) for name in names}
    for *_, name in sorted(_place(name, path) for name, path in paths.items()):
        if _is_behind_link(folder, name):
            continue
        if not os.path.isdir(path := paths[name]):
            yield from () if is_skipped(name) else (path,)
        elif not is_link(path) and not any(map(is_skipped_folder, name.split("/"))):
            yield from _files(path, ignores, project, on_error, depth + 1)


def _is_behind_link(folder: str, name: str) -> bool:
    """git still lists what was in a folder that a link has replaced."""
    parents = accumulate(name.rstrip("/").split("/")[:-1], os.path.join)
    return any(is_link(os.path.join(folder, parent)) for parent in parents)


def _place(name: str, path: str) -> tuple[list[str], str]:
    parts = name.rstrip("/").split("/")
    return parts if os.path.isdir(path) else parts[:-1], name
