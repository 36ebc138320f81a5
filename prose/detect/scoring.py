"""Weighs one run of words: is it in the dialect's family, and is it the dialect or a sibling?"""

from __future__ import annotations

import math

from ...errors import SpragError
from .table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .spec import DetectorSpec
    from .words import Word

FAMILY = ("target", "sibling")
# Any class may use any word, and a name above all. This caps what one word can prove.
_WORD_FLOOR, _NAME_FLOOR = 0.0004, 0.05
_LISTED_VARIETY = 3.0  # what a word on the `foreign` list takes from the variety score


class Vote:
    """What one word says. Both figures are log likelihood ratios."""

    def __init__(self, word: str, listed: str, family: float, variety: float) -> None:
        self.word = word
        self.listed = listed  # the list that it is on, or ""
        self.family = family  # the family against the best class outside it
        self.variety = variety  # the dialect against its best sibling


class Evidence:
    """What a segment says."""

    def __init__(self, votes: list[Vote], score: float, is_rival: bool) -> None:
        self.votes = votes
        self.score = score
        self.is_rival = is_rival  # it reads as a language in which the word lists mean nothing

    @property
    def variety(self) -> float:
        return sum(vote.variety for vote in self.votes)

    def listed(self, *lists: str) -> set[str]:
        return {vote.word for vote in self.votes if vote.listed in lists}


class Scorer:
    """Holds a pack's table. One scorer serves any number of texts."""

    def __init__(self, spec: DetectorSpec) -> None:
        self._spec = spec
        self._classes = spec["classes"]
        names = [kind["name"] for kind in self._classes]
        self._table = Table(spec["table"]) if spec["table"] else None
        if self._table and self._table.classes != names:
            raise SpragError(
                f"The detector table {spec['table']} has other classes than detect.toml.",
                f"List these in detect.toml, in this order: {', '.join(self._table.classes)}.",
            )
        self._loans = [
            (column, names.index(lender), share)
            for column, kind in enumerate(self._classes)
            for lender, share in kind["borrows"].items()
        ]

    def weigh(self, segment: list[Word]) -> Evidence:
        if self._table is None:
            return Evidence([self._vote(word, 0.0, 0.0) for word in segment], 0.0, False)
        logs = [self._log_likelihoods(self._table, word) for word in segment]
        totals = [
            sum(column) - kind["handicap"]
            for column, kind in zip(zip(*logs, strict=True), self._classes, strict=True)
        ]
        inside, outside = self._best(totals, *FAMILY), self._best(totals, "host", "rival")
        target, sibling = self._best(totals, "target"), self._best(totals, "sibling")
        votes = [
            self._vote(word, log[inside] - log[outside], log[target] - log[sibling])
            for word, log in zip(segment, logs, strict=True)
        ]
        score = (totals[inside] - totals[outside]) / len(segment) ** 0.25
        return Evidence(votes, score, score < 0 and self._classes[outside]["role"] == "rival")

    def _log_likelihoods(self, table: Table, word: Word) -> list[float]:
        own = table.probabilities(word.text)
        floor = _NAME_FLOOR if word.is_name else _WORD_FLOOR
        mixed = [probability + floor for probability in own]
        for column, lender, share in self._loans:
            mixed[column] += share * own[lender]
        return [math.log(value) for value in mixed]

    def _best(self, totals: list[float], *roles: str) -> int:
        """The likeliest class with one of `roles`. Without siblings, the target stands in."""
        columns = [n for n, kind in enumerate(self._classes) if kind["role"] in roles]
        return max(columns, key=totals.__getitem__) if columns else self._best(totals, "target")

    def _vote(self, word: Word, family: float, variety: float) -> Vote:
        listed = self._spec["words"].get(word.text, "")
        if word.is_name and word.text not in self._spec["nouns"]:
            listed = ""
        if listed == "foreign":
            variety = min(variety, -_LISTED_VARIETY)
        return Vote(word.text, listed, family, variety)
