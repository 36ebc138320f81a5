"""What the watcher wants `status` and the chip to say, for as long as it is true.

The watcher may have stopped since it raised an alert, so each one carries the means to check it.
"""

from __future__ import annotations

import os
import time

from ..clients.claude import own_entries
from ..clients.claude.settings_files import read_settings
from . import fast_json
from .ledger import fingerprint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, NotRequired, TypedDict

    class Alert(TypedDict):
        kind: str
        path: str
        chip: str  # a few words
        message: str  # a sentence, with the remedy
        stamps: NotRequired[dict[str, str]]  # holds while these files are as they were
        until: NotRequired[float]  # holds until then
        marks: NotRequired[list[str]]  # holds while `path` lacks one of these; see `marks_of`
        snapshot: NotRequired[str]  # the one that has the lost entries


VERSION = 1
FOLDER = "watcher"
FILE = os.path.join(FOLDER, "alerts.json")

LOST = "lost"
BROKEN = "broken"
PAUSED = "paused"
UNREPAIRED = "unrepaired"
AUDIT = "audit"
DRIFT = "drift"
# Most urgent first. The chip has room for few, and a pause is gone in a minute.
KINDS = (PAUSED, LOST, BROKEN, UNREPAIRED, AUDIT, DRIFT)

MISSING = "missing"
NO_FOLDER = "no folder"


def read_alerts(state: str) -> list[Alert]:
    """The alerts that still hold, most urgent first. Never raises."""
    stored = fast_json.read_object(os.path.join(state, FILE))
    if not stored or stored.get("version") != VERSION:
        return []
    try:
        return [alert for alert in stored["alerts"] if holds(alert)]
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        return []  # damaged; the watcher's next pass writes it again


def holds(alert: Alert) -> bool:
    texts = (alert["kind"], alert["path"], alert["chip"], alert["message"])
    if not all(isinstance(text, str) for text in texts):
        return False
    if "until" in alert:
        return time.time() < alert["until"]
    if "marks" in alert:
        return _lacks_any(alert["path"], alert["marks"])
    return all(stamp(path) == then for path, then in alert["stamps"].items())


def stamp(path: str) -> str:
    """Changes when the file is written, replaced, relinked, removed or given another mode."""
    try:
        found = os.stat(path)
    except OSError:
        return MISSING if os.path.isdir(os.path.dirname(path)) else NO_FOLDER
    return f"{found.st_ino} {found.st_size} {found.st_mtime_ns} {found.st_ctime_ns}"


def marks_of(settings: dict[str, Any]) -> set[str]:
    """A fingerprint of each key, and of each string in a list, wherever in the list it stands.

    They show whether lost entries are back without keeping their values, which may be secret.
    """
    command = own_entries.line_command(settings)
    if own_entries.is_our_status_line(command) and own_entries.wrapped_command(command) is None:
        settings = {key: value for key, value in settings.items() if key != "statusLine"}
    return set(_marks(settings, "", in_list=False))


def _marks(value: object, place: str, *, in_list: bool) -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            if not in_list:
                yield fingerprint(f"{place}\0{key}")
            yield from _marks(item, f"{place}\0{key}", in_list=in_list)
    elif isinstance(value, list):
        for item in value:
            yield from _marks(item, place, in_list=True)
    elif in_list and isinstance(value, str):
        yield fingerprint(f"{place}\1{value}")


def _lacks_any(path: str, marks: list[str]) -> bool:
    return stamp(path) != NO_FOLDER and not marks_of(read_settings(path)).issuperset(marks)
