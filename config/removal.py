"""How to remove the program itself. It cannot do that: Windows keeps a running program's files."""

import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from ..core.shell import quoting


def removal_command() -> str | None:
    """For sh, or on Windows for PowerShell. None unless sprag came from an install script."""
    environment = Path(sys.prefix)
    if environment.parts[-2:] != ("sprag", "env"):
        return None
    folder = Path(os.environ.get("XDG_BIN_HOME") or Path.home() / ".local/bin")
    names = ("sprag.exe", "bdw.exe") if quoting.IS_WINDOWS else ("sprag", "bdw")
    files = [str(environment), *(str(folder / name) for name in names if _is_ours(folder / name))]
    if not quoting.IS_WINDOWS:
        return shlex.join(["rm", "-r", *files])
    doubled = {ord(mark): mark * 2 for mark in quoting.APOSTROPHES}
    listed = ", ".join(f"'{file.translate(doubled)}'" for file in files)
    return f"Remove-Item -Recurse -Force -LiteralPath {listed}"


def _is_ours(program: Path) -> bool:
    """The scripts' link, or on Windows their copy of a launcher, which names its Python."""
    with suppress(OSError):
        if quoting.IS_WINDOWS:
            return os.fsencode(sys.prefix).lower() in program.read_bytes().lower()
        return program.resolve().is_relative_to(Path(sys.prefix).resolve())
    return False
