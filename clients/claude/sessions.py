"""Finds a project's latest session among the client's transcripts."""

import glob
import os
import re
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from ...core.fast_json import parse_object
from .locations import profile

_HEAD_BYTES = 256 * 1024


class Session(NamedTuple):
    id: str
    started: float
    version: str  # the client's


def latest_session(project: str) -> Session | None:
    # Projects can share this folder, as two Korean names of one length do.
    folder = os.path.join(profile(), "projects", re.sub("[^A-Za-z0-9]", "-", project))
    with suppress(OSError, KeyError, TypeError, ValueError):
        names = glob.glob("*.jsonl", root_dir=folder)
        name = max(names, key=lambda name: os.path.getmtime(os.path.join(folder, name)))
        with open(os.path.join(folder, name), "rb") as file:
            lines = file.read(_HEAD_BYTES).splitlines()
        rows = (parse_object(line.decode(errors="replace")) or {} for line in lines)
        first = next((row for row in rows if "cwd" in row), {})
        if first.get("cwd") == project:
            started = datetime.fromisoformat(first["timestamp"]).timestamp()
            return Session(name.removesuffix(".jsonl"), started, str(first.get("version", "")))
    return None
