"""The pieces of code behind a hook: its command, and the scripts that the command starts."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from ...core.shell.launchers import RUNNERS
from .javascript_outline import javascript_outline
from .outline import Outline
from .python_outline import python_outline
from .script import Flow, Script
from .shell_outline import shell_outline
from .started_scripts import Started, started_scripts
from .surroundings import Surroundings

_READERS = {
    **dict.fromkeys(("sh", "bash", "dash", "zsh", "ksh"), shell_outline),
    **dict.fromkeys(("python", "pypy", "py"), python_outline),
    **dict.fromkeys(("node", "bun", "deno", "tsx", "ts-node", "js", "ts"), javascript_outline),
}


class Code(NamedTuple):
    text: str
    outline: Outline | None  # None if it could not be read
    flow: Flow  # what the command does with its exit code
    name: str = ""  # a script's, as the command writes it
    has_subcommand: bool = False

    def place(self, line: int) -> str:
        return f"Line {line} of `{self.name}`" if self.name else "This command"


def hook_code(command: str | None, script: Script, site: Surroundings) -> Iterator[Code]:
    """`command` is None in exec form, where no shell reads it."""
    if command is not None:
        yield Code(command, shell_outline(command), Flow())
    for step in script.steps:
        if step.inline:
            read = _READERS.get(step.interpreter)
            yield Code(step.inline, read(step.inline) if read else None, step.flow)
    for started in started_scripts(script, site):
        text = started.file.text.replace("\r\n", "\n")
        key = (started.file.path, _language(started))
        if key not in site.outlines:
            read = _READERS.get(key[1]) if started.file.is_whole else None
            site.outlines[key] = read(text) if read else None
        has_subcommand = any(word[:1].isalpha() for word in started.step.arguments[:1])
        yield Code(text, site.outlines[key], started.step.flow, started.word.text, has_subcommand)


def _language(started: Started) -> str:
    """A runner such as `uv run` goes by the file's suffix."""
    if started.reader in RUNNERS or started.reader == "env":
        return os.path.splitext(started.file.path)[1].removeprefix(".")
    return started.reader
