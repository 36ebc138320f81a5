"""Finds the files that a hook runs, from its command alone."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from ..audit.commands.command_check import LONGEST, Command
from ..audit.commands.command_word import CommandWord, shell_word
from ..audit.commands.script import Script, ScriptStep, Shell
from ..audit.commands.step_paths import located
from ..audit.commands.surroundings import Surroundings
from ..clients.claude.locations import FOLDER
from ..config.settings.facts import Fact, is_genuine
from ..core.shell.launchers import INTERPRETERS, LAUNCHERS, POWERSHELLS, SHELLS
from .places import repository_of

_ROOT = "REPOSITORY_ROOT"
_ASKS_FOR_ROOT = re.compile(r"(?:\$\(|`)git rev-parse --show-toplevel[^()`]*[)`]")
_ASSIGNMENT = re.compile(r"""\b(\w+)=((?:"[^"]*"|[^\s;&|'"])+)""")
_SCRIPT_NAME = re.compile(r"(?i)\.((ba|z|fi)?sh|py|[cm]?[jt]s|rb|pl|php|lua|ps1|bat|cmd)$")
_INPUT = re.compile(r"""(?<!<)<\s*((?:"[^"]*"|'[^']*'|[^\s;&|<>()`'"])+)""")
_RUNS_ITS_INPUT = (*SHELLS, *INTERPRETERS, "eval")
_TAKES_PROGRAM_FILE = ("jq", "gojq", "awk", "gawk", "mawk", "nawk", "sed", "gsed")
_PROGRAM_FILE_FLAG = re.compile(r"-[A-Za-z]*f|--(from-)?file")
_PROGRAM_FOLDERS = ("bin", "sbin", "Scripts", "shims")
# The system's package manager changes these, and nobody wants to review that.
_SYSTEM = ("/bin/", "/sbin/", "/usr/bin/", "/usr/sbin/", "/System/", "/opt/homebrew/", "/snap/")
_WINDOWS_SYSTEM = re.compile(r"(?i)[a-z]:\\(Windows|Program Files( \(x86\))?)\\.*\.exe$")


def scripts_of(hook: Fact, site: Surroundings) -> dict[str, Path]:
    """Each by the word that names it, which outlasts a plugin's move to a new folder."""
    handler = hook.value
    if not isinstance(handler.get("command"), str) or len(hook.text) > LONGEST or is_genuine(hook):
        return {}
    command = Command(hook.path, hook.path[1], handler, is_live=True)
    shells = [command.shell(site)]
    if shells == [Shell.POWERSHELL] and not command.names_powershell:
        shells.append(Shell.SH)  # It takes over as soon as Git is installed.
    found: dict[str, Path] = {}
    for shell in shells:
        found |= _scripts_under(shell, command, site)
    return found


def _scripts_under(shell: Shell, command: Command, site: Surroundings) -> dict[str, Path]:
    line = command.handler["command"]
    if shell is Shell.SH:
        line = _ASKS_FOR_ROOT.sub(f"${{{_ROOT}}}", line)
    script = replace(command, handler={**command.handler, "command": line}).script(shell)
    if site.project:
        root = repository_of(site.project) or site.project
        site = replace(site, env={_ROOT: str(root), "PWD": str(site.project), **site.env})
    for name, text in _ASSIGNMENT.findall(line) if script.defined else ():
        if name in script.defined and (value := shell_word(text).expand(site.variables)):
            site = replace(site, env={**site.env, name: value})
    found = dict(found for step in script.steps for found in _files(step, site))
    for word, step in (*_fed_scripts(script, line), *_program_files(script)):
        if path := _resolved(word, step, site):
            found[word.value] = path
    return found


def _fed_scripts(script: Script, line: str) -> list[tuple[CommandWord, ScriptStep]]:
    """As in `sh < g.sh` and `cat g.sh | sh`. Only its name tells such a script from data."""
    runners = (s for s in script.steps if s.interpreter in _RUNS_ITS_INPUT and not s.script)
    if (runner := next(runners, None)) is None:
        return []
    fed = [(shell_word(text), runner) for text in _INPUT.findall(line)]
    for step in (step for step in script.steps if step.interpreter == "cat"):
        fed += [(CommandWord(argument, argument), step) for argument in step.arguments]
    return [(word, step) for word, step in fed if _SCRIPT_NAME.search(word.value)]


def _program_files(script: Script) -> Iterator[tuple[CommandWord, ScriptStep]]:
    """As in `jq -f g.jq` and `awk --file=g.awk`."""
    for step in (step for step in script.steps if step.interpreter in _TAKES_PROGRAM_FILE):
        words = (part for argument in step.arguments for part in argument.split("=", 1))
        for flag, name in pairwise(words):
            if _PROGRAM_FILE_FLAG.fullmatch(flag) and not name.startswith("-"):
                yield CommandWord(name, name), step


def _files(step: ScriptStep, site: Surroundings) -> Iterator[tuple[str, Path]]:
    for word in step.programs:
        is_named = word.is_path or word.variables
        path = _resolved(word, step, site) if is_named else _on_path(word, site)
        if path and not _is_installed_program(word, path, site):
            yield (word.value if is_named else str(path)), path
    if step.script and (path := _resolved(step.script, step, site)):
        if step.interpreter == "node" and not os.path.isfile(path):
            path = next(filter(os.path.isfile, [Path(f"{path}.js"), path / "index.js"]), path)
        yield step.script.value, path
    # A launcher is often given the real script. `ruff check app.py` does not run app.py.
    for argument in filter(_SCRIPT_NAME.search, step.arguments):
        path = _resolved(CommandWord(argument, argument), step, site)
        if path and (FOLDER in path.parts or (site.plugin and path.is_relative_to(site.plugin))):
            yield argument, path


def _resolved(word: CommandWord, step: ScriptStep, site: Surroundings) -> Path | None:
    """None where only a running shell knows the place."""
    name = word.expand(site.variables)
    if name is None or not name.isprintable() or (word.variables and not re.search(r"[/\\]", name)):
        return None
    path = located(word, step, site, site.variables)
    return Path(path) if path else None


def _on_path(word: CommandWord, site: Surroundings) -> Path | None:
    """Only a name such as guard.sh. Other programs on PATH come from packages."""
    found = site.which(word.value) if _SCRIPT_NAME.search(word.value) else None
    return Path(os.path.abspath(found)) if found else None


def _is_installed_program(word: CommandWord, path: Path, site: Surroundings) -> bool:
    is_launcher = word.name in (*LAUNCHERS, *POWERSHELLS) and (
        path.parent.name in _PROGRAM_FOLDERS or _is_windows_install(path, site)
    )
    whole = os.path.abspath(path)
    return is_launcher or whole.startswith(_SYSTEM) or _WINDOWS_SYSTEM.match(whole) is not None


def _is_windows_install(path: Path, site: Surroundings) -> bool:
    """There an interpreter lies at the top of its own folder, as in C:/Python312."""
    is_projects = site.project is not None and path.is_relative_to(site.project)
    return site.machine.is_windows and path.suffix.lower() == ".exe" and not is_projects
