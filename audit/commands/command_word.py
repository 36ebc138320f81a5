"""One word of a command, with its quotes removed and its variables still to be filled in."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from ...core.shell.expansion import expand, placeholder
from ...core.shell.launchers import program_name

_VARIABLE = re.compile("\0(\\w*)\0")
_ABSOLUTE = re.compile(r"[/\\\0]|[A-Za-z]:|%\w+%")


class CommandWord(NamedTuple):
    text: str  # as it is written
    value: str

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
