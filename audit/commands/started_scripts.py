"""Finds the scripts that a command starts, and what will read each of them."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from ...core.shell.launchers import LAUNCHERS
from .command_word import CommandWord
from .script import Script, ScriptStep, Shell
from .script_file import ScriptFile
from .step_paths import resolved
from .surroundings import Surroundings

_WINDOWS_READERS = {".bat": "cmd", ".cmd": "cmd", ".ps1": "powershell"}


class Started(NamedTuple):
    word: CommandWord  # how the command names it
    step: ScriptStep
    file: ScriptFile
    has_own_path: bool  # the command may have changed PATH
    may_inherit_shell: bool  # from a `bash -c` in the command
    by_suffix: str  # its reader, where the suffix decides and not the first line

    @property
    def is_direct(self) -> bool:
        """It is started as a program, so its first line decides what reads it."""
        return self.step.script is None

    @property
    def reader(self) -> str:
        """The name of the shell or interpreter that it is meant for."""
        if self.is_direct:
            return self.by_suffix or self.file.interpreter or "sh"
        return "sh" if self.step.interpreter == "." else self.step.interpreter


def started_scripts(script: Script, site: Surroundings) -> Iterator[Started]:
    has_inner_shell = any(step.inline for step in script.steps)
    for step in script.steps:
        # An interpreter is no script, and in a virtual environment it is a link to the outside.
        programs = (w for w in step.programs[-1:] if w.is_path and w.name not in LAUNCHERS)
        word = step.script or next(programs, None)
        path = word and resolved(word, step, script, site)
        if not (word and path and os.path.exists(path)):
            continue
        by_suffix = _reader_by_suffix(path, step, site)
        can_start = step.script or by_suffix or site.machine.is_windows or os.access(path, os.X_OK)
        if can_start and (file := site.open_script(path)):
            has_own_path = script.loads_code or "PATH" in script.defined
            names_no_shell = step.interpreter == "." or not (step.script or file.shebang)
            may_inherit_shell = has_inner_shell and names_no_shell
            yield Started(word, step, file, has_own_path, may_inherit_shell, by_suffix)


def _reader_by_suffix(path: str, step: ScriptStep, site: Surroundings) -> str:
    reader = _WINDOWS_READERS.get(os.path.splitext(path)[1].lower(), "")
    is_powershells_own = reader == "powershell" and step.shell is Shell.POWERSHELL
    return reader if site.machine.is_windows or is_powershells_own else ""
