"""What the watcher wants `status` and the chip to say, for as long as it is true.

The watcher may have stopped since it raised an alert, so each one carries the means to check it.
"""

from __future__ import annotations

import os
import time

from ..errors import SpragError
from .held_files import HOOK_SECONDS
from .ledger import fingerprint
from .records import read_record
from .stamps import NO_FOLDER, stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, NotRequired, TypedDict

    ReadEntries = Callable[[str], dict[str, Any]]  # the user's own, from a settings file

    class Alert(TypedDict):
        kind: str
        path: str
        chip: str  # a few words
        message: str  # a sentence, with the remedy
        stamps: NotRequired[dict[str, str]]  # holds while these files are as they were
        until: NotRequired[float]  # holds until then
        marks: NotRequired[list[str]]  # holds while `path` lacks one of these; see `marks_of`
        snapshot: NotRequired[str]  # the one that has the lost entries
        folder: NotRequired[str]  # the project or profile that has changes to review
        files: NotRequired[list[str]]  # those that the changes are in


VERSION = 1
FOLDER = "watcher"
FILE = os.path.join(FOLDER, "alerts.json")

LOST = "lost"
BROKEN = "broken"
PAUSED = "paused"
UNREPAIRED = "unrepaired"
AUDIT = "audit"
DRIFT = "drift"
REVIEW = "review"
# Most urgent first. The chip has room for few, and a pause is gone in a minute.
KINDS = (PAUSED, LOST, BROKEN, REVIEW, UNREPAIRED, AUDIT, DRIFT)
LOST_CHIP = "settings lost: sprag restore --lost"


def read_alerts(state: str, read_entries: ReadEntries) -> list[Alert]:
    """The alerts that still hold, most urgent first. Never raises."""
    try:
        stored = read_record(os.path.join(state, FILE), VERSION, HOOK_SECONDS).get("alerts", [])
        held = [alert for alert in stored if _holds(alert, read_entries)]
        for alert in held:
            if alert["kind"] == LOST:  # An older watcher's chip advises the full restore.
                alert["chip"] = LOST_CHIP
        return held
    except (AttributeError, KeyError, RecursionError, SpragError, TypeError, ValueError):
        return []  # damaged; the watcher's next pass writes it again


def _holds(alert: Alert, read_entries: ReadEntries) -> bool:
    texts = (alert["kind"], alert["path"], alert["chip"], alert["message"])
    if not all(isinstance(text, str) for text in texts):
        return False
    if "until" in alert:
        return time.time() < alert["until"]
    if "marks" in alert:
        present = marks_of(read_entries(alert["path"]))
        return stamp(alert["path"]) != NO_FOLDER and not present.issuperset(alert["marks"])
    return all(stamp(path) == then for path, then in alert["stamps"].items())


def marks_of(settings: dict[str, Any]) -> set[str]:
    """A fingerprint of each key, and of each string in a list, wherever in the list it stands.

    They show whether lost entries are back without keeping their values, which may be secret.
    """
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
