"""Small, fixed entries for the tests of settings files."""

import json
import os
import shlex
from pathlib import Path

from sprag.config.settings.document import parse_document
from sprag.config.settings.registration import Desired, Registration, StatusLine

CHIP = "sprag hook statusline"
THEIRS = {"type": "command", "command": "lint.sh"}
OFF = Desired()


def ours(event="Stop", **extra):
    return {"type": "command", "command": "/py", "args": ["-m", "sprag.hooks", event], **extra}


def wrap(command):
    return f"{CHIP} --wrap {shlex.quote(command)}"


def wanting(*events, matcher=None, line=None, **extra):
    return Desired(tuple(Registration(e, matcher, ours(e, **extra)) for e in events), line)


def chip(**options):
    return StatusLine(CHIP, wrap, **options)


def slot(command, **extra):
    return {"statusLine": {"type": "command", "command": command, **extra}}


def stop(*groups):
    return {"hooks": {"Stop": list(groups)}}


def group(*handlers, **extra):
    return {**extra, "hooks": list(handlers)}


def as_bytes(content):
    if isinstance(content, dict):
        content = json.dumps(content, indent=2) + "\n"
    return content.encode() if isinstance(content, str) else content


def document(content):
    return parse_document(as_bytes(content), Path("settings.json"))


def save(path, content):
    """Backdates the file, so that sprag does not wait for its writer to finish."""
    path.write_bytes(as_bytes(content))
    os.utime(path, (0, 0))
    return as_bytes(content)


def load(path):
    return json.loads(path.read_bytes())


def tree(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
