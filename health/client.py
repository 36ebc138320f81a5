"""Which Claude Code is installed, and what it was last used for."""

import os
import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from ..clients.claude.locations import profile
from ..core.fast_json import parse_object

LOWEST_VERSION = "2.1.139"  # an older one drops a handler's `args`
_VERSION_SECONDS = 5
_HEAD_BYTES = 256 * 1024


@dataclass(frozen=True)
class Session:
    id: str
    started: float
    version: str


def installed_version() -> str:
    """Of the `claude` on PATH. Empty if there is none, or it does not say."""
    program = shutil.which("claude")
    # A relative one lies in the current folder, which may be a stranger's.
    if not (program and os.path.isabs(program)):
        return ""
    import subprocess

    with suppress(OSError, subprocess.TimeoutExpired):
        words = [program, "--version"]
        done = subprocess.run(words, input=b"", capture_output=True, timeout=_VERSION_SECONDS)
        return done.stdout.decode(errors="replace").strip().partition(" ")[0]
    return ""


def is_too_old(version: str) -> bool:
    return () < _numbers(version) < _numbers(LOWEST_VERSION)


def latest_session(project: Path) -> Session | None:
    """The session in `project` whose transcript was written last."""
    # Projects can share this folder, as two Korean names of one length do.
    folder = Path(profile(), "projects", re.sub("[^A-Za-z0-9]", "-", str(project)))
    with suppress(OSError, KeyError, TypeError, ValueError):
        transcript = max(folder.glob("*.jsonl"), key=os.path.getmtime)
        with transcript.open("rb") as file:
            lines = file.read(_HEAD_BYTES).splitlines()
        rows = (parse_object(line.decode(errors="replace")) or {} for line in lines)
        first = next((row for row in rows if "cwd" in row), {})
        if first.get("cwd") == str(project):
            started = datetime.fromisoformat(first["timestamp"]).timestamp()
            return Session(transcript.stem, started, str(first.get("version", "")))
    return None


def _numbers(version: str) -> tuple[int, ...]:
    match = re.match(r"([0-9]{1,6})\.([0-9]{1,6})\.([0-9]{1,6})", version)
    return tuple(map(int, match.groups())) if match else ()
