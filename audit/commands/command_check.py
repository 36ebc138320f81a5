"""Checks one command, a hook's or the status line's, and says what its problems will lead to."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from ...clients.claude.own_entries import is_our_handler, is_portable
from ...config.settings.spans import KeyPath
from ...core.secrets import MASK
from ...prose.finding import ERROR, WARNING
from ..client_facts import CLIENT
from ..fault import CommandProblem, Fault
from ..locate import mask_piece
from .executables import exits_two_without, file_problems
from .guard_checks import guard_problems
from .hook_code import hook_code
from .lock_out import lock_out_problems
from .powershell_checks import NAME_THE_SHELL, is_powershell_code, powershell_problems
from .script import REMEMBERED, Script, Shell, read_script
from .script_start import start_problem
from .shell_errors import ShellError, certain_error, has_open_quote
from .started_scripts import started_scripts
from .step_paths import started_file
from .surroundings import Surroundings
from .variables import misplaced_env_prefix, unquoted_variables, unset_variables

STATUS_LINE = "statusLine"
LONGEST = 20_000  # characters; parsing hostile text can take quadratic time
_certain_error = lru_cache(maxsize=REMEMBERED)(certain_error)


@dataclass(frozen=True)
class Command:
    where: KeyPath
    event: str  # or STATUS_LINE
    handler: dict[str, Any]
    is_live: bool  # it really runs on this machine
    is_narrowed: bool = True  # something other than its code decides what it sees

    @property
    def arguments(self) -> list[str] | None:
        """None in shell form. The status line has no other form."""
        arguments = self.handler.get("args")
        is_exec_form = isinstance(arguments, list) and self.event != STATUS_LINE
        return [str(word) for word in arguments or ()] if is_exec_form else None

    @property
    def names_powershell(self) -> bool:
        return self.handler.get("shell") == "powershell" and self.arguments is None

    def shell(self, site: Surroundings) -> Shell:
        if self.arguments is not None:
            return Shell.NONE
        is_default = not site.machine.has_sh and self.handler.get("shell") != "bash"
        return Shell.POWERSHELL if self.names_powershell or is_default else Shell.SH

    def only_call(self, site: Surroundings) -> tuple[Path, tuple[str, ...]] | None:
        """The one file that it starts and that file's arguments, if it does no more than that."""
        is_command = self.handler.get("type", "command") == "command" and "command" in self.handler
        if not is_command or len(str(self.handler)) > LONGEST:
            return None
        script = self.script(self.shell(site))
        path = started_file(script, site)
        return (Path(path), script.steps[0].arguments) if path else None

    def script_paths(self, site: Surroundings) -> list[str]:
        """The scripts that it starts, as far as they are there."""
        if not isinstance(self.handler.get("command"), str) or len(str(self.handler)) > LONGEST:
            return []
        script = self.script(self.shell(site))
        return [started.file.path for started in started_scripts(script, site)]

    def faults(self, site: Surroundings) -> Iterator[Fault]:
        # Our portable lines are made for machines without sprag.
        if len(str(self.handler)) > LONGEST or is_portable(self.handler):
            return
        for problem in dict.fromkeys(self._problems(site)):
            # Install chooses our interpreter, and `drift` reports it when it has moved.
            if problem.rule != "versioned-interpreter" or not is_our_handler(self.handler):
                yield self._fault(problem)

    def script(self, shell: Shell) -> Script:
        command, arguments = str(self.handler["command"]), self.arguments
        return read_script(command if arguments is None else (command, *arguments), shell)

    def _problems(self, site: Surroundings) -> Iterator[CommandProblem]:
        shell, command = self.shell(site), self.handler["command"]
        if shell is Shell.SH and not site.machine.has_sh:
            statement = "This hook needs Git Bash, which is not installed"
            remedy = "Install Git for Windows, or set CLAUDE_CODE_GIT_BASH_PATH to its bash.exe."
            yield CommandProblem("missing-program", statement, remedy, fails=True, key="shell")
            return
        is_misplaced = (
            shell is Shell.SH and self.event != STATUS_LINE and is_powershell_code(command)
        )
        script = self.script(shell)
        for problem in self._problems_in(shell, script, site):
            if problem.spoils_path and exits_two_without(problem.part, script, site):
                problem = problem._replace(fails=True, exits_two=True)
            if is_misplaced and problem.rule in ("shell-syntax", "missing-program"):
                problem = problem._replace(remedy=NAME_THE_SHELL)
            elif shell is Shell.POWERSHELL and not site.has_powershell:
                problem = problem._replace(exits_two=False)  # The hook never gets that far.
            yield problem

    def _problems_in(
        self, shell: Shell, script: Script, site: Surroundings
    ) -> Iterator[CommandProblem]:
        command = self.handler["command"]
        if shell is Shell.POWERSHELL:
            yield from powershell_problems(command, is_named=self.names_powershell)
        elif shell is Shell.SH:
            yield from _syntax_problems(command, script, site)
            is_hook = self.event != STATUS_LINE
            yield from misplaced_env_prefix(command, script, can_name_shell=is_hook)
        yield from _inline_syntax_problems(script, site)
        text = " ".join([command, *(self.arguments or ())])
        prefix = "$env:" if shell is Shell.POWERSHELL else "$"
        yield from unset_variables(text, script, self.event, site, prefix)
        yield from unquoted_variables(script, site)
        yield from (_without_secret(p, text) for p in file_problems(script, site))
        in_code = self._lock_outs if shell is Shell.POWERSHELL else self._code_problems
        yield from (_without_secret(p, text) for p in in_code(script, site))

    def _code_problems(self, script: Script, site: Surroundings) -> list[CommandProblem]:
        """What is wrong inside a script does not matter until it can start."""
        command = self.handler["command"] if self.arguments is None else None
        # In exec form, a shell or a wrapper such as `env` may still come first.
        by_shell = bool(command) or sum(len(step.programs) for step in script.steps) > 1
        started = list(started_scripts(script, site))
        found = (start_problem(each, site, by_shell=by_shell) for each in started)
        code = hook_code(command, script, started, site)
        guards = guard_problems(self.event, self.handler, code, site)
        return [problem for problem in found if problem] or [
            *self._lock_outs(script, site),
            *guards,
        ]

    def _lock_outs(self, script: Script, site: Surroundings) -> Iterator[CommandProblem]:
        """With a matcher or an `if`, a hook that always blocks is a plain ban."""
        is_limited = any(map(self.handler.get, ("if", "async", "asyncRewake")))
        if self.event in CLIENT.blocking_events and not (self.is_narrowed or is_limited):
            yield from lock_out_problems(self.event, self.handler, self.shell(site), script, site)

    def _fault(self, problem: CommandProblem) -> Fault:
        is_background = self.handler.get("async") or self.handler.get("asyncRewake")
        blocks = problem.exits_two or self.handler.get("onFailure") == "block"
        level, consequence = problem.level, ""
        loss = CLIENT.blocking_events.get(self.event)
        if problem.fails and blocks and loss and not is_background:
            level = ERROR if self.is_live else WARNING
            consequence = f" The hook then blocks, and Claude Code {loss}."
        elif problem.fails and self.event == STATUS_LINE:
            consequence = " The status line stays blank."
        elif problem.fails and problem.rule == "broken-script" and self.event == "PreToolUse":
            consequence = " Claude Code reports a failed hook, and does not block the tool call."
        elif problem.fails:
            consequence = " Claude Code reports a failed hook each time."
        message = f"{problem.statement}.{consequence}"
        where = (*self.where, problem.key) if problem.key else self._place_of(problem.part)
        return Fault(where, problem.rule, message, problem.remedy, level, part=problem.part)

    def _place_of(self, part: str) -> KeyPath:
        if part not in self.handler["command"]:
            for number, argument in enumerate(self.arguments or ()):
                if part in argument:
                    return (*self.where, "args", number)
        return (*self.where, "command")


