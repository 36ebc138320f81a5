"""One word of a command, with its quotes removed and its variables still to be filled in."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

# No command can hold a NUL, so a pair of them is free to frame a variable's name.
UNKNOWN = "\0\0"
_VARIABLE = re.compile("\0(\\w*)\0")
_ABSOLUTE = re.compile(r"[/\\\0]|[A-Za-z]:|%\w+%")


class Word(NamedTuple):
    text: str  # as it is written
    value: str

    @property
    def name(self) -> str:
        """`/usr/bin/python3.12` and `Python.exe` are both `python`."""
        return _program_name(self.value)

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

    def as_shell_source(self) -> str:
        """What an inner shell reads when this word follows `-c`."""
        return _VARIABLE.sub(lambda match: f"${{{match[1] or '_'}}}", self.value)


@lru_cache(maxsize=64)
def _program_name(path: str) -> str:
    file = path.replace("\\", "/").rpartition("/")[2].lower()
    return re.sub(r"(?<=[a-z])[\d.]*(\.exe|\.cmd|@.*)?$", "", file, count=1)


def variable(name: str) -> str:
    return f"\0{name}\0"


def literal(text: str) -> str:
    return text.replace("\0", "")


def exec_word(text: str) -> Word:
    """Without a shell, the client fills in only its own placeholders."""
    placeholder = r"\$\{(CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_\w+|user_config\.\w+)\}"
    value = re.sub(placeholder, lambda match: variable(match[1].replace(".", "_")), literal(text))
    return Word(text, value)
