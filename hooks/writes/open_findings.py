"""Follows each reported finding until it is gone, so that it counts once, and so does its fix.

The ledger has a note for each file with open findings. It holds numbers for each kind of finding.
"""

from __future__ import annotations

import zlib

from ...clients.written import file_text
from ...core.ledger import fingerprint
from ...core.lint import may_hold_language
from .new_findings import comparable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable

    from ...clients.written import Written
    from ...core.plan_types import PackPlan
    from ...core.project_config import ProjectConfig
    from ...prose.finding import Finding
    from ...prose.lint.census import Census
    from ..call import Call
    from .occurrences import Occurrence


class CheckedFile:
    """One file after a tool call, as one pack sees it."""

    def __init__(
        self,
        path: str,
        name: str,
        written: Written,
        config: ProjectConfig,
        found: list[Occurrence],
        note_name: str,
        census: Census,
    ) -> None:
        self.path = path
        self.name = name
        self.written = written
        self.config = config
        self.note_name = note_name
        self.found = found
        self.census = census


class _Open:
    """The findings of one kind in one file."""

    def __init__(self, total: int, reports: list[list[int]]) -> None:
        self.total = total  # in the file, reported or not
        self.reports = reports  # each a time, and how many of that report are still there

    def number(self) -> int:
        return sum(number for _, number in self.reports)

    def close(self, number: int) -> list[tuple[int, int]]:
        """The latest go first. Gives the time of each report, with how many of it were closed."""
        closed = []
        while number > 0 and self.reports:
            when, left = self.reports.pop()
            closed.append((when, min(number, left)))
            if left > number:
                self.reports.append([when, left - number])
            number -= left
        return closed


def follow(call: Call, pack: PackPlan, file: CheckedFile, told: Collection[Finding]) -> None:
    """`told` are the findings that the model gets now, of any file."""
    shown = [one for one in file.found if one.finding in told]
    if not shown and not call.ledger.has_note(file.note_name):
        return
    try:
        call.ledger.lock(file.note_name)
        try:
            _update(call, pack, file, shown)
        finally:
            call.ledger.unlock(file.note_name)
    except OSError:
        pass  # Without a note, a finding would count again with every write.


def _update(call: Call, pack: PackPlan, file: CheckedFile, shown: list[Occurrence]) -> None:
    name, counts = pack["name"], call.counts
    note = call.ledger.read_note(file.note_name)
    known = _stored(note.get("open"))
    style = fingerprint(repr((file.config.terms(name), file.config.register(name, file.path))))
    told = _number_by_kind((one.finding.rule, one.finding.match) for one in shown)
    totals = _totals(pack, file, known, told)
    fixed, reported = [], []
    for kind in known | told:
        rule = kind.partition(" ")[0]
        findings = known.setdefault(kind, _Open(0, []))
        total = max(totals.get(kind, 0), told.get(kind, 0))
        closed = findings.close(findings.total - total)
        if note.get("style") == style:  # A new house style can hide what is still there.
            fixed += [(rule, number, when) for when, number in closed]
        # An edit shows only what it added. A rewrite of the whole file shows the kept ones again.
        again = findings.number()
        new = min(told.get(kind, 0), max(told.get(kind, 0) - again, total - findings.total))
        if (new := min(new, total - again)) > 0:
            findings.reports.append([counts.now, new])
            reported.append((rule, new))
        findings.total = total
    left = {kind: [one.total, one.reports] for kind, one in known.items() if one.reports}
    if left:
        call.ledger.write_note(file.note_name, {"style": style, "open": left})
    else:
        call.ledger.delete_note(file.note_name)
    for rule, number in reported:
        counts.reported(name, rule, number)
    for rule, number, when in fixed:
        counts.fixed(name, rule, number, when)


def _totals(
    pack: PackPlan, file: CheckedFile, known: dict[str, _Open], told: dict[str, int]
) -> dict[str, int]:
    """How many of each kind the whole file holds, hidden ones included."""
    rules = {kind.partition(" ")[0] for kind in known | told}
    if not file.written.is_part and file.census.covers(rules):
        return _number_by_kind(file.census.matches)
    text = file_text(file.path) if file.written.is_part else file.written.text
    if file.written.is_part and not text:
        return told | {kind: findings.total for kind, findings in known.items()}
    if not may_hold_language(text, pack):
        return {}
    from ...core.sightings import every_sighting

    register = file.config.register(pack["name"], file.path)
    found = every_sighting(
        comparable(text), file.name, pack, file.config, register=register, only=rules
    )
    return _number_by_kind((finding.rule, finding.match) for finding in found)


def _number_by_kind(matches: Iterable[tuple[str, str]]) -> dict[str, int]:
    """A kind is the rule, and a number below 256 for the match.

    This is stored, and a longer fingerprint would give a short match away: all words can be tried.
    """
    numbers: dict[str, int] = {}
    for rule, match in matches:
        kind = f"{rule} {zlib.crc32(match.encode('utf-8', 'replace')) % 256}"
        numbers[kind] = numbers.get(kind, 0) + 1
    return numbers


def _stored(listed: object) -> dict[str, _Open]:
    """A damaged note counts as none."""
    try:
        return {
            kind: _Open(int(total), [[int(when), int(number)] for when, number in reports])
            for kind, (total, reports) in (listed.items() if isinstance(listed, dict) else ())
        }
    except (TypeError, ValueError, OverflowError):
        return {}