def _syntax_problems(command: str, script: Script, site: Surroundings) -> Iterator[CommandProblem]:
    if script.is_malformed:
        # The grammar has gaps, so only a second opinion makes this certain.
        is_sure = has_open_quote(command)
        statement = (
            "A quote is never closed"
            if is_sure
            else "This does not look like a valid shell command"
        )
        if not is_sure and (error := _certain_error(command, is_dash=False)):
            is_sure, statement = error.is_always_reached, f"This command has {error.flaw}"
        remedy = "Correct it, or move the command into a script."
        yield CommandProblem("shell-syntax", statement, remedy, fails=is_sure, exits_two=True)
    elif script.bash_only and site.is_dash("sh"):
        stops_dash = [syntax for syntax in script.bash_only if syntax not in ("[[", "source")]
        syntax = (stops_dash or script.bash_only)[0]
        statement = (
            f"`{syntax}` needs bash, but Claude Code uses /bin/sh, which is dash on this machine"
        )
        remedy = "Use POSIX syntax, or move the command into a bash script."
        yield CommandProblem(
            "shell-syntax", statement, remedy, syntax, bool(stops_dash), exits_two=True
        )
    elif error := _certain_error(command, is_dash=site.is_dash("sh")):
        yield _syntax_problem("This command", error, fails=True)


def _inline_syntax_problems(script: Script, site: Surroundings) -> Iterator[CommandProblem]:
    for step in script.steps:
        shell, flow = step.interpreter, step.flow
        is_shell = step.inline and shell in ("sh", "bash", "dash")
        if is_shell and (error := _certain_error(step.inline, is_dash=site.is_dash(shell))):
            is_lost = flow.may_hide_failure or flow.through_xargs
            yield _syntax_problem(f"The code for `{shell}`", error, fails=not is_lost)


def _syntax_problem(subject: str, error: ShellError, *, fails: bool) -> CommandProblem:
    statement = f"{subject} has {error.flaw}"
    if error.needs_bash:
        statement += ", which needs bash, but dash runs it on this machine"
    remedy = "Correct it, or move the command into a bash script."
    return CommandProblem(
        "shell-syntax", statement, remedy, fails=fails and error.is_always_reached, exits_two=True
    )


def _without_secret(problem: CommandProblem, text: str) -> CommandProblem:
    """A word may be known for a secret only by the one before it, as after --token."""
    part = problem.part
    if part not in text or part in mask_piece(text) or mask_piece(part) != part:
        return problem
    statement, remedy = (said.replace(part, MASK) for said in (problem.statement, problem.remedy))
    return problem._replace(statement=statement, remedy=remedy)
