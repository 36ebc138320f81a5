"""Finds scripts that are there, but cannot start or cannot be read by their shell."""

import os
import re
import sys
from typing import NamedTuple

from ...core import merge_conflict
from ...core.shell.launchers import SHELLS
from ..fault import CommandProblem
from .line_ends import first_bad_line_end
from .script import Failure
from .shell_errors import certain_error
from .started_scripts import Started
from .surroundings import Surroundings

_TO_LF = "Save it with LF line ends. In git, add `*.sh text eol=lf` to .gitattributes."
_TO_UTF8 = "Save it as UTF-8 without a byte order mark."
_NOT_SHELL = re.compile(r"\.(py|[cm]?js|ts|rb|pl|php)$")


class _Obstacle(NamedTuple):
    reason: str
    remedy: str
    fails: bool = True
    exits_two: bool = False


def start_problem(started: Started, site: Surroundings, *, by_shell: bool) -> CommandProblem | None:
    """`by_shell` is false where the client starts the file itself."""
    if site.machine.is_windows:
        # Git Bash reads the first line and the line ends by rules that were not measured.
        is_known = started.file.shebang or not started.is_direct
        obstacle = (_conflict(started) or _syntax(started, site)) if is_known else None
    else:
        obstacle = _encoding(started)
        if started.is_direct:
            obstacle = (
                obstacle or _first_line(started, site, by_shell) or _interpreter(started, site)
            )
        obstacle = obstacle or _conflict(started)
        obstacle = obstacle or _line_ends(started, site) or _syntax(started, site)
    if obstacle is None:
        return None
    flow = started.step.flow
    # A test for the script itself always passes, since it is there.
    always_starts = not flow.is_conditional or started.word.value in started.step.mentioned
    return CommandProblem(
        "broken-script",
        f"`{started.word.text}` {obstacle.reason}",
        obstacle.remedy,
        started.word.text,
        fails=obstacle.fails and always_starts and flow.failure is not Failure.HIDDEN,
        exits_two=(obstacle.exits_two and not flow.through_xargs) or flow.failure is Failure.BLOCKS,
    )


def _encoding(started: Started) -> _Obstacle | None:
    if started.file.is_utf16 and started.reader in (*SHELLS, "python", "node"):
        return _Obstacle("is saved as UTF-16, so it cannot run", _TO_UTF8, fails=False)
    return None


def _first_line(started: Started, site: Surroundings, by_shell: bool) -> _Obstacle | None:
    """The system refuses a file that does not start with `#!`. A shell then reads it itself."""
    file = started.file
    if file.shebang and not file.has_mark:
        return None
    later = re.match(r"\s+(#!.*)", file.text)
    if file.shebang:
        cause, remedy = "has a byte order mark before `#!`", _TO_UTF8
    elif later:
        cause, remedy = "does not have `#!` at its very start", "Remove everything before `#!`."
    else:
        cause, remedy = "has no `#!` line", "Add one, such as `#!/usr/bin/env python3`."
    if not by_shell:
        return _Obstacle(f"{cause}, so it cannot start", remedy)
    if _NOT_SHELL.search(file.path) or (file.shebang and file.interpreter not in SHELLS):
        # Brackets after a name, as in any call of a function, are a syntax error to a shell.
        has_call = re.search(r"(?m)^[^#\n'\"(]*\w\([^)]", file.text) is not None
        reason = f"{cause}, so /bin/sh tries to read it as a shell script"
        return _Obstacle(reason, remedy, fails=has_call, exits_two=has_call)
    if file.shebang or (later and "bash" in later[1] and site.is_dash("sh")):
        reason = f"{cause}, so that line has no effect, and /bin/sh runs the rest"
        return _line_ends(started, site) or _Obstacle(reason, remedy, fails=False)
    return None


def _interpreter(started: Started, site: Surroundings) -> _Obstacle | None:
    if not started.file.shebang:
        return None
    program, argument = (*started.file.shebang, "")[:2]
    is_env = os.path.basename(program) == "env"
    # `env -S` takes a CR for a space, and some interpreters pass over one after an option.
    minds_cr = not argument.startswith("-") or started.reader in SHELLS
    is_split = is_env and argument.startswith("-S")
    if (argument or program).endswith("\r") and minds_cr and not is_split:
        reason = "has a Windows line end (CRLF) after its `#!` line, so it never starts"
        return _Obstacle(reason, _TO_LF)
    remedy = "Install it, or correct the script's first line."
    if os.path.isabs(program) and not os.path.exists(program):
        return _Obstacle(
            f"cannot start, because its interpreter `{program}` does not exist", remedy
        )
    words = argument.removeprefix("-S").split() if is_env else []
    if not words or not re.fullmatch(r"[\w./][\w./+-]*", words[0]):
        return None
    if words[1:] and not is_split and sys.platform == "linux":
        reason = "cannot start, because Linux gives `env` the rest of the `#!` line as one name"
        return _Obstacle(reason, "Write `env -S` instead of `env`.")
    if site.which(words[0]) or started.has_own_path:
        return None
    return _Obstacle(f"cannot start, because its interpreter `{words[0]}` is not on PATH", remedy)


def _conflict(started: Started) -> _Obstacle | None:
    line = merge_conflict.conflict_line(started.file.text)
    if not line or started.reader not in (*SHELLS, "python", "node"):
        return None
    above = "\n".join(started.file.text.split("\n")[: line - 1])
    # A shell may end earlier. In a heredoc or a long string, the marks are only text.
    doubt = r"\b(exit|exec)\b|<<" if started.reader in SHELLS else "\"\"\"|'''|`"
    return _Obstacle(
        f"has a merge conflict on line {line}",
        merge_conflict.REMEDY,
        fails=not re.search(doubt, above),
        exits_two=started.reader in ("sh", "bash", "dash"),
    )


def _syntax(started: Started, site: Surroundings) -> _Obstacle | None:
    shell, file = started.reader, started.file
    if shell not in ("sh", "bash", "dash") or not file.is_whole or "\r" in file.text:
        return None
    error = certain_error(file.text, is_dash=site.is_dash(shell) and not started.may_inherit_shell)
    if error is None:
        return None
    reason, remedy = f"has {error.flaw} on line {error.line}", "Correct the script."
    if error.needs_bash:
        reason += ", which needs bash. On this machine, dash runs it"
        remedy = "Start it with bash, or use POSIX syntax."
    reason += " and" if error.needs_bash else ", so the shell"
    reason += " stops there with exit code 2"
    return _Obstacle(reason, remedy, fails=error.is_always_reached, exits_two=True)


def _line_ends(started: Started, site: Surroundings) -> _Obstacle | None:
    shell, file = started.reader, started.file
    if shell not in ("sh", "bash", "dash", "zsh") or not file.is_whole:
        return None
    bad = first_bad_line_end(file.text, is_dash=site.is_dash(shell))
    if bad is None:
        return None
    if bad.stops_shell:
        reason = (
            f"has Windows line ends (CRLF), so the shell stops with an error at line {bad.line}"
        )
        return _Obstacle(reason, _TO_LF, exits_two=shell != "zsh")
    reason = f"has a Windows line end (CRLF) on line {bad.line}, which the shell reads as text"
    return _Obstacle(reason, _TO_LF, fails=False)
