"""The words of one simple command, and which of them name the files that it needs to start."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from ...core.shell.expansion import expand, placeholder
from ...core.shell.launch import Launch
from ...core.shell.launchers import INTERPRETERS, POWERSHELLS, RUNNERS, SHELLS, program_name

_VARIABLE = re.compile("\0(\\w*)\0")
_ABSOLUTE = re.compile(r"[/\\\0]|[A-Za-z]:|%\w+%")
_POWERSHELL_VALUED = r"-(ex\w*|ep|w|windowstyle|inputformat|outputformat|version)"
_PATH_FOR_CMD = re.compile(r'(?i)[^\s"&|<>/\\]*[/\\]([^\s"&|<>]*|[^"&|<>:.]*\.(bat|cmd|exe))')


class CommandWord(NamedTuple):
    text: str  # as it is written
    value: str  # with its quotes removed and its variables still to be filled in

    @property
    def name(self) -> str:
        return program_name(self.value)

    @property
    def is_path(self) -> bool:
        return "/" in self.value or "\\" in self.value

    @property
    def looks_like_file(self) -> bool:
        is_package = re.match(r"@|[a-z]{2,}:|\w+\.\w+/.*@", self.value)
        return not is_package and (self.is_path or bool(re.search(r"\.[A-Za-z]\w*$", self.value)))

    @property
    def is_relative(self) -> bool:
        return not _ABSOLUTE.match(self.value)

    @property
    def variables(self) -> list[str]:
        return _VARIABLE.findall(self.value)

    def expand(self, variables: Mapping[str, str]) -> str | None:
        """None unless every part of it is known."""
        if not all(name in variables for name in self.variables):
            return None
        return _VARIABLE.sub(lambda match: variables[match[1]], self.value)


@lru_cache(maxsize=1024)
def shell_word(text: str) -> CommandWord:
    return CommandWord(text, expand(text, lambda name: [placeholder(name)], patterns=False)[0])


def exec_word(text: str) -> CommandWord:
    """Without a shell, the client fills in only its own placeholders."""
    own = r"\$\{(CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_\w+|user_config\.\w+)\}"
    value = re.sub(own, lambda m: placeholder(m[1].replace(".", "_")), text.replace("\0", ""))
    return CommandWord(text, value)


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
    name = launch.script
    if launch.name in POWERSHELLS:
        name = _powershell_script(launch.arguments)
    elif launch.name == "cmd":
        name = _batch_file(launch.arguments)
    # After `bun` or `go`, a bare word is a subcommand. After `python` it can only be a file.
    is_file = name and (launch.name in ("python", *SHELLS) or by_value[name].looks_like_file)
    return programs, launch.name, by_value[name] if is_file else None


def powershell_source(launch: Launch) -> str:
    """The code after `powershell -Command`."""
    for number, word in enumerate(launch.arguments if launch.name in POWERSHELLS else (), 1):
        if word.lower() in ("-c", "-command"):
            return " ".join(launch.arguments[number:])
    return ""


def _batch_file(arguments: list[str]) -> str:
    """Only a path on its own. cmd looks for a bare name on PATH, and splits a line by itself."""
    words = (word for word in arguments if not re.fullmatch(r"(?i)/+\w(:\w+)?|call", word))
    word = next(words, "")
    return word if _PATH_FOR_CMD.fullmatch(word) else ""


def _powershell_script(arguments: list[str]) -> str:
    previous = ""
    for word in arguments:
        is_operand = not word.startswith("-") and word != "&"
        if is_operand and not re.fullmatch(_POWERSHELL_VALUED, previous):
            is_file = previous in ("-f", "-file") or re.fullmatch(r"(?i)[^\s'(]+\.ps1", word)
            return word if is_file and "$" not in word else ""
        previous = word.lower()
    return ""
