"""Where a command goes and what it writes, through all the shells that it starts."""

from __future__ import annotations

import os

from ....core.shell.expansion import UNKNOWN, as_source
from .budget import Budget, TooInvolvedError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

START = "\1"  # leads $PWD, so that its value holds after a later `cd`
_MAX_SHELLS = 6  # inside each other, as by `bash -c`
_MAX_DEPTH = 100  # of subshells and brackets
_SPARE_CHARACTERS = 50_000  # for inner commands, which `eval $A` can multiply


class Trail:
    """`folder` is where the shell stands, and `writes` holds (path, way) pairs.

    `sought` holds the texts that the command finds in order to replace them.
    A relative path counts from where the command started. A folder that only the real shell knows
    gets a made-up absolute name with UNKNOWN in it.
    """

    def __init__(self, reader: Callable[[Trail, str], Callable[[str], None]]) -> None:
        """`reader` gives what follows a command in a new shell of the language named."""
        self.budget = Budget()
        self.folder = os.curdir
        self.writes: list[tuple[str, int]] = []
        self.sought: set[str] = set()
        self._reader = reader
        self._moves = 0
        self._shells = 0
        self._depth = 0
        self._room = _SPARE_CHARACTERS

    def follow(self, command: str, read: Callable[[str], None]) -> None:
        """Has `read` follow the command, unless commands in commands have gone too far."""
        self._room += -len(command) if self._shells else 2 * len(command)
        if self._shells < _MAX_SHELLS and self._room >= 0:
            self._shells += 1
            read(command)
            self._shells -= 1

    def start_shell(self, shell: str, source: str, folders: Iterable[str] = ()) -> None:
        """Follows a process of its own, whose folder ends with it."""
        before = self.folder
        for folder in folders:
            self.move(folder)
        self._reader(self, shell)(as_source(source))
        self.folder = before

    def move(self, name: str) -> None:
        if UNKNOWN in name and not name.startswith(f"{START}{os.sep}{UNKNOWN}"):
            self._moves += 1
            self.folder = os.path.join(os.sep, f"{UNKNOWN}{self._moves}")
        else:
            self.folder = self.path(name)

    def write(self, files: Iterable[tuple[str, int]]) -> None:
        self.writes += [(self.path(name), way) for name, way in files if UNKNOWN not in name]

    def seek(self, texts: Iterable[str]) -> None:
        self.sought.update(self.budget.spend(text).replace(UNKNOWN, " ") for text in texts)

    def path(self, name: str) -> str:
        path = name[1:] if name.startswith(START) else os.path.join(self.folder, name)
        return os.path.normpath(self.budget.spend(path))

    def descend(self) -> None:
        self.budget.check_time()
        self._depth += 1
        if self._depth > _MAX_DEPTH:
            raise TooInvolvedError(f"it is nested over {_MAX_DEPTH} levels deep")

    def ascend(self) -> None:
        self._depth -= 1
