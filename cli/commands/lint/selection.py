"""Chooses the findings to report under `--since`, `--baseline` and `--errors-only`."""

from collections.abc import Set
from dataclasses import dataclass, field

from ....prose.finding import ADVICE, ERROR, Finding
from ....prose.lint.density import excuse_few_habits
from ....prose.lint.search import MOST_HITS
from ...output.excerpt import split_lines
from .baseline.accepted import Accepted
from .baseline.baseline_file import Entry
from .since.changes import Changes


@dataclass
class Sifted:
    """One text's findings. Each is counted once."""

    text: str
    shown: list[Finding]
    accepted: list[Entry] = field(default_factory=list)
    old: int = 0
    advice: int = 0
    is_cut_short: bool = False


@dataclass(frozen=True)
class Selection:
    changes: Changes | None = None
    baseline: Accepted | None = None
    errors_only: bool = False

    def sift(self, found: list[Finding], text: str, name: str, lines: Set[int] | None) -> Sifted:
        """`lines` are the changed ones, or None if all count."""
        old = set() if lines is None else {f for f in found if lines.isdisjoint(_lines(f, text))}
        accepted: dict[Finding, Entry] = {}
        if self.baseline:
            oldest_first = sorted(found, key=lambda finding: finding not in old)
            accepted = self.baseline.partners(name, text, oldest_first)
        hidden = old | accepted.keys()
        new = [finding for finding in found if finding not in hidden]
        # As in the write check, old habits must not make an error of one or two new ones.
        if any(finding.is_dense_habit or finding.level == ADVICE for finding in hidden):
            excuse_few_habits(new)
        shown = [finding for finding in new if finding.level == ERROR or not self.errors_only]
        return Sifted(
            text,
            shown,
            accepted=list(accepted.values()),
            old=len(hidden) - len(accepted),
            advice=len(new) - len(shown),
            is_cut_short=_is_cut_short(found),
        )


def _is_cut_short(found: list[Finding]) -> bool:
    return len(found) >= MOST_HITS or any(finding.ends_cut_list for finding in found)


def _lines(finding: Finding, text: str) -> range:
    return range(finding.line, finding.line + len(split_lines(text[finding.start : finding.end])))
