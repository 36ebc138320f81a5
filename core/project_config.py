"""Reads a project's .sprag.toml, for the hooks and for the command line.

The file may come from a stranger's repository. Nothing in it is run or opened, and the model is
shown only the house style.
"""

from __future__ import annotations

import os

from ..errors import SpragError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .house_style import HouseStyle
    from .ignore_patterns import Pattern

FILE_NAME = ".sprag.toml"
VERSION = 1
MAX_BYTES = 64 * 1024
LEVELS = ("error", "advice", "off")
_LEVEL_CHOICES = '"error", "advice" (a suggestion) or "off"'

KEYS = ("version", "ignore", "allow", "levels")
MAX_ENTRY = 4096  # characters of a pattern or a phrase; composing its letters takes quadratic time


class ProjectConfig:
    """What is usable in the file at `path`. `problems` has a sentence for each part that is not.

    `project` is the folder where a session started, if a hook asks.
    """

    def __init__(self, path: str = "", project: str = "") -> None:
        self.path = path
        self.ignore: list[str] = []
        self.allow: list[str] = []
        self.levels: dict[str, str] = {}
        self.styles: dict[str, HouseStyle] = {}  # by pack
        self.problems: list[str] = []
        self._patterns: list[Pattern] = []
        if path:
            self._take(self._parse(project))

    def ignores(self, file: str) -> bool:
        if not self._patterns:
            return False
        from .ignore_patterns import is_listed

        return is_listed(self._inside(file), self._patterns)

    def terms(self, pack: str) -> dict[str, str]:
        return self.styles[pack].terms if pack in self.styles else {}

    def register(self, pack: str, file: str) -> str:
        """The speech level that `file` is to have, or "" for any."""
        return self.styles[pack].register_of(self._inside(file)) if pack in self.styles else ""

    def _inside(self, file: str) -> str:
        return os.path.relpath(file, os.path.dirname(self.path)).replace(os.sep, "/")

    def _parse(self, project: str) -> dict[str, Any]:
        from . import links
        from .bounded_toml import parse_toml
        from .text_files import read_plain_text

        folder = os.path.dirname(self.path)
        is_own = links.is_home(folder)  # and perhaps linked into dotfiles
        if project not in folders_up(folder):
            project = links.project_of(self.path)
        try:
            if not is_own and os.path.exists(self.path):
                links.check_inside(self.path, project)
            return parse_toml(read_plain_text(self.path, MAX_BYTES), self.path)
        except links.OutsideLinkError as error:
            self.problems.append(f"{error.cause} Only `lint {links.FLAG}` reads it.")
        except SpragError as error:
            self.problems.append(error.cause)
        return {}

    def _take(self, values: dict[str, Any]) -> None:
        version = values.get("version", VERSION)
        if type(version) is not int or version < 1:
            self._complain(f"`version` must be {VERSION}")
        elif version > VERSION:
            self._complain("this file is for a newer release of sprag, so upgrade sprag")
            return
        for name, table in values.items():
            self._drop_misplaced_lists(name, table)
        for key in [key for key in values if key not in KEYS]:
            self._take_style(key, values[key])
        self.allow = list(dict.fromkeys(self._strings(values, "allow")))
        if patterns := self._strings(values, "ignore"):
            self._take_patterns(patterns)
        self._take_levels(values.get("levels", {}))

    def _drop_misplaced_lists(self, name: str, table: object) -> None:
        """A line that is added at the end of the file belongs to the last table."""
        if not isinstance(table, dict) or len(name) > 60 or not name.isprintable():
            return
        for key, value in list(table.items()):
            if key in ("ignore", "allow") and isinstance(value, list):
                self._complain(f"`{key}` is inside [{name}]. Move it to the top of the file")
                del table[key]
            else:
                self._drop_misplaced_lists(f"{name}.{key}", value)

    def _take_style(self, pack: str, table: object) -> None:
        """A hook does not know every pack, so their tables are told by their keys."""
        from .house_style import STYLE_KEYS, HouseStyle

        if pack in STYLE_KEYS:
            self._complain(f"`{pack}` belongs to a pack, so put it under a line such as [korean]")
        elif not isinstance(table, dict) or len(pack) > 60 or not pack.isprintable():
            self._complain(f"{pack[:60]!r} is not a known key. The keys are {', '.join(KEYS)}")
        elif misplaced := [key for key in table if key in KEYS]:
            self._complain(f"`{misplaced[0]}` applies to all packs, so move it above [{pack}]")
            self._take_style(pack, {key: table[key] for key in table if key not in misplaced})
        elif table and table.keys().isdisjoint(STYLE_KEYS):
            self._complain(
                f"{next(iter(table))[:60]!r} in [{pack}] is not a key of a pack. "
                f"A pack's keys are {', '.join(STYLE_KEYS)}. To set a rule's level, use [levels]"
            )
        else:
            self.styles[pack] = HouseStyle()
            self.styles[pack].take(pack, table, self._complain)

    def _take_patterns(self, patterns: list[str]) -> None:
        from .ignore_patterns import pattern_fault, read_patterns

        for pattern in patterns:
            if fault := pattern_fault(pattern):
                self._complain(f"{pattern[:60]!r} in `ignore` {fault}")
            else:
                self.ignore.append(pattern)
        self._patterns = read_patterns(self.ignore)

    def _take_levels(self, levels: object) -> None:
        if not isinstance(levels, dict):
            self._complain("`levels` must be a table. Write [levels] on a line of its own")
            return
        for rule, level in levels.items():
            if level in LEVELS:
                self.levels[rule] = level
            else:
                self._complain(f"the level of {rule[:60]!r} must be {_LEVEL_CHOICES}")

    def _strings(self, values: dict[str, Any], key: str) -> list[str]:
        listed = values.get(key, [])
        if isinstance(listed, list) and all(isinstance(s, str) and s.strip() for s in listed):
            if any(len(entry) > MAX_ENTRY for entry in listed):
                self._complain(f"`{key}` has a string of over {MAX_ENTRY:,} characters. Shorten it")
            return [entry for entry in listed if len(entry) <= MAX_ENTRY]
        self._complain(f"`{key}` must be a list of strings, none of them empty")
        return []

    def _complain(self, problem: str) -> None:
        self.problems.append(f"{self.path}: {problem}.")


def session_config(project: str) -> ProjectConfig:
    """What the hooks of a session that starts in `project` read."""
    return ProjectConfig(find_config(project, project), project)


def find_config(folder: str, project: str = "") -> str:
    """The nearest file at or above `folder`, or "". Outside a repository, `project` is the top."""
    folders = folders_up(folder)
    if project in folders and not is_repository(folders[-1]):
        folders = folders[: folders.index(project) + 1]
    paths = (os.path.join(one, FILE_NAME) for one in folders)
    return next((path for path in paths if os.path.isfile(path) or os.path.islink(path)), "")


def folders_up(folder: str) -> list[str]:
    """`folder` and its parents, as far as the root of its repository or the home folder."""
    folders = [os.path.abspath(folder)]
    home = os.path.expanduser("~")
    while not is_repository(last := folders[-1]) and last not in (home, os.path.dirname(last)):
        folders.append(os.path.dirname(last))
    return folders


def is_repository(folder: str) -> bool:
    return os.path.exists(os.path.join(folder, ".git"))
