"""What the loop asks of a pass, and what the pass tells it.

A pass runs in a child, so that its memory leaves with it.
"""

import json
import subprocess
from dataclasses import dataclass, field

from ..errors import SpragError
from . import runtime

WORKER = f"{runtime.MODULE}.worker"
FIRST_FLAG = "--first"
REQUEST_FLAG = "--request"
# A subject is a target's path, the record of a place to review, the folder of those records,
# or this one: the files that bear on every target.
SHARED = ""
HOUSEKEEPING_SECONDS = 6 * 3600.0
_TIMEOUT_SECONDS = 80

Stamps = dict[str, str]  # by path


@dataclass
class PassRequest:
    """A pass deals with the subjects that are new, due, or no longer as they were seen."""

    seen: dict[str, Stamps] = field(default_factory=dict)  # by subject
    due: list[str] = field(default_factory=list)


@dataclass
class PassReport:
    """About one subject. It gets another pass as soon as one of `stamps` has changed."""

    stamps: Stamps = field(default_factory=dict)  # each file as the pass left it
    urgent: list[str] = field(default_factory=list)  # they come first where watches are scarce
    notes: list[str] = field(default_factory=list)  # for the log
    again_in: float = HOUSEKEEPING_SECONDS  # even if nothing changes

    def come_back_in(self, seconds: float) -> None:
        self.again_in = min(self.again_in, seconds)


@dataclass
class PassResult(PassReport):
    """The sum of the reports. That is all that a loop which sends no request can read."""

    reports: dict[str, PassReport | None] = field(default_factory=dict)  # None: left as it was

    def add_up(self) -> None:
        for report in filter(None, self.reports.values()):
            for path, seen in report.stamps.items():
                self.stamps.setdefault(path, seen)
            self.urgent += report.urgent
            self.notes += report.notes
            self.come_back_in(report.again_in)


def run_pass(request: PassRequest, *, first: bool) -> PassResult:
    try:
        done = subprocess.run(
            [*runtime.command(WORKER), REQUEST_FLAG, *([FIRST_FLAG] if first else [])],
            input=json.dumps(vars(request)).encode(),
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
            **runtime.detached(),  # Ctrl-C must not cut a repair short.
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise SpragError(str(error)) from None
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip()[-3000:]
        raise SpragError(reason or f"Exit code {done.returncode}.")
    try:
        fields = json.loads(done.stdout)
        reports = {name: each and PassReport(**each) for name, each in fields["reports"].items()}
        return PassResult(**fields | {"reports": reports})
    except (KeyError, TypeError, ValueError):
        raise SpragError("Its report cannot be read. It may come from another version.") from None
