"""Adds up what the hooks have counted for one pack."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from ..core import count_files, counts


class RuleCount(NamedTuple):
    reported: int
    fixed: int


@dataclass
class Totals:
    groups: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    first: int | None = None  # the time of the earliest count in the period
    latest: int | None = None  # of the pack's latest, in any period
    unread: dict[str, str] = field(default_factory=dict)  # each path with the reason
    damaged_lines: int = 0

    @property
    def rules(self) -> dict[str, RuleCount]:
        """The commonest first. A report's line may be lost while that of its fix is not."""
        reported, fixed = self.groups[counts.REPORTED], self.groups[counts.FIXED]
        return {
            rule: RuleCount(number, min(number, fixed[rule]))
            for rule, number in sorted(reported.items(), key=lambda item: (-item[1], item[0]))
        }

    @property
    def sent_back(self) -> dict[str, int]:
        return self._group(counts.SENT_BACK, counts.REPLIES, counts.CARDS)

    @property
    def tokens(self) -> dict[str, int]:
        return self._group(counts.TOKENS, counts.RULES, counts.CHECKLISTS, counts.FEEDBACK)

    def _group(self, group: str, *names: str) -> dict[str, int]:
        return {name: self.groups[group][name] for name in names}


def read_totals(state: str, pack: str, since: float) -> Totals:
    totals = Totals()
    try:
        paths = count_files.month_files(state)
    except OSError as error:
        totals.unread[error.filename] = error.strerror or str(error)
        return totals
    for path in paths:
        try:
            _add_month(totals, path, pack, since)
        except OSError as error:
            totals.unread[path] = error.strerror or str(error)
    return totals


def _add_month(totals: Totals, path: str, pack: str, since: float) -> None:
    for entry in count_files.entries(path):
        if entry is None:
            totals.damaged_lines += 1
            continue
        when, owner, numbers = entry
        if owner != pack:
            continue
        totals.latest = max(when, totals.latest or when)
        if when >= since:
            totals.first = min(when, totals.first or when)
            for name, number in numbers.items():
                group, _, what = name.partition(".")
                totals.groups[group][what] += number
