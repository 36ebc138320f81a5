"""Chooses the findings to report under `--since`, `--baseline`, `--rule` and `--errors-only`."""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass, field

from ....prose.finding import ADVICE, ERROR, Finding
from ....prose.lint.density import excuse_few_habits
from ....prose.lint.search import MOST_HITS
from ...output.excerpt import split_lines
from .baseline.accepted import Accepted
from .baseline.baseline_file import Entry
from .since.changes import Changes
from .thresholds import kind_of


@dataclass
class Sifted:
    """One text's findings. Each is counted once."""

    text: str
    shown: list[Finding]
    used: list[Entry] = field(default_factory=list)  # of the baseline
    accepted: int = 0
    old: int = 0
    advice: int = 0
    of_other_rules: int = 0
    is_cut_short: bool = False


@dataclass(frozen=True)
class Selection:
    changes: Changes | None = None
    baseline: Accepted | None = None
    errors_only: bool = False
    rules: Set[str] | None = None

    @property
    def hides_old(self) -> bool:
        return bool(self.changes or self.baseline)

    def sift(
        self,
        found: list[Finding],
        text: str,
        name: str,
        lines: Set[int] | None = None,
        past_limits: Sequence[Finding] = (),
    ) -> Sifted:
        """`lines` are the changed ones, or None if all count.

        An old finding gives its place in a check's limit to a new one from `past_limits`.
        """
        every = sorted([*found, *past_limits], key=lambda finding: finding.start)
        old = set() if lines is None else {f for f in every if lines.isdisjoint(_lines(f, text))}
        accepted: dict[Finding, Entry] = {}
        if self.baseline:
            oldest_first = sorted(every, key=lambda finding: finding not in old)
            accepted = self.baseline.partners(name, text, oldest_first)
        known = old | accepted.keys()
        hidden = known.intersection(found)
        new = _within_limits([f for f in every if f not in known], set(past_limits), hidden)
        # As in the write check, old habits must not make an error of one or two new ones.
        if any(finding.is_dense_habit or finding.level == ADVICE for finding in hidden):
            excuse_few_habits(new)
        chosen = [finding for finding in new if not self.rules or finding.rule in self.rules]
        shown = [finding for finding in chosen if finding.level == ERROR or not self.errors_only]
        return Sifted(
            text,
            shown,
            used=list(accepted.values()),
            accepted=len(hidden & accepted.keys()),
            old=len(hidden - accepted.keys()),
            advice=len(chosen) - len(shown),
            of_other_rules=len(new) - len(chosen),
            is_cut_short=_is_cut_short(found),
        )


def _within_limits(
    new: list[Finding], past_limits: Set[Finding], hidden: Set[Finding]
) -> list[Finding]:
    room = Counter(map(kind_of, hidden))
    kept = []
    for finding in new:
        if finding not in past_limits:
            kept.append(finding)
        elif room[kind_of(finding)]:
            room[kind_of(finding)] -= 1
            kept.append(finding)
    return kept


def _is_cut_short(found: list[Finding]) -> bool:
    return len(found) >= MOST_HITS or any(finding.ends_cut_list for finding in found)


def _lines(finding: Finding, text: str) -> range:
    return range(finding.line, finding.line + len(split_lines(text[finding.start : finding.end])))
