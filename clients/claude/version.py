"""Which Claude Code is installed, and whether it is recent enough."""

import os
import re
import shutil
from contextlib import suppress

LOWEST = "2.1.139"  # an older one drops a handler's `args`
_SECONDS = 5


def installed() -> str:
    """The version of the `claude` on PATH. Empty if there is none, or it does not say."""
    program = shutil.which("claude")
    # A relative one lies in the current folder, which may be a stranger's.
    if not (program and os.path.isabs(program)):
        return ""
    import subprocess

    with suppress(OSError, subprocess.TimeoutExpired):
        words = [program, "--version"]
        done = subprocess.run(words, input=b"", capture_output=True, timeout=_SECONDS)
        return done.stdout.decode(errors="replace").strip().partition(" ")[0]
    return ""


def is_too_old(version: str) -> bool:
    return () < _numbers(version) < _numbers(LOWEST)


def _numbers(version: str) -> tuple[int, ...]:
    match = re.match(r"([0-9]{1,6})\.([0-9]{1,6})\.([0-9]{1,6})", version)
    return tuple(map(int, match.groups())) if match else ()
