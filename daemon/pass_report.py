"""What a pass tells the loop. A pass runs in a child, so that its memory leaves with it."""

import json
import subprocess
from dataclasses import dataclass, field

from ..errors import SpragError
from . import runtime

WORKER = f"{runtime.MODULE}.worker"
FIRST_FLAG = "--first"
HOUSEKEEPING_SECONDS = 3600.0
_TIMEOUT_SECONDS = 80


@dataclass
class PassReport:
    stamps: dict[str, str] = field(default_factory=dict)  # each file as the pass left it
    urgent: list[str] = field(default_factory=list)  # those that deserve file events
    notes: list[str] = field(default_factory=list)  # for the log
    again_in: float = HOUSEKEEPING_SECONDS  # even if nothing changes

    def come_back_in(self, seconds: float) -> None:
        self.again_in = min(self.again_in, seconds)


def run_pass(*, first: bool) -> PassReport:
    try:
        done = subprocess.run(
            [*runtime.command(WORKER), *([FIRST_FLAG] if first else [])],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
            start_new_session=True,  # Ctrl-C must not cut a repair short.
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise SpragError(str(error)) from None
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip()[-3000:]
        raise SpragError(reason or f"Exit code {done.returncode}.")
    return PassReport(**json.loads(done.stdout))
