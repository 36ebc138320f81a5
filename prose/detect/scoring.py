"""Weighs one run of words: is it in the dialect's family, and is it the dialect or a sibling?"""

from __future__ import annotations

import math

from ...errors import SpragError
from .table import TrainedTable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .spec import DetectorSpec
    from .voting_words import VotingWord

FAMILY, HOST, RIVAL = "family", "host", "rival"

_INSIDE = ("target", "sibling")
_OUTSIDE = ("host", "technical", "rival")

# What is added to a word's probability in a class. It caps what that word can prove against it.
_WORD_FLOOR = 0.0004
_NAME_FLOOR = 0.05
_COMMON_FLOOR = 0.1  # in a class that lists the word as common
_WEAK_FLOOR = 0.4  # there and in a technical class, for a supporting or ambiguous word
_NEUTRAL_FLOOR = 1.0

# After one technical word, every class is likely to borrow more: a term, a title, an error message.
_RUN_START, _RUN_SHARE = 0.4, 0.6
_PRIOR = 1.0  # most prompts are not in dialect
_LENGTH_POWER = 0.15
_RIVAL_LEAD = 2.0  # by so much, the unlisted words of a segment overrule the listed ones
_LONGEST_NAME = 5  # a longer listed word is hardly somebody's name as well
_VARIETY_NOISE = 0.25  # a smaller lean comes from the topics of the training text
_FOREIGN_MARGIN = 1.0  # by so much, a sibling's word alone falls below the veto


class Vote:
    """What one word says. Both figures are log likelihood ratios."""

    def __init__(self, word: str, listed: str, family: float, variety: float) -> None:
        self.word = word
        self.listed = listed  # the list that it is on, or ""
        self.family = family  # the family against the best class outside it
        self.variety = variety  # the dialect against its best sibling


class Evidence:
    """What a segment says."""

    def __init__(self, votes: list[Vote], score: float, reads_as: str) -> None:
        self.votes = votes
        self.score = score
        self.reads_as = reads_as  # FAMILY, HOST or RIVAL

    @property
    def family_votes(self) -> list[Vote]:
        """In a sentence of a host language, only the listed words belong to the family."""
        return [vote for vote in self.votes if vote.listed or self.reads_as != HOST]

    def listed(self, *lists: str) -> set[str]:
        return {vote.word for vote in self.votes if vote.listed in lists}


class Scorer:
    """Holds a pack's table. One scorer serves any number of texts."""

    def __init__(self, spec: DetectorSpec) -> None:
        self._spec = spec
        self._classes = spec["classes"]
        names = [kind["name"] for kind in self._classes]
        self.table = TrainedTable(spec["table"]) if spec["table"] else None
        if self.table and self.table.classes != names:
            raise SpragError(
                f"The detector table {spec['table']} has other classes than detect.toml.",
                f"List these in detect.toml, in this order: {', '.join(self.table.classes)}.",
            )
        self._technical = self._columns("technical")
        self._inside, self._outside = self._columns(*_INSIDE), self._columns(*_OUTSIDE)
        self._targets = self._columns("target")
        self._siblings = self._columns("sibling") or self._targets
        self._known: dict[str, list[float]] = {}
        self._neutral = set(spec["neutral"])
        self._common: dict[str, list[int]] = {}
        for column, kind in enumerate(self._classes):
            for word in kind["common"]:
                self._common.setdefault(word, []).append(column)
        self._loans = [
            (column, names.index(lender), share)
            for column, kind in enumerate(self._classes)
            for lender, share in kind["borrows"].items()
        ]

    def weigh(self, segment: list[VotingWord]) -> Evidence:
        if self.table is None:
            return Evidence([self._vote(word, 0.0, 0.0) for word in segment], 0.0, FAMILY)
        logs = self._log_likelihoods(self.table, segment)
        totals = [
            sum(column) - kind["handicap"]
            for column, kind in zip(zip(*logs, strict=True), self._classes, strict=True)
        ]
        inside, outside, target, sibling = (
            max(columns, key=totals.__getitem__)
            for columns in (self._inside, self._outside, self._targets, self._siblings)
        )
        votes = [
            self._vote(word, log[inside] - log[outside], log[target] - log[sibling])
            for word, log in zip(segment, logs, strict=True)
        ]
        score = (totals[inside] - totals[outside] - _PRIOR) / len(segment) ** _LENGTH_POWER
        if self._classes[outside]["role"] != "rival":
            return Evidence(votes, score, FAMILY if score > 0 else HOST)
        unlisted = [log for log, vote in zip(logs, votes, strict=True) if not vote.listed]
        return Evidence(votes, score, RIVAL if self._leads(outside, unlisted) else FAMILY)

    def _leads(self, column: int, logs: list[list[float]]) -> bool:
        """Whether a rival explains these words clearly better than the family and its hosts."""
        others = self._columns(*_INSIDE, "host", "technical")
        return all(sum(log[column] - log[other] for log in logs) > _RIVAL_LEAD for other in others)

    def _log_likelihoods(self, table: TrainedTable, segment: list[VotingWord]) -> list[list[float]]:
        """For each word, how well each class explains it: as its own word or as a loan."""
        logs = []
        running: list[int] = []
        for word in segment:
            own = self._known.get(word.text) or table.probabilities(word.text)
            self._known[word.text] = own
            mixed = list(map(float.__add__, own, self._floors(word)))
            for column, lender, share in self._loans:
                mixed[column] += own[lender] * (_RUN_SHARE if lender in running else share)
            logs.append(list(map(math.log, mixed)))
            running = [column for column in self._technical if own[column] > _RUN_START]
        return logs

    def _floors(self, word: VotingWord) -> list[float]:
        if word.text in self._neutral:
            return [_NEUTRAL_FLOOR] * len(self._classes)
        floors = [_NAME_FLOOR if word.is_name else _WORD_FLOOR] * len(self._classes)
        is_weak = self._spec["words"].get(word.text) in ("supporting", "ambiguous")
        for column in self._common.get(word.text, []) + (self._technical if is_weak else []):
            floors[column] += _WEAK_FLOOR if is_weak else _COMMON_FLOOR
        return floors

    def _vote(self, word: VotingWord, family: float, variety: float) -> Vote:
        listed = self._spec["words"].get(word.text, "")
        may_be_name = word.is_name and len(word.text) <= _LONGEST_NAME
        if may_be_name and word.text not in self._spec["nouns"]:
            listed = ""
        variety = math.copysign(max(0.0, abs(variety) - _VARIETY_NOISE), variety)
        if listed == "foreign":
            variety = min(variety, self._spec["thresholds"]["veto"] - _FOREIGN_MARGIN)
        elif listed:  # The dialect uses it, even if a sibling does so more often.
            variety = max(variety, 0.0)
        return Vote(word.text, listed, family, variety)

    def _columns(self, *roles: str) -> list[int]:
        return [column for column, kind in enumerate(self._classes) if kind["role"] in roles]
