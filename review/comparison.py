"""Picks two versions of a settings file to compare, and says how they differ."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..config.settings import snapshots
from ..config.settings.change import Change
from ..config.settings.differences import Differences, compare
from ..config.settings.document import parse_document, read_content
from ..config.settings.facts import Fact, facts_of
from ..config.settings.snapshot_record import Snapshot, digest_of
from ..config.targets import check_link
from ..errors import SpragError


@dataclass(frozen=True)
class Comparison:
    old: Snapshot
    new: Snapshot | None  # None: the file as it is now
    change: Change

    @property
    def differences(self) -> Differences | None:
        """None if one of the two does not parse."""
        old, new = (_facts(raw, self.old.path) for raw in (self.change.before, self.change.after))
        return None if old is None or new is None else compare(old, new)


def between(old: Snapshot, new: Snapshot | None) -> Comparison:
    after = new.read() if new else _present(old.path)
    return Comparison(old, new, Change((new or old).path, old.read(), after))


def latest_change(paths: Iterable[Path]) -> Comparison | None:
    """Compares the file that changed last with the newest snapshot that differs from it."""
    offers, failures = [], []
    for history in filter(None, map(snapshots.history, paths)):
        path = history[0].path
        try:
            digest = digest_of(_present(path))
        except SpragError as error:
            failures.append(error)
            continue
        if older := [snapshot for snapshot in history if snapshot.digest != digest]:
            is_unrecorded = history[-1].digest != digest
            offers.append((is_unrecorded, _time_of_change(history[-1]), older[-1]))
    if failures and not offers:
        raise failures[0]
    return between(max(offers, key=lambda offer: offer[:2])[2], None) if offers else None


def steps(history: list[Snapshot]) -> Iterator[tuple[Snapshot, Differences | None]]:
    """Each snapshot with what changed since the last one that parses, if that one is still kept."""
    earlier, number = None, 0
    for snapshot in history:
        facts = None
        with suppress(SpragError):
            facts = _facts(snapshot.read(), snapshot.path)
        earlier, number = earlier if snapshot.number == number + 1 else None, snapshot.number
        yield snapshot, None if earlier is None or facts is None else compare(earlier, facts)
        if snapshot.health != "broken":
            earlier = facts


def _present(path: Path) -> bytes | None:
    check_link(path)
    return read_content(path)


def _time_of_change(latest: Snapshot) -> float:
    with suppress(OSError):
        return max(latest.time, latest.path.stat().st_mtime)
    return latest.time


def _facts(raw: bytes | None, path: Path) -> frozenset[Fact] | None:
    with suppress(SpragError):
        return facts_of(parse_document(raw, path).value)
    return None
