"""Opens a script that a hook starts, within bounds. Nothing in it is run."""

import os
import re
import stat
from dataclasses import dataclass
from functools import cached_property

from ...config.settings.encoding import decode_settings
from ...core.shell.launch import Launch

LARGEST_SCRIPT = 256 * 1024  # bytes; of a larger one, only the first line counts
_SHEBANG = re.compile(r"#![ \t]*([^ \t\n]*)[ \t]*([^\n]*)")
_LONGEST_SHEBANG = 512  # characters


@dataclass(frozen=True)
class ScriptFile:
    path: str
    text: str  # without a byte order mark
    has_mark: bool
    is_utf16: bool
    is_whole: bool

    @cached_property
    def shebang(self) -> list[str]:
        """The interpreter and its one argument, as the system reads them: a CR stays."""
        match = _SHEBANG.match(self.text[:_LONGEST_SHEBANG])
        return [word.rstrip(" \t") for word in match.groups() if word] if match and match[1] else []

    @cached_property
    def interpreter(self) -> str:
        """The name of the program that the first line asks for, also through `env`."""
        words = [word for word in " ".join(self.shebang).split() if not word.startswith("-S")]
        return Launch(words).name if words else ""


def read_script_file(path: str) -> ScriptFile | None:
    """None for anything but a regular file with text in it."""
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):
            return None
        with open(path, "rb", opener=open_without_waiting) as file:
            raw = file.read(LARGEST_SCRIPT + 1) or b""
    except (OSError, ValueError):
        return None
    text, encoding = decode_settings(raw)
    is_utf16 = encoding.codec != "utf-8"
    if "\0" in text or (is_utf16 and not encoding.bom):
        return None
    return ScriptFile(path, text, bool(encoding.bom), is_utf16, len(raw) <= LARGEST_SCRIPT)


def open_without_waiting(name: str, flags: int) -> int:
    """The file may have become a pipe since it was checked."""
    return os.open(name, flags | getattr(os, "O_NONBLOCK", 0))
