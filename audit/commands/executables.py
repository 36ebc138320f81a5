"""Checks the programs and scripts that a command starts: are they there, and will they stay?"""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from ...core.shell.expansion import as_source
from ...core.shell.launchers import SHELLS
from ..fault import CommandProblem
from .command_word import CommandWord
from .foreign_files import (
    Absence,
    absence_on_unix,
    absence_on_windows,
    in_another_home,
    is_windows_path,
    may_leave_wsl,
    needs_a_shell,
    not_on_path,
)
from .script import Failure, Script, ScriptStep, Shell
from .step_paths import resolved
from .surroundings import Surroundings
from .windows_machine import EXECUTABLES

_BUILTINS = """. : [ alias break builtin cd command continue disown echo eval exec exit export false
    getopts hash kill let mapfile popd printf pushd pwd read readarray return set shift shopt source
    test time trap true type ulimit umask unset wait""".split()  # noqa: SIM905
# These exit 2, the code that blocks, when their script is missing.
_EXIT_TWO = ("python", "py", "pypy", "perl", "dash", "uv")
# Places that an upgrade or a clean-up removes.
_VERSIONED = re.compile(
    r"""/(\.?nvm|\.?fnm|\.?pyenv|pyenv-win|\.?rbenv|\.?nodenv|\.?volta|\.?asdf|\.?rvm|\.?sdkman
        |mise|n|uv)/([^/]+/){0,3}([a-z]+-|v)?\d+\.\d+
    | /(Cellar|Caskroom)/[^/]+/\d
    | /(python|node|ruby)@\d
    | /Python\.framework/Versions/\d
    | /(python|node|ruby)[-_]?v?\d\.?\d+[^/]*/(bin/)?(python|node|ruby)[^/]*$
    | /(python|pypy)\d\.\d+(\.exe)?$
    | ^/nix/store/
    | /(fnm_multishells|_npx|archive-v\d+)/""",
    re.IGNORECASE | re.VERBOSE,
)
_UNEXPANDED = re.compile(r"~(?=/)|\$\{?[A-Za-z_]\w*\}?")
_BARE_BACKSLASH = re.compile(r"""([A-Za-z]:|[\w.~$}{/-]+)\\[\w.][^'"]*""")
_TO_EXPAND = {
    Shell.SH: 'Use "$HOME" for ~, and double quotes around a variable.',
    Shell.POWERSHELL: "Use double quotes around a variable.",
    Shell.NONE: "With `args` there is no shell. Use ${CLAUDE_PROJECT_DIR} or a full path.",
}


def file_problems(script: Script, site: Surroundings) -> Iterator[CommandProblem]:
    for step in script.steps:
        yield from _StepCheck(step, script, site).problems()


def exits_two_without(variable: str, script: Script, site: Surroundings) -> bool:
    """Whether the command is sure to exit 2 if `variable`, as it is written, gives no folder."""
    return any(_StepCheck(step, script, site).exits_two_without(variable) for step in script.steps)


