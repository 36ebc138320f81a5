"""Lists the files in a folder that are worth linting, honouring .gitignore."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from ....core.project_config import folders_up, is_repository
from ....prose.decoding import decode
from ....prose.reading.file_names import is_skipped, is_skipped_folder

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

    # The folder that a pattern counts from, its line, and its compiled form. A later one wins.
    Ignores = list[tuple[str, str, GitIgnoreSpec]]


def walk(root: str, on_error: Callable[[OSError], None]) -> Iterator[str]:
    """In name order. Links to folders are not followed, so there is no loop."""
    ignores = {root: _inherited(os.path.abspath(root))}
    for folder, subfolders, files in os.walk(root, onerror=on_error):
        absolute = os.path.join(os.path.abspath(folder), "")
        here = ignores.pop(folder) + _ignores(absolute, _pattern_lines(absolute))
        subfolders[:] = [
            name
            for name in sorted(subfolders)
            if not is_skipped_folder(name) and not _is_ignored(f"{absolute}{name}/", here)
        ]
        ignores.update({os.path.join(folder, name): here for name in subfolders})
        for name in sorted(files):
            path = os.path.join(folder, name)
            if not is_skipped(name) and not _is_ignored(absolute + name, here) and _is_file(path):
                yield path.removeprefix(os.curdir + os.sep)


def _is_file(path: str) -> bool:
    """A file that cannot even be examined is kept, so that reading it fails aloud."""
    return os.path.isfile(path) or not os.path.lexists(path)


def _inherited(root: str) -> Ignores:
    """The patterns of the parents, up to the repository's root or else the working folder."""
    parents = folders_up(root)[1:]
    if parents and not is_repository(parents[-1]):
        parents = parents[: parents.index(os.getcwd()) + 1] if os.getcwd() in parents else []
    folders = (os.path.join(parent, "") for parent in reversed(parents))
    ignores = [entry for folder in folders for entry in _ignores(folder, _pattern_lines(folder))]
    # The user asked for `root`, so a pattern that covers all of it gives way.
    return [
        entry for entry in ignores if "**" not in entry[1] or not _is_ignored(f"{root}/", [entry])
    ]


def _pattern_lines(folder: str) -> list[str]:
    lines = []
    for name in (os.path.join(".git", "info", "exclude"), ".gitignore"):
        if os.path.isfile(path := folder + name) and os.access(path, os.R_OK):
            with open(path, "rb") as file:
                lines += decoded.text.splitlines() if (decoded := decode(file.read())) else []
    return lines


def _ignores(folder: str, lines: list[str]) -> Ignores:
    if not lines:
        return []
    from ....core.ignore_patterns import ignore_spec

    # `dir/**` covers what is in the folder and not the folder, so `!dir/keep.md` can still apply.
    lines = [f"{line}/*" if line.endswith("/**") else line for line in lines]
    return [(folder, line, ignore_spec([line])) for line in lines if line and line[0] != "#"]


def _is_ignored(path: str, ignores: Ignores) -> bool:
    """`path` ends in a slash if it is a folder."""
    for folder, line, spec in reversed(ignores):
        seen = _as_seen_by(line, path.removeprefix(folder))
        if seen and (verdict := spec.check_file(seen).include) is not None:
            return verdict
    return False


def _as_seen_by(line: str, path: str) -> str:
    """pathspec applies a folder's pattern to all that is in it. In git, `!docs` frees only docs."""
    path = path.replace(os.sep, "/")
    pattern = line.rstrip().removeprefix("!").rstrip("/")
    if "/" not in pattern.removeprefix("**/"):
        return path[path.rfind("/", 0, -1) + 1 :]
    is_as_deep = pattern.lstrip("/").count("/") == path.count("/", 0, -1)
    return path if is_as_deep or "**" in pattern else ""
