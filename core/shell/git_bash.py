"""Translates the paths of Git Bash and Cygwin into the ones that Windows knows."""

import os

ON_WINDOWS = os.name == "nt"


def native_path(path: str) -> str:
    """What this system calls a path that a bash was given. Only Windows has another name for it."""
    return windows_path(path) if ON_WINDOWS else path


def windows_path(path: str) -> str:
    """`C:/a` for /c/a and /cygdrive/c/a, and the user's temporary folder for /tmp.

    Any other path stays. So does /usr/bin/env, which lies wherever Git was installed.
    """
    if not path.startswith("/"):
        return path
    first, _, rest = path[1:].removeprefix("cygdrive/").partition("/")
    if len(first) == 1 and first.isascii() and first.isalpha():
        return f"{first.upper()}:/{rest}"
    temporary = os.environ.get("TMP") or os.environ.get("TEMP")
    if temporary and f"{path}/".startswith("/tmp/"):
        return temporary.rstrip("\\/") + path.removeprefix("/tmp")
    return path
