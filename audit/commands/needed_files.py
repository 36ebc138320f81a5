"""Picks out the files that one simple command needs in order to start."""

from __future__ import annotations

import re

from ...core.shell.launch import Launch
from ...core.shell.launchers import INTERPRETERS, RUNNERS, SHELLS
from .command_word import CommandWord

_POWERSHELL_VALUED = r"-(ex\w*|ep|w|windowstyle|inputformat|outputformat|version)"


def needed_files(
    launch: Launch, words: list[CommandWord]
) -> tuple[list[CommandWord], str, CommandWord | None]:
    """The programs, the name of the one that runs a script, and that script."""
    by_value = {word.value: word for word in reversed(words)}
    *wrappers, last = programs = [by_value[value] for value in launch.programs]
    if runners := [word for word in wrappers if word.name in RUNNERS]:
        del programs[programs.index(runners[0]) + 1 :]  # The rest need not be on PATH.
        if last.looks_like_file and launch.name not in SHELLS | INTERPRETERS:
            return programs, runners[-1].name, last
    is_powershell = launch.name in ("pwsh", "powershell")
    name = _powershell_script(launch.arguments) if is_powershell else launch.script
    # After `bun` or `go`, a bare word is a subcommand. After `python` it can only be a file.
    is_file = name and (launch.name in ("python", *SHELLS) or by_value[name].looks_like_file)
    return programs, launch.name, by_value[name] if is_file else None


def _powershell_script(arguments: list[str]) -> str:
    previous = ""
    for word in arguments:
        is_operand = not word.startswith("-") and word != "&"
        if is_operand and not re.fullmatch(_POWERSHELL_VALUED, previous):
            is_file = previous in ("-f", "-file") or re.fullmatch(r"[^\s'(]+\.ps1", word)
            return word if is_file and "$" not in word else ""
        previous = word.lower()
    return ""
