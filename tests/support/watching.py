"""What the watcher's tests share."""

import json
import time

from sprag.clients.claude.own_entries import is_our_handler
from sprag.config.watcher_alerts import current_alerts
from sprag.core import held_files
from sprag.review.places import places_folder

THEIR_HOOK = {"type": "command", "command": "echo theirs"}
THEIRS = {
    "model": "opus",
    "permissions": {"deny": ["Read(.env)", "Bash(rm:*)"]},
    "hooks": {"Stop": [{"hooks": [THEIR_HOOK]}]},
}


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)
    return result


def follow(watches, *paths):
    """As after a pass, with the look that the loop then takes."""
    files = list(map(str, paths))
    watches.follow(files, urgent=files, renewed=files)
    watches.suspects()


def is_woken(watches, seconds):
    """Whether the wait ended before its time."""
    deadline = time.monotonic() + seconds
    watches.wait(seconds)
    return time.monotonic() < deadline


def read(path):
    return json.loads(path.read_bytes())


def replace(path, value):
    """Saves as the client does, by a rename."""
    draft = path.with_name("draft")
    draft.write_text(json.dumps(value, indent=2))
    held_files.replace(draft, path, 10)  # The watcher may be reading it.


def has_ours(path):
    try:
        events = read(path).get("hooks", {})
    except (OSError, ValueError):
        return False
    groups = [group for groups in events.values() for group in groups]
    return any(is_our_handler(handler) for group in groups for handler in group["hooks"])


def targets_in(result):
    """The subjects that a pass has dealt with, without the places to review."""
    names = (name for name, report in result.reports.items() if report)
    return [name for name in names if not name.startswith(str(places_folder()))]


def alerts():
    """The message of each alert that holds, by kind."""
    return {alert["kind"]: alert["message"] for alert in current_alerts()}
