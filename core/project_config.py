"""Reads a project's .sprag.toml, for the hooks and for the command line.

The file may come from a stranger's repository. It holds levels, path patterns and literal phrases,
and nothing that is run, opened or shown to the model.
"""

from __future__ import annotations

import os

from ..errors import SpragError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FILE_NAME = ".sprag.toml"
VERSION = 1
MAX_BYTES = 64 * 1024
LEVELS = ("error", "advice", "off")

_KEYS = ("version", "ignore", "allow", "levels")
MAX_STARS = 6  # in one pattern; matching time grows with the power of this
_WILDCARDS = str.maketrans(dict.fromkeys("*?!\\", "/"))


class ProjectConfig:
    """What is usable in the file at `path`. `problems` has a sentence for each part that is not."""

    def __init__(self, path: str = "") -> None:
        self.path = path
        self.ignore: list[str] = []
        self.allow: list[str] = []
        self.levels: dict[str, str] = {}
        self.problems: list[str] = []
        if path:
            self._take(self._parse())

    def ignores(self, file: str) -> bool:
        if not self.ignore:
            return False
        inside = os.path.relpath(file, os.path.dirname(self.path)).replace(os.sep, "/")
        # pathspec takes longer to import than the rest of a hook takes to run.
        patterns = [pattern for pattern in self.ignore if _may_match(pattern, inside)]
        if not patterns:
            return False
        from .ignore_patterns import ignore_spec

        return ignore_spec(patterns).match_file(inside)

    def _parse(self) -> dict[str, Any]:
        import tomllib

        from .text_files import read_plain_text

        try:
            return tomllib.loads(read_plain_text(self.path, MAX_BYTES))
        except SpragError as error:
            self.problems.append(error.cause)
        except (ValueError, RecursionError) as error:
            self._complain(f"it is not valid TOML: {str(error)[:200]}")
        return {}

    def _take(self, values: dict[str, Any]) -> None:
        version = values.get("version", VERSION)
        if type(version) is not int or version < 1:
            self._complain(f"`version` must be {VERSION}")
        elif version > VERSION:
            self._complain(f"`version` is newer than {VERSION}, so upgrade sprag")
            return
        for key in [key for key in values if key not in _KEYS]:
            self._complain(f"{key[:60]!r} is not a known key; the keys are {', '.join(_KEYS)}")
        self.allow = self._strings(values, "allow")
        for pattern in self._strings(values, "ignore"):
            if is_too_wild(pattern):
                self._complain(f"{pattern[:60]!r} in `ignore` has over {MAX_STARS} wildcards")
            else:
                self.ignore.append(pattern)
        self._take_levels(values.get("levels", {}))

    def _take_levels(self, levels: object) -> None:
        if not isinstance(levels, dict):
            self._complain("`levels` must be a table")
            return
        for rule, level in levels.items():
            if level in LEVELS:
                self.levels[rule] = level
            else:
                self._complain(f"the level of {rule[:60]!r} must be one of {', '.join(LEVELS)}")

    def _strings(self, values: dict[str, Any], key: str) -> list[str]:
        listed = values.get(key, [])
        if isinstance(listed, list) and all(isinstance(s, str) and s.strip() for s in listed):
            return listed
        self._complain(f"`{key}` must be a list of strings, none of them empty")
        return []

    def _complain(self, problem: str) -> None:
        self.problems.append(f"{self.path}: {problem}.")


def find_config(folder: str, project: str = "") -> str:
    """The nearest file at or above `folder`, or "". Outside a repository, `project` is the top."""
    folders = folders_up(folder)
    if project in folders and not is_repository(folders[-1]):
        folders = folders[: folders.index(project) + 1]
    return next(filter(os.path.isfile, (os.path.join(f, FILE_NAME) for f in folders)), "")


def folders_up(folder: str) -> list[str]:
    """`folder` and its parents, as far as the root of its repository or the home folder."""
    folders = [os.path.abspath(folder)]
    home = os.path.expanduser("~")
    while not is_repository(last := folders[-1]) and last not in (home, os.path.dirname(last)):
        folders.append(os.path.dirname(last))
    return folders


def is_repository(folder: str) -> bool:
    return os.path.exists(os.path.join(folder, ".git"))


def is_too_wild(pattern: str) -> bool:
    return pattern.replace("**", "*").count("*") > MAX_STARS


def _may_match(pattern: str, path: str) -> bool:
    """False only if a literal part of `pattern` is missing from `path`."""
    literals = pattern.partition("[")[0].translate(_WILDCARDS).split("/")
    return all(literal.strip() in path for literal in literals)
