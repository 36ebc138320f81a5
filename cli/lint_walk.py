"""Lists the files in a folder that are worth linting, honouring .gitignore."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from ..hooks.project_config import folders_up, is_repository
from ..prose.decoding import decode
from ..prose.reading.paths import is_skipped, is_skipped_folder

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

    # Patterns with the folder that they count from. A later entry overrides an earlier one.
    Ignores = list[tuple[str, GitIgnoreSpec]]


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
    """The parents' patterns, less those that cover `root`, which the user asked for."""
    parents = folders_up(root)[1:]
    if parents and not is_repository(parents[-1]):
        parents = parents[: parents.index(os.getcwd()) + 1] if os.getcwd() in parents else []
    ignores: Ignores = []
    for parent in (os.path.join(folder, "") for folder in reversed(parents)):
        lines = _pattern_lines(parent)
        kept = [line for line in lines if not _is_ignored(f"{root}/", _ignores(parent, [line]))]
        ignores += _ignores(parent, kept)
    return ignores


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
    from ..hooks.ignoring import ignore_spec

    # `dir/**` covers what is in the folder and not the folder, so `!dir/keep.md` can still apply.
    lines = [f"{line}/*" if line.endswith("/**") else line for line in lines]
    return [(folder, ignore_spec(lines))]


def _is_ignored(path: str, ignores: Ignores) -> bool:
    for folder, spec in reversed(ignores):
        if (verdict := spec.check_file(path.removeprefix(folder)).include) is not None:
            return verdict
    return False
