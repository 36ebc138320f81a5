"""Decides which settings file shows the chip. The client has one status line across all scopes."""

from dataclasses import dataclass, replace
from pathlib import Path

from ..clients.claude.locations import settings_paths
from ..clients.claude.own_entries import is_our_status_line, line_command
from ..clients.claude.settings_files import read_settings
from ..errors import SpragError
from . import paths
from .apply import Outcome, change_choices, exclusive
from .choices import Edits
from .files import real_path
from .paths import Scope
from .targets import Target, check_link, read_targets, target_for

_ENABLED = ("statusline", "enabled")


@dataclass(frozen=True)
class Line:
    path: Path
    command: str


def shown_line(project: Path) -> Line | None:
    """The status line that the client runs in `project`."""
    for path in reversed([*map(Path, settings_paths(str(project))), *paths.managed_files()]):
        if (command := line_command(read_settings(str(path)))) is not None:
            return Line(path, command)
    return None


def foreign_line(project: Path) -> Line | None:
    line = shown_line(project)
    return None if line is None or is_our_status_line(line.command) else line


def show_chip(style: str | None) -> Outcome:
    """Keeps whatever line holds the slot, and adds the chip to it."""
    project = Path.cwd()
    with exclusive():
        line = shown_line(project)
        if line and line.path in paths.managed_files():
            raise SpragError(
                f"The status line is set by managed settings ({line.path}).",
                "Ask your administrator to add the output of `sprag statusline chip` to it.",
            )
        target = _holder(line, project)
        edits: Edits = {_ENABLED: None}
        if style:
            edits["statusline", "style"] = style
        main = replace(target, chip=True)
        return change_choices(edits, cause="statusline on", main=main, take_line=True)


def hide_chip() -> Outcome:
    with exclusive():
        main, *others = (
            replace(target, chip=False, inherited_line=None)
            for target in (target_for(Scope.USER, Path.cwd()), *read_targets())
        )
        return change_choices({_ENABLED: False}, cause="statusline off", main=main, others=others)


def _holder(line: Line | None, project: Path) -> Target:
    """The file in which the chip can join `line`."""
    user = target_for(Scope.USER, project)
    if line is None or real_path(line.path) == real_path(user.path):
        return user
    check_link(line.path)
    local = target_for(Scope.LOCAL, line.path.parent.parent)
    # A project's line is shared with others, so it is wrapped from the local file.
    return local if line.path == local.path else replace(local, inherited_line=line.command)
