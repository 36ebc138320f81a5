"""The pieces of code behind a hook: its command, and the scripts that the command starts."""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...core.shell.launchers import RUNNERS
from .javascript_outline import javascript_outline
from .outline import Outline
from .python_outline import python_outline
from .script import Flow, Script
from .shell_outline import shell_outline
from .started_scripts import Started
from .surroundings import Surroundings

_READERS = {
    **dict.fromkeys(("sh", "bash", "dash", "zsh", "ksh"), shell_outline),
    **dict.fromkeys(("python", "pypy", "py"), python_outline),
    **dict.fromkeys(("node", "bun", "deno", "tsx", "ts-node", "js", "ts"), javascript_outline),
}


class Code(NamedTuple):
    text: str  # without its comments, if it could be read
    outline: Outline | None  # None if it could not be read
    flow: Flow  # what the command does with its exit code
    name: str = ""  # a script's, as the command writes it
    has_subcommand: bool = False
    language: str = "sh"

    def place(self, line: int) -> str:
        return f"Line {line} of `{self.name}`" if self.name else "This command"


def hook_code(
    command: str | None, script: Script, scripts: Iterable[Started], site: Surroundings
) -> Iterator[Code]:
    """`command` is None in exec form, where no shell reads it."""
    if command is not None:
        yield _code(command, shell_outline(command), Flow(), "sh")
    for step in script.steps:
        if step.inline:
            read = _READERS.get(step.interpreter)
            outline = read(step.inline, step.flow.through_xargs) if read else None
            yield _code(step.inline, outline, step.flow, step.interpreter)
    for started in scripts:
        text, flow = started.file.text.replace("\r\n", "\n"), started.step.flow
        language = _language(started)
        key = (started.file.path, language, flow.through_xargs)
        if key not in site.outlines:
            read = _READERS.get(language) if started.file.is_whole else None
            site.outlines[key] = read(text, flow.through_xargs) if read else None
        has_subcommand = any(word[:1].isalpha() for word in started.step.arguments[:1])
        code = _code(text, site.outlines[key], flow, language)
        yield code._replace(name=started.word.text, has_subcommand=has_subcommand)


def _code(text: str, outline: Outline | None, flow: Flow, language: str) -> Code:
    return Code(outline.text if outline else text, outline, flow, language=language)


def _language(started: Started) -> str:
    """A runner such as `uv run` goes by the file's suffix."""
    if started.reader in RUNNERS or started.reader == "env":
        return os.path.splitext(started.file.path)[1].removeprefix(".")
    return started.reader
