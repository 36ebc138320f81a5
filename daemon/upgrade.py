"""Notices that sprag was upgraded or removed under the running watcher."""

import os
import subprocess
import sys
import time
from enum import Enum, auto

from ..core.stamps import stamp
from . import runtime

_SETTLE_SECONDS = 2.0  # an installer writes many files
_GONE_SECONDS = 120.0


class Installation(Enum):
    SAME = auto()
    CHANGING = auto()
    UPGRADED = auto()
    REMOVED = auto()


class UpgradeCheck:
    def __init__(self) -> None:
        package = os.path.dirname(os.path.dirname(__file__))
        self._files = (os.path.join(package, "__init__.py"), sys.executable)
        self._original = self._latest = self._stamps()
        self._changed_at = 0.0

    def look(self) -> Installation:
        stamps = self._stamps()
        if stamps == self._original:
            return Installation.SAME
        if stamps != self._latest:
            self._latest, self._changed_at = stamps, time.monotonic()
        quiet = time.monotonic() - self._changed_at
        if quiet > _SETTLE_SECONDS and _can_start():
            return Installation.UPGRADED
        return Installation.REMOVED if quiet > _GONE_SECONDS else Installation.CHANGING

    def _stamps(self) -> list[str]:
        # Less the change time, which moves whenever uv links the same file into another place.
        return [stamp(file).rsplit(" ", 1)[0] for file in self._files]


def _can_start() -> bool:
    command = [*runtime.command()[:-2], "-c", f"import {runtime.MODULE}.__main__"]
    try:
        done = subprocess.run(
            command, input=b"", capture_output=True, timeout=60, **runtime.detached()
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.returncode == 0
