"""Checks the programs and scripts that a command starts: are they there, and will they stay?"""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..fault import CommandProblem
from .command_word import CommandWord
from .script import Failure, Script, ScriptStep
from .surroundings import Surroundings, sh_is_dash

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
_REINSTALL = "Correct the path, install what is missing, or remove the entry."


class _Absence(NamedTuple):
    reason: str
    remedy: str = _REINSTALL


def file_problems(
    script: Script, site: Surroundings, *, has_shell: bool, is_powershell: bool = False
) -> Iterator[CommandProblem]:
    variables = {k: v for k, v in site.variables.items() if k not in script.defined}
    for step in script.steps:
        yield from _StepCheck(step, script, site, variables, has_shell, is_powershell).problems()


def started_file(script: Script, site: Surroundings) -> str | None:
    """The file that a command of one step starts, where that can be known."""
    if len(script.steps) != 1 or script.defined:
        return None
    [step] = script.steps
    word = step.script or next((word for word in step.programs[-1:] if word.is_path), None)
    return word and _StepCheck(step, script, site, site.variables, True, False).resolve(word)


def resolved(word: CommandWord, step: ScriptStep, script: Script, site: Surroundings) -> str | None:
    """The path that one of a step's words names, where that can be known."""
    variables = {k: v for k, v in site.variables.items() if k not in script.defined}
    return _StepCheck(step, script, site, variables, True, False).resolve(word)


class _StepCheck(NamedTuple):
    step: ScriptStep
    script: Script
    site: Surroundings
    variables: dict[str, str]
    has_shell: bool
    is_powershell: bool

    def problems(self) -> Iterator[CommandProblem]:
        can_start = True
        for word in self.step.programs:
            if absence := self._program_absence(word):
                can_start = False
                yield self._missing(word, absence, exits_two=False)
            if word.is_path and not self._is_command_line(word):
                yield from self._fragility(word, exits_two=False)
        if script := self.step.script:
            is_dash = self.step.interpreter in ("sh", ".") and sh_is_dash()
            exits_two = can_start and (is_dash or self.step.interpreter in _EXIT_TWO)
            exits_two &= not self.step.flow.through_xargs
            if absence := self._file_absence(script):
                yield self._missing(script, absence, exits_two)
            yield from self._fragility(script, exits_two and not absence)

    def _missing(self, word: CommandWord, absence: _Absence, exits_two: bool) -> CommandProblem:
        return CommandProblem(
            "missing-program",
            f"`{word.text}` {absence.reason}",
            absence.remedy,
            word.text,
            fails=not (self.step.flow.is_conditional or self.step.flow.failure is Failure.HIDDEN),
            exits_two=exits_two or self.step.flow.failure is Failure.BLOCKS,
        )

    def _fragility(self, word: CommandWord, exits_two: bool) -> Iterator[CommandProblem]:
        folder, flow = self.step.folder, self.step.flow
        if word.is_relative and word.value[:1] not in "~$" and (not folder or folder.is_relative):
            is_sure = flow.failure is Failure.PASSED_ON and not flow.is_conditional
            yield CommandProblem(
                "relative-path",
                f"`{word.text}` is a relative path, so it is not found once Claude has run `cd`",
                self._anchored(word),
                word.text,
                fails=exits_two and is_sure and word.value not in self.step.mentioned,
                exits_two=exits_two,
            )
        elif _VERSIONED.search(word.value.replace("\\", "/")):
            yield CommandProblem(
                "versioned-interpreter",
                f"`{word.text}` belongs to one version, so an upgrade will break this command",
                "Use a path that outlives upgrades, such as a shim or the name on PATH.",
                word.text,
            )

    def _anchored(self, word: CommandWord) -> str:
        plugin, project = self.site.plugin, self.site.project
        is_projects = project and os.path.exists(project / word.value)
        is_plugins = plugin and (os.path.exists(plugin / word.value) or not is_projects)
        root = "CLAUDE_PLUGIN_ROOT" if is_plugins else "CLAUDE_PROJECT_DIR"
        if self.is_powershell:
            path = re.sub(r"^\.[/\\]", "", word.text)
            call = "& " if word in self.step.programs else ""
            return f'Write `{call}"$env:{root}/{path}"`.'
        return f'Start it with "${root}"/.' if self.has_shell else f"Start it with ${{{root}}}/."

    def _is_command_line(self, word: CommandWord) -> bool:
        return not self.has_shell and re.match(r"[\w.-]+ ", word.value) is not None

    def _program_absence(self, word: CommandWord) -> _Absence | None:
        if self._is_command_line(word):
            return _Absence("is taken as one program name", "Move its arguments into `args`.")
        if word.is_path or word.variables or "\\" in word.text:
            return self._file_absence(word) or self._execution_obstacle(word)
        flow, script = self.step.flow, self.script
        is_optional = flow.is_conditional or flow.has_fallback or word.value in self.step.mentioned
        has_shell = self.has_shell or self.step.is_inline
        is_shells_own = has_shell and (word.value in script.defined or word.value in _BUILTINS)
        may_be_elsewhere = script.loads_code or "PATH" in script.defined
        if is_optional or is_shells_own or may_be_elsewhere or self.site.which(word.value):
            return None
        return _Absence("is not on PATH")

    def _file_absence(self, word: CommandWord) -> _Absence | None:
        if word.value in self.step.mentioned or word.value.startswith("%"):
            return None
        if self.has_shell and _BARE_BACKSLASH.fullmatch(word.text):
            return _Absence("loses its backslashes in the shell", "Use forward slashes.")
        if unexpanded := _UNEXPANDED.match(word.value):
            if self.has_shell:
                remedy = 'Use "$HOME" for ~, and double quotes around a variable.'
            else:
                remedy = "With `args` there is no shell. Use ${CLAUDE_PROJECT_DIR} or a full path."
            return _Absence(f"is not found, as nothing expands {unexpanded[0]} here", remedy)
        path = self.resolve(word)
        if path is None or os.path.exists(path) or self._is_found_another_way(word, path):
            return None
        return _Absence("does not exist")

    def _is_found_another_way(self, word: CommandWord, path: str) -> bool:
        """node adds a suffix, and a shell searches PATH for a bare name."""
        name = self.step.interpreter if word == self.step.script else ""
        if name in ("bash", "source", ".") and not word.is_path:
            return bool(self.site.which(word.value))
        return name == "node" and os.path.exists(f"{path}.js")

    def _execution_obstacle(self, word: CommandWord) -> _Absence | None:
        path = self.resolve(word)
        if path is None or os.name == "nt" or not os.path.exists(path):
            return None
        if os.path.isdir(path):
            return _Absence("is a folder")
        if not os.access(path, os.X_OK):
            return _Absence("is not executable", "Run `chmod +x` on it.")
        return None

    def resolve(self, word: CommandWord) -> str | None:
        """None where the place cannot be known."""
        path = word.expand(self.variables)
        # A variable on its own may hold a name on PATH, or a whole command line.
        if path is None or (word.variables and not word.is_path):
            return None
        if os.path.isabs(path) or not (word.is_relative or word.variables):
            return path
        folder = self.step.folder.expand(self.variables) if self.step.folder else ""
        if folder is None or not (self.site.project or os.path.isabs(folder)):
            return None
        return os.path.join(self.site.project or "", folder, path)
