"""Looks through wrappers, runners and interpreters to what a simple command really starts."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..client_facts import read_data
from .words import Word

PROGRAMS = read_data("programs")
_POWERSHELL_VALUED = r"-(ex\w*|ep|w|windowstyle|inputformat|outputformat|version)"


@dataclass
class Launch:
    programs: list[Word] = field(default_factory=list)  # each is looked up on PATH, or is a path
    interpreter: Word | None = None
    script: Word | None = None
    shell_source: Word | None = None  # what follows `sh -c`
    folder: Word | None = None  # where an option makes it run


def read_launch(words: Sequence[Word]) -> Launch:
    launch = Launch()
    runner = None
    while words:
        first, rest = words[0], words[1:]
        if runner and first.looks_like_file and not _is_interpreter(first.name):
            launch.interpreter, launch.script = runner, first
            break
        if not runner:
            launch.programs.append(first)
        if first.name in PROGRAMS["wrappers"]:
            words = _operands(rest, PROGRAMS["wrappers"][first.name], launch)
        elif first.name in PROGRAMS["runners"]:
            runner, words = first, _operands(rest, PROGRAMS["runners"][first.name], launch)
        else:
            _read_interpreter(first, rest, launch)
            break
    return launch


def _is_interpreter(name: str) -> bool:
    return name in PROGRAMS["interpreters"] or name in PROGRAMS["shells"]


def _read_interpreter(program: Word, arguments: Sequence[Word], launch: Launch) -> None:
    operands: Sequence[Word] = ()
    if program.name in PROGRAMS["shells"]:
        operands = _operands(arguments, {"valued": ["-o", "-O", "-eo", "-euo", "--rcfile"]}, launch)
        options = arguments[: len(arguments) - len(operands)]
        if operands and any(re.fullmatch(r"-[a-z]*c[a-z]*", word.value) for word in options):
            launch.shell_source, operands = operands[0], ()
    elif program.name in ("pwsh", "powershell"):
        operands = _powershell_script(arguments)
    elif program.name in PROGRAMS["interpreters"]:
        operands = _operands(arguments, PROGRAMS["interpreters"][program.name], launch)
    # After `bun` or `go`, a bare word is a subcommand. After `python` it can only be a file.
    takes_any_name = program.name == "python" or program.name in PROGRAMS["shells"]
    launch.interpreter = program
    if operands and (operands[0].looks_like_file or takes_any_name):
        launch.script = operands[0]


def _operands(words: Sequence[Word], syntax: Mapping[str, Any], launch: Launch) -> Sequence[Word]:
    """What follows the options. Nothing, if they show that no script or command follows."""
    subcommands = syntax.get("subcommands", ())
    at = 0
    while at < len(words):
        word = words[at].value
        option, equals, value = word.partition("=")
        if word == "-" or _is_inline(option, syntax.get("inline", ())):
            return ()
        if option in syntax.get("folder", ()):
            launch.folder = Word(value, value) if equals else words[min(at + 1, len(words) - 1)]
            at += not equals
        elif word in syntax.get("valued", ()):
            at += 1
        elif word in subcommands:
            subcommands = ()
        elif not (re.match(r"-|\w+=", word) or word in syntax.get("skipped", ())):
            break
        at += 1
    return () if subcommands else words[at + syntax.get("operands", 0) :]


def _is_inline(option: str, inline: Sequence[str]) -> bool:
    """Short options may be joined to each other (`-uc`) or to their value (`-mjson.tool`)."""
    is_short = re.match(r"-[^-]", option)
    return option in inline or bool(is_short and {option[:2], "-" + option[-1]} & {*inline})


def _powershell_script(arguments: Sequence[Word]) -> Sequence[Word]:
    previous = ""
    for word in arguments:
        is_operand = not word.value.startswith("-") and word.value != "&"
        if is_operand and not re.fullmatch(_POWERSHELL_VALUED, previous):
            is_file = previous in ("-f", "-file") or re.fullmatch(r"[^\s'(]+\.ps1", word.value)
            return [word] if is_file and "$" not in word.value else []
        previous = word.value.lower()
    return []
