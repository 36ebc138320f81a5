"""The settings files that sprag has set up, remembered in the state folder."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..clients.claude import locations
from ..clients.claude.settings_files import read_settings, runnable_handlers
from ..core.records import read_record
from ..errors import SpragError
from . import paths
from .choices import Choices
from .files import real_path, record_bytes, write_atomically
from .paths import Scope

VERSION = 1


@dataclass(frozen=True)
class Target:
    path: Path
    scope: Scope
    project: Path | None = None
    chip: bool = False  # whether this file should show the chip
    inherited_line: str | None = None  # a wider scope's status line that the chip is added to

    @property
    def key(self) -> str:
        """The same under every name of the file."""
        return os.path.realpath(self.path)

    @property
    def is_gone(self) -> bool:
        """A deleted project, or a deleted profile other than this one, must not come back."""
        if self.project is None:
            is_in_use = self.path.parent in (paths.client_profile(), Path.home() / locations.FOLDER)
            return not (is_in_use or os.path.isdir(self.path.parent))
        return not os.path.isdir(self.project)

    @property
    def is_uninstalled(self) -> bool:
        """Only `sprag uninstall` empties the record. It keeps the choices, which then lie idle."""
        return _entries() == [] and not runnable_handlers(read_settings(str(self.path)))


def targets_file() -> Path:
    return paths.state_folder() / "targets.json"


def target_for(scope: Scope, project: Path) -> Target:
    """The target that a command run in `project` means, whether or not it is set up."""
    target = _new_target(scope, project)
    if scope is not Scope.USER and target.key == _new_target(Scope.USER, project).key:
        raise SpragError(
            f"Here, the {scope} settings are your user settings ({target.path}).",
            "Run the command in a project's folder, or leave out --scope.",
        )
    stored = next((known for known in read_targets() if known.key == target.key), target)
    return replace(stored, path=target.path, scope=scope, project=target.project)


def known_targets(choices: Choices) -> list[Target]:
    """The remembered targets, the profile in use, and the projects that the choices name."""
    implied = [_new_target(Scope.USER, Path())]
    implied += [_new_target(scope, at) for (at, scope), some in choices.projects.items() if some]
    return list({target.key: target for target in (*implied, *read_targets())}.values())


def record_with(targets: Iterable[Target]) -> bytes | None:
    """The content of `targets_file()` with `targets` in it, or None if they already are."""
    stored = read_targets()
    merged = list({target.key: target for target in (*stored, *targets)}.values())
    return None if merged == stored else _record(merged)


def read_targets() -> list[Target]:
    """A damaged record counts as empty: running `sprag apply` in a target records it again."""
    try:
        return [
            Target(
                Path(entry["path"]),
                Scope(entry["scope"]),
                real_path(entry["project"]) if entry["project"] else None,
                bool(entry["chip"]),
                entry["inherited_line"],
            )
            for entry in _entries() or ()
        ]
    except (KeyError, TypeError, ValueError):
        return []


def write_targets(targets: Iterable[Target]) -> None:
    write_atomically(targets_file(), _record(targets))


def _entries() -> Any:
    return read_record(targets_file(), VERSION).get("targets")


def _record(targets: Iterable[Target]) -> bytes:
    return record_bytes(VERSION, {"targets": [vars(target) for target in targets]})


def _new_target(scope: Scope, project: Path) -> Target:
    path = paths.settings_file(scope, project)
    return Target(path, scope, None if scope is Scope.USER else project)
