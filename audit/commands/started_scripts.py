"""Finds the scripts that a command starts, and what will read each of them."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from ...core.shell.launchers import LAUNCHERS
from .command_word import CommandWord
from .executables import resolved
from .script import Script, ScriptStep
from .script_file import ScriptFile
from .surroundings import Surroundings


class Started(NamedTuple):
    word: CommandWord  # how the command names it
    step: ScriptStep
    file: ScriptFile
    has_own_path: bool  # the command may have changed PATH
    may_inherit_shell: bool  # from a `bash -c` in the command

    @property
    def is_direct(self) -> bool:
        """It is started as a program, so its first line decides what reads it."""
        return self.step.script is None

    @property
    def reader(self) -> str:
        """The name of the shell or interpreter that it is meant for."""
        if self.is_direct:
            return self.file.interpreter or "sh"
        return "sh" if self.step.interpreter == "." else self.step.interpreter


def started_scripts(script: Script, site: Surroundings) -> Iterator[Started]:
    has_inner_shell = any(step.inline for step in script.steps)
    for step in script.steps:
        # An interpreter is no script, and in a virtual environment it is a link to the outside.
        programs = (w for w in step.programs[-1:] if w.is_path and w.name not in LAUNCHERS)
        word = step.script or next(programs, None)
        path = word and resolved(word, step, script, site)
        can_start = path and os.path.exists(path) and (step.script or os.access(path, os.X_OK))
        if word and path and can_start and (file := site.open_script(path)):
            has_own_path = script.loads_code or "PATH" in script.defined
            names_no_shell = step.interpreter == "." or not (step.script or file.shebang)
            yield Started(word, step, file, has_own_path, has_inner_shell and names_no_shell)
