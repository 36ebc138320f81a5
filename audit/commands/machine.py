"""What differs from one system to the next for a hook: its shell, its paths and its programs."""

import sys
from collections.abc import Mapping
from typing import Protocol

from .unix_machine import UnixMachine
from .windows_machine import WindowsMachine


class Machine(Protocol):
    """`by_sh` says that a POSIX shell reads the name, which on Windows is Git Bash."""

    is_windows: bool
    has_sh: bool  # Without one, PowerShell runs a command that names no shell.
    sh_is_dash: bool
    knows_all_programs: bool  # so one that `which` does not find is missing
    variables: dict[str, str]  # that name the user's folders

    def locate(self, path: str, start: str | None, *, by_sh: bool) -> str | None:
        """Where `path` leads from the folder `start`. None if that cannot be known."""

    def program_file(self, path: str) -> str:
        """The file that starts for a located path, which may have left out a suffix."""

    def which(self, name: str) -> str | None: ...


def this_machine(settings_env: Mapping[str, str]) -> Machine:
    if sys.platform == "win32":
        return WindowsMachine.found_here(settings_env)
    return UnixMachine(settings_env.get("PATH"))
