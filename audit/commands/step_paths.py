"""Finds the file that a word of a command names."""

import re
from collections.abc import Mapping

from ...core.shell.expansion import placeholder
from ...core.shell.launchers import POWERSHELLS, SHELLS
from .command_word import CommandWord
from .script import Script, ScriptStep, Shell
from .surroundings import Surroundings


def known_variables(script: Script, site: Surroundings) -> dict[str, str]:
    return {name: value for name, value in site.variables.items() if name not in script.defined}


def resolved(word: CommandWord, step: ScriptStep, script: Script, site: Surroundings) -> str | None:
    """The path that one of a step's words names, where that can be known."""
    # A variable on its own may hold a name on PATH, or a whole command line.
    if word.variables and not word.is_path:
        return None
    return located(word, step, site, known_variables(script, site))


def located(
    word: CommandWord, step: ScriptStep, site: Surroundings, variables: Mapping[str, str]
) -> str | None:
    machine, start = site.machine, str(site.project) if site.project else None
    if step.shell is Shell.POWERSHELL and machine.is_windows:
        variables = {**variables, "HOME": variables.get("USERPROFILE", "")}
    by_sh = step.shell is Shell.SH
    if step.folder:
        folder = _spelled(step.folder, step, variables)
        start = folder and machine.locate(folder, start, by_sh=by_sh)
    is_program = word in step.programs
    by_sh |= step.interpreter in SHELLS and not is_program
    name = _spelled(word, step, variables)
    path = None if name is None else machine.locate(name, start, by_sh=by_sh)
    return machine.program_file(path) if path and (is_program or step.is_by_cmd) else path


def started_file(script: Script, site: Surroundings) -> str | None:
    """The file that a command of one step starts, where that can be known."""
    if len(script.steps) != 1 or script.defined:
        return None
    [step] = script.steps
    word = step.script or next((word for word in step.programs[-1:] if word.is_path), None)
    return word and resolved(word, step, script, site)


def _spelled(word: CommandWord, step: ScriptStep, variables: Mapping[str, str]) -> str | None:
    if step.is_by_cmd:
        value = re.sub(r"%(\w+)%", lambda match: placeholder(match[1].upper()), word.value)
        word = word._replace(value=value)
    name = word.expand(variables)
    # PowerShell takes a backslash for a separator on every system.
    is_powershells = step.interpreter in POWERSHELLS or (
        step.shell is Shell.POWERSHELL and word != step.script
    )
    return name.replace("\\", "/") if name and is_powershells else name
