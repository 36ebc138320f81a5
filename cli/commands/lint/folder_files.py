"""Lists the files in a folder that are worth linting, leaving out what git ignores."""

from __future__ import annotations

import errno
import os
from collections.abc import Callable, Iterator

from ....core.project_config import folders_up, is_repository
from ....prose.reading.file_names import is_skipped, is_skipped_folder
from .git_listing import GitListing, ask_git
from .ignore_files import IgnoreFiles

_MAX_DEPTH = 100


def walk(root: str, on_error: Callable[[OSError], None]) -> Iterator[str]:
    """In name order. Links to folders are not followed, so there is no loop."""
    inherited: dict[str, tuple[GitListing | IgnoreFiles | None, int]] = {root: (None, 0)}
    for folder, subfolders, files in os.walk(root, onerror=on_error):
        rules, depth = inherited.pop(folder)
        real = os.path.join(os.path.realpath(folder), "")
        try:
            if depth > _MAX_DEPTH:
                raise OSError(errno.ELOOP, f"it is over {_MAX_DEPTH} folders deep", folder)
            rules = _rules(real, rules)
            files = [name for name in files if not (is_skipped(name) or rules.ignores(real + name))]
            subfolders[:] = [
                name
                for name in sorted(subfolders)
                if not (is_skipped_folder(name) or rules.ignores(real + name + os.sep))
            ]
        except OSError as error:
            on_error(error)
            subfolders.clear()
            continue
        inherited.update({os.path.join(folder, name): (rules, depth + 1) for name in subfolders})
        for name in sorted(files):
            if _is_file(path := os.path.join(folder, name)):
                yield path.removeprefix(os.curdir + os.sep)


def _is_file(path: str) -> bool:
    """A file that cannot even be examined is kept, so that reading it fails aloud."""
    return os.path.isfile(path) or not os.path.lexists(path)


def _rules(folder: str, outer: GitListing | IgnoreFiles | None) -> GitListing | IgnoreFiles:
    """What is ignored in `folder`. `outer` is the answer for its parent, if that was walked."""
    if outer is None or is_repository(folder):
        top = folders_up(folder)[-1]
        outer = ask_git(folder, top) if is_repository(top) else None
    if isinstance(outer, IgnoreFiles):
        return outer.with_those_in(folder)
    # Git lists nothing inside a submodule, even one that has lost its own .git.
    return outer if outer and not outer.names(folder) else _ignore_files_down_to(folder)


def _ignore_files_down_to(folder: str) -> IgnoreFiles:
    """From the repository's root, or else from the working folder."""
    parents = folders_up(folder)[1:]
    if parents and not is_repository(parents[-1]):
        parents = parents[: parents.index(os.getcwd()) + 1] if os.getcwd() in parents else []
    found = IgnoreFiles()
    for parent in reversed(parents):
        found = found.with_those_in(os.path.join(parent, ""))
    return found.sparing(folder).with_those_in(folder)
