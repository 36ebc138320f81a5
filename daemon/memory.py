"""What the watcher remembers about each settings file from one pass to the next."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from ..config import files, paths
from ..config.watcher_alerts import current_alerts
from ..core import alerts
from ..core.records import read_record
from . import runtime

if TYPE_CHECKING:
    from ..core.alerts import Alert

VERSION = 1


@dataclass
class FileMemory:
    stamp: str = ""  # when it was last read
    repairs: list[float] = field(default_factory=list)  # the times of the recent ones
    paused_until: float = 0.0
    failing_since: float = 0.0  # while something that can end by itself is in the way
    losses: dict[str, list[str]] = field(default_factory=dict)  # entries, by the snapshot with them
    old_errors: list[str] | None = None  # there from the start, or dismissed; None before an audit
    new_errors: list[str] = field(default_factory=list)
    alerts: list[Alert] = field(default_factory=list)

    def withdraw(self, *kinds: str) -> None:
        self.alerts = [alert for alert in self.alerts if alert["kind"] not in kinds]

    def resume(self) -> None:
        self.repairs, self.paused_until = [], 0.0
        self.withdraw(alerts.PAUSED)


@dataclass
class PlaceMemory:
    """Only a place with changes to review has one."""

    digest: str  # of those changes
    alert: Alert | None  # None once it is dismissed


class Memory:
    def __init__(self) -> None:
        record = read_record(runtime.memory_file(), VERSION)
        try:
            remembered, places = record.get("files", {}), record.get("places", {})
            self.files = {path: FileMemory(**fields) for path, fields in remembered.items()}
            self.places = {name: PlaceMemory(**fields) for name, fields in places.items()}
            # The profile and the project of each place, in case its record is lost.
            self.followed = {
                name: (str(profile), str(project))
                for name, (profile, project) in record.get("followed", {}).items()
            }
            self.alerts()
        except (AttributeError, KeyError, TypeError, ValueError):
            self.files, self.places, self.followed = {}, {}, {}

    def alerts(self) -> list[Alert]:
        raised = [alert for file in self.files.values() for alert in file.alerts]
        raised += _without_repeats([place.alert for place in self.places.values() if place.alert])
        return sorted(raised, key=lambda alert: alerts.KINDS.index(alert["kind"]))

    def save(self) -> None:
        """The alerts get a file of their own, which the chip can read quickly."""
        remembered = {path: vars(file) for path, file in self.files.items()}
        places = {name: vars(place) for name, place in self.places.items()}
        fields = {"files": remembered, "places": places, "followed": self.followed}
        # It grows with the targets, and `json` indents several times more slowly than it encodes.
        raw = files.record_bytes(VERSION, fields, indent=None)
        files.write_atomically(runtime.memory_file(), raw)
        files.write_record(
            paths.state_folder() / alerts.FILE, alerts.VERSION, {"alerts": self.alerts()}
        )


def _without_repeats(raised: list[Alert]) -> Iterator[Alert]:
    """Places can share a file, as a worktree does with its main checkout."""

    def rank(alert: Alert) -> tuple[int, bool]:
        is_owner = Path(alert["path"]).is_relative_to(alert.get("folder", ""))
        return -len(alert.get("files", ())), not is_owner

    named: set[str] = set()
    for alert in sorted(raised, key=rank):
        changed = alert.get("files", [alert["path"]])
        if not named.issuperset(changed):
            named.update(changed)
            yield alert


@contextmanager
def held_memory() -> Iterator[Memory]:
    with files.locked("watcher-memory"):
        memory = Memory()
        yield memory
        memory.save()


def withdraw_pauses() -> None:
    if any(file.paused_until for file in Memory().files.values()):
        with held_memory() as memory:
            for file in memory.files.values():
                file.resume()


def dismiss_alerts() -> list[Alert]:
    """Accepts the losses and the new audit errors. Returns the alerts that were on show.

    Changes to review only lose their alert: nobody has been shown all of them yet.
    """
    kinds = (alerts.LOST, alerts.AUDIT, alerts.REVIEW)
    shown = [a for a in current_alerts() if a["kind"] in kinds]
    if runtime.memory_file().exists():
        with held_memory() as memory:
            for file in memory.files.values():
                file.losses.clear()
                if file.old_errors is not None:
                    file.old_errors, file.new_errors = file.old_errors + file.new_errors, []
                file.withdraw(*kinds)
            for place in memory.places.values():
                place.alert = None
    return shown
