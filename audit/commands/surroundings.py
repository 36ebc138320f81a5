"""Where a command will run, as far as the audit can tell."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ...core.shell.launchers import POWERSHELLS
from ...errors import SpragError
from ..confinement import holder_of, refusal
from .machine import Machine, this_machine
from .outline import Outline
from .script_file import ScriptFile, read_script_file


@dataclass(frozen=True)
class Surroundings:
    project: Path | None = None
    plugin: Path | None = None
    env: Mapping[str, str] = field(default_factory=dict)  # from the settings
    refused: dict[str, SpragError] = field(default_factory=dict, init=False)  # scripts, by path
    outlines: dict[tuple[str, str, bool], Outline | None] = field(default_factory=dict, init=False)
    _scripts: dict[str, ScriptFile | None] = field(default_factory=dict, init=False)
    _found: dict[str, str | None] = field(default_factory=dict, init=False)

    @cached_property
    def machine(self) -> Machine:
        return this_machine(self.env)

    @cached_property
    def variables(self) -> dict[str, str]:
        """Those with a known value. Our own environment may differ from the client's."""
        known = {**self.machine.variables, **self.env}
        if profile := os.environ.get("CLAUDE_CONFIG_DIR"):
            known["CLAUDE_CONFIG_DIR"] = profile
        if self.project:
            known["CLAUDE_PROJECT_DIR"] = str(self.project)
        if self.plugin:
            known["CLAUDE_PLUGIN_ROOT"] = str(self.plugin)
        return known

    def open_script(self, path: str) -> ScriptFile | None:
        """None too for a project's link to the outside, which is noted in `refused`."""
        if path not in self._scripts:
            holder = self.project and holder_of(Path(path), self.project)
            if error := refusal(Path(path), holder):
                self.refused[str(Path(path))] = error
            self._scripts[path] = None if error else read_script_file(path)
        return self._scripts[path]

    def which(self, name: str) -> str | None:
        if name not in self._found:
            self._found[name] = self.machine.which(name)
        return self._found[name]

    @property
    def has_powershell(self) -> bool:
        return self.machine.is_windows or any(map(self.which, POWERSHELLS))

    def is_dash(self, shell: str) -> bool:
        return shell == "dash" or (shell == "sh" and self.machine.sh_is_dash)
