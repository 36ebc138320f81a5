"""Builds small settings files and audits them."""

import json
import os
from pathlib import Path

from sprag.audit.run import audit_file


def handler(command="true", **keys):
    return {"type": "command", "command": command, **keys}


def group(*handlers, **keys):
    return {**keys, "hooks": list(handlers or [handler()])}


def on(event, *handlers, **keys):
    return {"hooks": {event: [group(*handlers, **keys)]}}


def write(path, settings):
    """`settings` is a JSON value, or the file's own text or bytes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not isinstance(settings, str | bytes):
        settings = json.dumps(settings, indent=2)
    path.write_bytes(settings.encode() if isinstance(settings, str) else settings)
    # The reader gives a broken file that was only just written some time to be finished.
    os.utime(path, (0, 0))
    return path


def audit(settings, live=False):
    """As the settings of the test's project."""
    return audit_file(write(Path.cwd() / ".claude" / "settings.json", settings), live=live)


def rules(settings, live=False):
    return [finding.rule for finding in audit(settings, live).findings]
