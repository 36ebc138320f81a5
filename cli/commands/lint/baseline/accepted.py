"""`--baseline` and `--write-baseline`: one pack's accepted findings, during one run."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .....prose.composing import composed
from .....prose.finding import Finding
from .baseline_entries import entries_for, pair_entries, wording
from .baseline_file import Entry, read_entries, write_entries


@dataclass(frozen=True)
class Rewrite:
    """Numbers of findings. Unreported hits are not counted."""

    accepted: int
    added: int
    removed: int
    kept: int  # of other paths and packs


class Accepted:
    def __init__(self, path: str, pack: str, *, to_rewrite: bool = False) -> None:
        self.path = path
        self._pack = pack
        self._folder = os.path.dirname(os.path.realpath(path))
        self._by_file: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in sorted(read_entries(path, to_rewrite=to_rewrite), key=lambda e: e.unreported):
            if entry.pack == pack:
                self._by_file[entry.path].append(entry)
        self._settled: set[str] = set()  # the files of which this run knows all the findings
        self._standing: Counter[Entry] = Counter()  # their entries that are of use

    def partners(self, name: str, text: str, findings: Sequence[Finding]) -> dict[Finding, Entry]:
        """The accepted findings. Of equal ones, these are the first."""
        key = self._key(name)
        if not (own := self._by_file.get(key)) and not self._of_lost_files:
            return {}
        found = entries_for(findings, text, key, self._pack)
        accepted = own or self._brought_along(found)
        return {findings[n]: accepted[m] for n, m in pair_entries(accepted, found).items()}

    def settle(self, name: str, used: Sequence[Entry]) -> None:
        self._settled.add(self._key(name))
        self._standing.update(used)

    def accept(self, name: str, text: str, found: list[Finding], unreported: list[Finding]) -> None:
        entries = entries_for([*found, *unreported], text, self._key(name), self._pack)
        self.settle(name, [e._replace(unreported=n >= len(found)) for n, e in enumerate(entries)])

    def settle_folder(self, folder: str, is_ignored: Callable[[str], bool]) -> None:
        """Below a folder that was checked whole, a lost or ignored file has no findings."""
        real = Path(os.path.realpath(folder))
        for key in self._by_file.keys() - self._settled:
            path = os.path.normpath(os.path.join(self._folder, key))
            is_below = Path(composed(path)).is_relative_to(composed(str(real)))
            if is_below and (not self._exists(key) or is_ignored(path)):
                self._settled.add(key)

    def count_unused(self) -> int:
        listed = Counter(entry for key in self._settled for entry in self._by_file.get(key, ()))
        return _count(listed - self._standing)

    def write(self) -> Rewrite:
        # Read again, since a run for another pack may have written meanwhile.
        before = Counter(read_entries(self.path, to_rewrite=True))
        kept = Counter(
            e for e in before.elements() if e.pack != self._pack or e.path not in self._settled
        )
        after = kept + self._standing
        if after != before or not after:
            write_entries(self.path, after.elements())
        return Rewrite(*map(_count, (self._standing, after - before, before - after, kept)))

    def _brought_along(self, found: list[Entry]) -> list[Entry]:
        """A file with no entries may be a lost one under a new name."""
        same = (e for key in set(map(wording, found)) for e in self._of_lost_files.get(key, ()))
        return sorted((Counter(same) - self._standing).elements())

    @cached_property
    def _of_lost_files(self) -> dict[Hashable, list[Entry]]:
        lost: defaultdict[Hashable, list[Entry]] = defaultdict(list)
        for key, entries in self._by_file.items():
            for entry in () if self._exists(key) else entries:
                lost[wording(entry)].append(entry)
        return lost

    def _key(self, name: str) -> str:
        path = os.path.realpath(name)
        with suppress(ValueError):  # On Windows, no relative path leads to another drive.
            path = os.path.relpath(path, self._folder)
        return composed(Path(path).as_posix())

    def _exists(self, key: str) -> bool:
        """On disk, any part of the path may have decomposed letters."""
        path = self._folder
        try:
            for part in Path(key).parts:
                if not os.path.lexists(os.path.join(path, part)):
                    part = {composed(name): name for name in os.listdir(path)}[part]
                path = os.path.join(path, part)
        except PermissionError:
            return True
        except (KeyError, OSError):
            return False
        return True


def _count(entries: Counter[Entry]) -> int:
    return sum(number for entry, number in entries.items() if not entry.unreported)
