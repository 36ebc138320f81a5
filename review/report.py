"""The result of a look at one place."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from ..core.stamps import stamp
from ..errors import SpragError
from .changes import Unread, Unreviewed
from .places import Place, PlaceRecord


@dataclass
class Report:
    place: Place
    record: PlaceRecord
    is_first_look: bool
    changes: list[Unreviewed] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    first_seen: list[Path] = field(default_factory=list)
    damaged: list[Path] = field(default_factory=list)  # files whose baseline cannot be read
    unrecorded: SpragError | None = None  # why the look could save nothing
    settings: dict[Path, bytes] = field(default_factory=dict)  # the user's files, as they were read
    stamps: dict[str, str] = field(default_factory=dict)  # of all that the result depends on
    records: set[Path] = field(default_factory=set)
    on_accept: list[Callable[[], None]] = field(default_factory=list)

    def depends_on(self, *paths: Path) -> None:
        """Call this before reading, so that a change in between leads to another look."""
        for path in map(str, paths):
            self.stamps.setdefault(path, stamp(path))

    def ends_with(self, record: Path) -> None:
        """Accepting a change writes `record`. Call this with that record's lock held."""
        self.records.add(record)
        self.stamps[str(record)] = stamp(str(record))
