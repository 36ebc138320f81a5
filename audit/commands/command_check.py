"""Checks one command, a hook's or the status line's, and says what its problems will lead to."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...clients.claude.own_entries import is_our_handler
from ...config.settings.spans import KeyPath
from ...prose.finding import ERROR, WARNING
from ..client_facts import CLIENT
from ..fault import CommandProblem, Fault
from .executables import file_problems
from .script import Script, read_script
from .surroundings import Surroundings, sh_is_dash
from .variables import unquoted_variables, unset_variables

STATUS_LINE = "statusLine"
_LONGEST = 20_000  # characters; parsing hostile text can take quadratic time


@dataclass(frozen=True)
class Command:
    where: KeyPath
    event: str  # or STATUS_LINE
    handler: dict[str, Any]
    is_live: bool  # it really runs on this machine

    @property
    def arguments(self) -> list[str] | None:
        """None in shell form. The status line has no other form."""
        arguments = self.handler.get("args")
        is_exec_form = isinstance(arguments, list) and self.event != STATUS_LINE
        return [str(word) for word in arguments or ()] if is_exec_form else None

    def faults(self, site: Surroundings) -> Iterator[Fault]:
        if len(str(self.handler)) > _LONGEST:
            return
        for problem in dict.fromkeys(self._problems(site)):
            # Install chooses our interpreter, and `drift` reports it when it has moved.
            if problem.rule != "versioned-interpreter" or not is_our_handler(self.handler):
                yield self._fault(problem)

    def _problems(self, site: Surroundings) -> Iterator[CommandProblem]:
        command, arguments = self.handler["command"], self.arguments
        if arguments is not None:
            script = read_script([command, *arguments])
        elif self.handler.get("shell") == "powershell":
            script = read_script(_powershell_words(command))
        else:
            script = read_script(command)
            yield from _syntax_problems(command, script)
        text = " ".join([command, *(arguments or ())])
        yield from unset_variables(text, script, self.event, site)
        yield from unquoted_variables(script, site)
        for problem in file_problems(script, site, has_shell=arguments is None):
            # PowerShell has its own commands, quoting and variables.
            if self.handler.get("shell") != "powershell" or problem.rule != "missing-program":
                yield problem

    def _fault(self, problem: CommandProblem) -> Fault:
        is_background = self.handler.get("async") or self.handler.get("asyncRewake")
        blocks = problem.exits_two or self.handler.get("onFailure") == "block"
        level, consequence = WARNING, ""
        loss = CLIENT.blocking_events.get(self.event)
        if problem.fails and blocks and loss and not is_background:
            level = ERROR if self.is_live else WARNING
            consequence = f" The hook then blocks, and Claude Code {loss}."
        elif problem.fails and self.event == STATUS_LINE:
            consequence = " The status line stays blank."
        elif problem.fails:
            consequence = " Claude Code reports a failed hook each time."
        message = f"{problem.statement}.{consequence}"
        where = self._place_of(problem.part)
        return Fault(where, problem.rule, message, problem.remedy, level, part=problem.part)

    def _place_of(self, part: str) -> KeyPath:
        if part not in self.handler["command"]:
            for number, argument in enumerate(self.arguments or ()):
                if part in argument:
                    return (*self.where, "args", number)
        return (*self.where, "command")


def _syntax_problems(command: str, script: Script) -> Iterator[CommandProblem]:
    if script.is_malformed:
        # The grammar has gaps, so only a second opinion makes this certain.
        is_sure = _has_open_quote(command)
        statement = "A quote is never closed" if is_sure else "This does not look like valid shell"
        remedy = "Correct it, or move the command into a script."
        yield CommandProblem("shell-syntax", statement, remedy, fails=is_sure, exits_two=True)
    elif script.bash_only and sh_is_dash():
        stops_dash = [syntax for syntax in script.bash_only if syntax not in ("[[", "source")]
        syntax = (stops_dash or script.bash_only)[0]
        statement = f"`{syntax}` needs bash, but the client uses /bin/sh, which is dash here"
        remedy = "Use POSIX syntax, or move the command into a bash script."
        yield CommandProblem(
            "shell-syntax", statement, remedy, syntax, bool(stops_dash), exits_two=True
        )


def _has_open_quote(command: str) -> bool:
    try:
        shlex.split(command, comments=True)
    except ValueError:
        return "<<" not in command
    return False


def _powershell_words(command: str) -> list[str]:
    """The first statement, roughly: enough to see a relative script."""
    words = re.findall(r"""(?:"[^"]*"|'[^']*'|[^\s"'])+""", re.split(r"[;|(\n]", command)[0])
    return [word.strip("\"'") for word in words if word not in ("&", ".")] or [""]