class _StepCheck(NamedTuple):
    step: ScriptStep
    script: Script
    site: Surroundings

    def problems(self) -> Iterator[CommandProblem]:
        for word in self.step.programs:
            if absence := self._program_absence(word):
                yield self._missing(word, absence, exits_two=False)
            if word.is_path and not self._is_command_line(word):
                yield from self._fragility(word, exits_two=False)
        if script := self.step.script:
            exits_two = self._exits_two_without_script()
            if absence := self._file_absence(script):
                yield self._missing(script, absence, exits_two)
            yield from self._fragility(script, exits_two and not absence)

    def exits_two_without(self, variable: str) -> bool:
        script, flow = self.step.script, self.step.flow
        if not (script and script.is_path and script.text.lstrip("\"'").startswith(variable)):
            return False
        if variable.startswith("%") and any(map(self._may_start_cmd, self.step.programs)):
            return False
        is_tested = script.value in self.step.mentioned
        return not (flow.may_hide_failure or is_tested) and self._exits_two_without_script()

    def _exits_two_without_script(self) -> bool:
        step = self.step
        if any(self._program_absence(word) or self._may_be_missing(word) for word in step.programs):
            return False
        is_dash = step.interpreter in ("sh", ".") and self.site.is_dash("sh")
        return (is_dash or step.interpreter in _EXIT_TWO) and not step.flow.through_xargs

    def _may_start_cmd(self, program: CommandWord) -> bool:
        """A shim such as pyenv-win's is a batch file, which does fill in %NAME%."""
        file = self._resolve(program) if program.is_path else self.site.which(program.value)
        return self.site.machine.is_windows and not (file or "").lower().endswith(EXECUTABLES)

    def _missing(self, word: CommandWord, absence: Absence, exits_two: bool) -> CommandProblem:
        flow = self.step.flow
        return CommandProblem(
            "missing-program",
            f"`{word.text}` {absence.reason}",
            absence.remedy,
            word.text,
            fails=absence.is_certain and not flow.may_hide_failure,
            exits_two=exits_two or flow.failure is Failure.BLOCKS,
        )

    def _fragility(self, word: CommandWord, exits_two: bool) -> Iterator[CommandProblem]:
        folder, flow = self.step.folder, self.step.flow
        if word.is_relative and word.value[:1] not in "~$" and (not folder or folder.is_relative):
            is_sure = flow.failure is Failure.PASSED_ON and not flow.is_conditional
            yield CommandProblem(
                "relative-path",
                f"`{word.text}` is a relative path, so it is not found after Claude has run `cd`",
                self._anchored(word),
                word.text,
                fails=exits_two and is_sure and word.value not in self.step.mentioned,
                exits_two=exits_two,
            )
        elif _VERSIONED.search(word.value.replace("\\", "/")):
            yield CommandProblem(
                "versioned-interpreter",
                f"`{word.text}` belongs to one version of the program, so an upgrade will break "
                "this command",
                "Use a path that stays the same after an upgrade, or only the program's name.",
                word.text,
            )

    def _anchored(self, word: CommandWord) -> str:
        plugin, project = self.site.plugin, self.site.project
        is_projects = project and os.path.exists(project / word.value)
        is_plugins = plugin and (os.path.exists(plugin / word.value) or not is_projects)
        root = "CLAUDE_PLUGIN_ROOT" if is_plugins else "CLAUDE_PROJECT_DIR"
        if self.step.shell is Shell.POWERSHELL:
            path = re.sub(r"^\.[/\\]", "", word.value)
            call = "& " if word in self.step.programs else ""
            # Without Git Bash, the same command may be sh's on a colleague's machine.
            variable = f"$env:{root}" if self.site.machine.has_sh else f"${{{root}}}"
            return f'Write `{call}"{variable}/{as_source(path)}"`.'
        has_shell = self.step.shell is Shell.SH
        return f'Start it with "${root}"/.' if has_shell else f"Start it with ${{{root}}}/."

    def _is_command_line(self, word: CommandWord) -> bool:
        return self.step.shell is Shell.NONE and re.match(r"[\w.-]+ ", word.value) is not None

    def _may_be_missing(self, word: CommandWord) -> bool:
        """A program that is not reported, though nothing shows that it is there."""
        if word.is_path:
            return word.value.startswith(("/", "\\")) and self._resolve(word) is None
        return not (self._finds_every_name or word.variables or self.site.which(word.value))

    @property
    def _finds_every_name(self) -> bool:
        """PowerShell has cmdlets, aliases and functions, which no file stands for."""
        return self.step.shell is not Shell.POWERSHELL and self.site.machine.knows_all_programs

    def _program_absence(self, word: CommandWord) -> Absence | None:
        if self._is_command_line(word):
            return Absence("is read as the name of one program", "Move its arguments into `args`.")
        if word.is_path or word.variables or "\\" in word.text:
            return self._file_absence(word) or self._execution_obstacle(word, self._resolve(word))
        if found := self.site.which(word.value):
            return self._execution_obstacle(word, found)
        flow, script = self.step.flow, self.script
        is_optional = flow.is_conditional or flow.has_fallback or word.value in self.step.mentioned
        has_shell = self.step.shell is Shell.SH
        is_shells_own = has_shell and (word.value in script.defined or word.value in _BUILTINS)
        may_be_elsewhere = script.loads_code or "PATH" in script.defined
        if is_optional or is_shells_own or may_be_elsewhere or not self._finds_every_name:
            return None
        return not_on_path(word, is_windows=self.site.machine.is_windows, by_sh=has_shell)

    def _file_absence(self, word: CommandWord) -> Absence | None:
        shell, is_windows = self.step.shell, self.site.machine.is_windows
        if word.value in self.step.mentioned or word.value.startswith("%"):
            return None
        if shell is Shell.SH and _BARE_BACKSLASH.fullmatch(word.text):
            return Absence("loses its backslashes in the shell", "Use forward slashes.")
        if unexpanded := _UNEXPANDED.match(word.value):
            reason = f"is not found, because {unexpanded[0]} is not replaced with its value here"
            return Absence(reason, _TO_EXPAND[shell])
        if not is_windows and may_leave_wsl(word, self.step):
            return None
        if not is_windows and is_windows_path(word):
            return self._in_another_home(word) or absence_on_unix(word)
        path = self._resolve(word)
        if path is None or os.path.exists(path) or self._is_found_another_way(word, path):
            return None
        if moved := self._in_another_home(word):
            return moved
        if not is_windows:
            return absence_on_unix(word)
        is_shells_script = word == self.step.script and self.step.interpreter in SHELLS
        if is_shells_script and shell is not Shell.SH and word.value.startswith("/"):
            return None  # That shell may be WSL's.
        return absence_on_windows(word, by_sh=shell is Shell.SH)

    def _in_another_home(self, word: CommandWord) -> Absence | None:
        """Only sh can be told to use `$HOME`. On Windows, Git Bash may yet find such a path."""
        can_tell = self.step.shell is Shell.SH and not self.site.machine.is_windows
        return in_another_home(word, self.site.variables.get("HOME")) if can_tell else None

    def _is_found_another_way(self, word: CommandWord, path: str) -> bool:
        """node adds a suffix, and a shell searches PATH for a bare name."""
        name = self.step.interpreter if word == self.step.script else ""
        if name in ("bash", "source", ".") and not word.is_path:
            return bool(self.site.which(word.value))
        return name == "node" and os.path.exists(f"{path}.js")

    def _execution_obstacle(self, word: CommandWord, path: str | None) -> Absence | None:
        if path is None or not os.path.exists(path):
            return None
        if os.path.isdir(path):
            return Absence("is a folder")
        if self.site.machine.is_windows:
            is_clients = self.step.shell is Shell.NONE and word is self.step.programs[0]
            return needs_a_shell(word.value, path) if is_clients else None
        if not os.access(path, os.X_OK) and self.step.shell is not Shell.POWERSHELL:
            return Absence("is not executable", "Run `chmod +x` on it.")
        return None

    def _resolve(self, word: CommandWord) -> str | None:
        return resolved(word, self.step, self.script, self.site)
