"""`--statistics`: how many findings each rule has."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass

from ...core.terminal_width import width
from ...prose.finding import ERROR, Finding
from ..translation import tr
from .result import Grid


@dataclass(frozen=True)
class RuleCount:
    rule: str
    count: int
    errors: int
    advice: int
    fixable: int
    files: int


def count_rules(findings: Sequence[Finding], *, unsafe: bool) -> list[RuleCount]:
    """The commonest first. `unsafe` says which fixes count."""
    by_rule: defaultdict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        by_rule[finding.rule].append(finding)
    counts = []
    for rule, found in by_rule.items():
        errors = sum(finding.level == ERROR for finding in found)
        fixable = sum(finding.is_fixable(unsafe=unsafe) for finding in found)
        files = len({finding.path for finding in found})
        counts.append(RuleCount(rule, len(found), errors, len(found) - errors, fixable, files))
    return sorted(counts, key=lambda one: (-one.count, one.rule))


def table(counts: Sequence[RuleCount], titles: Mapping[str, str]) -> Grid:
    """`titles` are for a reader who cannot tell the rules by their English ids."""
    headers = [tr("Findings"), tr("Errors"), tr("Suggestions"), tr("Fixable"), tr("Files")]
    numbers = [[f"{number:,}" for number in astuple(count)[1:]] for count in counts]
    widths = [max(map(width, column)) for column in zip(headers, *numbers, strict=True)]

    def aligned(cells: Sequence[str]) -> list[str]:
        return [" " * (room - width(cell)) + cell for cell, room in zip(cells, widths, strict=True)]

    rows = [[count.rule, *aligned(row)] for count, row in zip(counts, numbers, strict=True)]
    return with_titles(Grid([tr("Rule"), *aligned(headers)], rows), titles)


def with_titles(grid: Grid, titles: Mapping[str, str]) -> Grid:
    """Adds a column, if there are `titles`. Each row starts with a rule's id."""
    if not titles:
        return grid
    rows = [[*row, titles.get(row[0], "")] for row in grid.rows]
    return Grid([*grid.headers, tr("What it finds")], rows)
