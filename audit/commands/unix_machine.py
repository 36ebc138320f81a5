"""Linux and macOS, as a hook finds them."""

import os
import shutil
from functools import cache
from pathlib import Path


@cache
def _sh_is_dash() -> bool:
    return os.path.basename(os.path.realpath("/bin/sh")) == "dash"


class UnixMachine:
    is_windows = False
    has_sh = True
    knows_all_programs = True

    def __init__(self, search_path: str | None) -> None:
        self._search_path = search_path
        self.sh_is_dash = _sh_is_dash()
        self.variables = {"HOME": str(Path.home())}

    def locate(self, path: str, start: str | None, *, by_sh: bool) -> str | None:
        if os.path.isabs(path):
            return path
        return start and os.path.join(start, path)

    def program_file(self, path: str) -> str:
        return path

    def which(self, name: str) -> str | None:
        try:
            return shutil.which(name, path=self._search_path)
        except ValueError:  # a NUL or a lone surrogate
            return None
