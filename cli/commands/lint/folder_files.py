"""Lists the files in a folder that are worth linting, leaving out what git ignores."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from pathspec import Pattern

from ....core.ignore_patterns import ignore_spec
from ....core.project_config import MAX_STARS, folders_up, is_repository, is_too_wild
from ....core.text_files import read_plain_text, unreadable
from ....errors import SpragError
from ....prose.reading.file_names import is_skipped, is_skipped_folder
from .git_listing import git_files

_MAX_DEPTH = 100
_MAX_IGNORE_BYTES = 64 * 1024

OnError = Callable[[str, SpragError], None]
Ignores = list[tuple[int, Pattern]]  # with the length of its folder's path; a later one wins


def walk(root: str, on_error: OnError) -> Iterator[str]:
    """In name order, a folder's own files first. Links to folders are not followed."""
    for path in dict.fromkeys(_files(root, None, on_error, 0)):
        if os.path.isfile(path):
            yield path.removeprefix(os.curdir + os.sep)


def _files(folder: str, outer: Ignores | None, on_error: OnError, depth: int) -> Iterator[str]:
    """`outer` is None where git is to be asked. It lists an inner repository as one name."""
    try:
        if depth > _MAX_DEPTH:
            raise SpragError(f"{folder} is over {_MAX_DEPTH} folders deep.", "Move it higher up.")
        names, trouble = git_files(folder) if outer is None or is_repository(folder) else ((), "")
        if trouble:
            cause = f"git could not list all of {folder}: {trouble.splitlines()[0].rstrip('.')}."
            on_error(folder, SpragError(cause, "Check the permissions in that folder."))
        # git lists nothing in an ignored folder, but the user has asked for this one.
        ignores = None if names or trouble else _ignores_in(folder, outer)
        if ignores is not None:
            names = {name for name in os.listdir(folder) if not _is_ignored(folder, name, ignores)}
    except (OSError, SpragError) as error:
        on_error(folder, error if isinstance(error, SpragError) else unreadable(folder, error))
        return
    paths = {name: os.path.join(folder, os.path.normpath(name)) for name in names}
    for *_, name in sorted(_place(name, path) for name, path in paths.items()):
        if not os.path.isdir(path := paths[name]):
            # git still lists the files of a folder that a link has replaced.
            is_linked = any(os.path.islink(Path(folder, p)) for p in Path(name).parents[:-1])
            yield from () if is_linked or is_skipped(name) else (path,)
        elif not os.path.islink(path) and not any(map(is_skipped_folder, name.split("/"))):
            yield from _files(path, ignores or [], on_error, depth + 1)


def _place(name: str, path: str) -> tuple[list[str], str]:
    parts = name.rstrip("/").split("/")
    return parts if os.path.isdir(path) else parts[:-1], name


def _ignores_in(folder: str, outer: Ignores | None) -> Ignores:
    if outer is None:
        parents = folders_up(folder)[:0:-1]
        if parents and not is_repository(parents[0]):
            parents = [parent for parent in parents if Path(parent).is_relative_to(Path.cwd())]
        inherited = (entry for parent in parents for entry in _ignores_in(parent, []))
        # The user asked for this folder, so a pattern that covers all of it gives way.
        outer = [entry for entry in inherited if not _is_ignored(folder, "", [entry])]
    files = (os.path.join(folder, name) for name in (".git/info/exclude", ".gitignore"))
    lines = [line for path in files if os.path.isfile(path) for line in _patterns(path)]
    start = len(os.path.join(os.path.abspath(folder), ""))
    return outer + [(start, pattern) for pattern in ignore_spec(lines).patterns]


def _patterns(path: str) -> list[str]:
    lines = read_plain_text(path, _MAX_IGNORE_BYTES).split("\n")
    if any(is_too_wild(line) for line in lines if not line.startswith("#")):
        raise SpragError(f"{path} has a pattern with over {MAX_STARS} wildcards.", "Simplify it.")
    # pathspec takes `dir/**` to cover the folder itself, which would hide `!dir/keep.md`.
    return [f"{line}/*" if line.endswith("/**") else line for line in lines]


def _is_ignored(folder: str, name: str, ignores: Ignores) -> bool:
    path = Path(os.path.abspath(folder), name).as_posix()
    path += "/" if os.path.isdir(path) else ""
    return next((bool(p.include) for at, p in reversed(ignores) if p.match_file(path[at:])), False)
