"""`--statistics`: how many findings each rule has."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass

from ...prose.finding import ERROR, Finding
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


def table(counts: Sequence[RuleCount]) -> Grid:
    headers = ["Findings", "Errors", "Advice", "Fixable", "Files"]
    rows = [
        [rule, *(f"{n:,}".rjust(len(header)) for n, header in zip(numbers, headers, strict=True))]
        for rule, *numbers in map(astuple, counts)
    ]
    return Grid(["Rule", *headers], rows)
