"""Decides whether a prompt is written in a pack's dialect."""

from __future__ import annotations

import math

from ..prompt import ends, split_pastes, without_fences
from .scoring import RIVAL, Evidence, Scorer, Vote
from .voting_words import has_words, read_segments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .spec import DetectorSpec
    from .voting_words import Segment

SURE, LIKELY, OTHER_DIALECT, NONE = "sure", "likely", "other-dialect", "none"

_READ_WHOLE = 400  # characters; only a longer text imports what it takes to read less
_OWN_WORDS = 3  # so many typed words speak for themselves, and a paste beside them does not vote
_SHORT_WORDS = 8  # up to so many, a listed phrase is enough
_OTHER_WORDS = -4.0  # unless the words beside it vote so clearly for another language
_MARKS = '.,!?"()'
_TELLING = 0.5  # a weaker vote is not worth showing


class Verdict:
    def __init__(
        self, name: str, score: float = 0.0, variety: float = 0.0, votes: list[Vote] | None = None
    ) -> None:
        self.name = name
        self.score = score  # for the family, against every other language
        self.variety = variety  # for the dialect, against its siblings
        self.votes = votes or []

    @property
    def fires(self) -> bool:
        return self.name in (SURE, LIKELY)

    @property
    def words(self) -> list[str]:
        """The words that did most for this verdict, strongest first."""
        if self.name == OTHER_DIALECT:
            weights = {vote.word: -vote.variety for vote in self.votes}
        elif self.name == NONE:
            weights = {vote.word: -vote.family for vote in self.votes}
        else:
            weights = {
                vote.word: max(vote.family, _TELLING if vote.listed else 0) for vote in self.votes
            }
        telling = [word for word, weight in weights.items() if weight >= _TELLING]
        return sorted(telling, key=lambda word: -weights[word])[:8]


def judge_prompt(prompt: str, spec: DetectorSpec, *, in_dialect: bool = False) -> Verdict:
    """`in_dialect` says that the session is in dialect already, so less evidence will do."""
    return Detector(spec).judge_prompt(prompt, in_dialect=in_dialect)


class Detector:
    """Reads the table once, and only when there is a word to look up."""

    def __init__(self, spec: DetectorSpec) -> None:
        self._spec = spec
        self._thresholds = spec["thresholds"]
        self._scorer: Scorer | None = None

    def judge_prompt(self, prompt: str, *, in_dialect: bool = False) -> Verdict:
        typed, pastes = split_pastes(prompt)
        typed = without_fences(typed)
        verdict = self._judge_language(typed, pastes, in_dialect)
        if verdict.name != SURE and (wording := self._request(typed)):
            return self._raised(verdict, SURE, [wording])
        if verdict.name == NONE and (words := self._phrase(typed, verdict)):
            return self._raised(verdict, LIKELY, words)
        return verdict

    def is_in_family(self, passage: str) -> bool:
        """Whether most of it is in the dialect or a sibling. One quoted sentence does not count."""
        evidence = self._weigh(self._read_ends(passage.strip()))
        in_family = sum(len(e.votes) for e in evidence if e.score > 0 or not self._spec["table"])
        is_mostly = 2 * in_family > sum(len(e.votes) for e in evidence)
        return is_mostly and self._decide(evidence, in_dialect=False).name != NONE

    def _judge_language(self, typed: str, pastes: list[str], in_dialect: bool) -> Verdict:
        if pastes and not has_words(typed, _OWN_WORDS):
            return self._judge("\n\n".join([typed, *map(without_fences, pastes)]), in_dialect)
        if len(typed) > _READ_WHOLE:
            return self._judge_framed(typed, in_dialect)
        return self._judge(typed, in_dialect)

    def _request(self, typed: str) -> str:
        if not (spec := self._spec.get("request")):
            return ""
        text = ends(typed)
        if not any(map(text.lower().__contains__, spec["names"])):
            return ""
        from .language_request import requested_as

        return requested_as(text, spec)

    def _phrase(self, typed: str, verdict: Verdict) -> list[str]:
        if not (spec := self._spec.get("short")) or len(typed) > _READ_WHOLE:
            return []
        spoken = typed.lower().replace("'", " ").split()
        if not verdict.votes or sum(any(map(str.isalpha, word)) for word in spoken) > _SHORT_WORDS:
            return []
        has_cue = any(f" {word.strip(_MARKS)} " in spec["cues"] for word in spoken)
        if typed.isascii() and not has_cue:  # Other text may need composing first.
            return []
        from .short_prompts import phrase_words

        words = phrase_words(typed, spec)
        others = [vote for vote in verdict.votes if vote.word not in words]
        is_sibling = sum(vote.variety for vote in others) < self._thresholds["veto"]
        is_other_language = sum(vote.family for vote in others) < _OTHER_WORDS
        return [] if is_sibling or is_other_language else words

    def _raised(self, verdict: Verdict, name: str, words: list[str]) -> Verdict:
        score = self._thresholds["sure"] if name == SURE else self._thresholds["likely"]
        votes = [Vote(word, "decisive", 0.0, 0.0) for word in words]
        return Verdict(name, score, max(verdict.variety, 0.0), votes)

    def _judge_framed(self, text: str, in_dialect: bool) -> Verdict:
        """What was typed around an untagged paste may overrule the paste."""
        from .framing import find_frames

        frames = [frame for frame in find_frames(text) if has_words(frame.text, _OWN_WORDS)]
        judged = [(frame, self._judge(frame.text, in_dialect)) for frame in frames]
        requests = [verdict for frame, verdict in judged if frame.is_request and verdict.fires]
        for verdict in requests:
            if verdict.name == SURE and verdict.variety > 0:
                return verdict
        whole = self._judge(text, in_dialect)
        if whole.name == NONE:
            return whole
        for frame, verdict in judged:
            is_other_language = verdict.score < -self._thresholds["likely"] or not verdict.votes
            if is_other_language and self.is_in_family(frame.beside):
                return requests[0] if requests else verdict
        return whole

    def _judge(self, text: str, in_dialect: bool) -> Verdict:
        text = text.strip()
        outer = self._read_ends(text)
        evidence = self._weigh(outer)
        verdict = self._decide(evidence, in_dialect)
        if len(text) <= _READ_WHOLE or verdict.name == SURE:
            return verdict
        from .excerpts import read_middle

        evidence[1:1] = self._weigh(read_middle(text, self._spec, outer))
        return self._decide(evidence, in_dialect)

    def _read_ends(self, text: str) -> list[Segment]:
        """All of a short text."""
        if len(text) <= _READ_WHOLE:
            return read_segments(text, self._spec["clitics"])
        from .excerpts import read_ends

        return read_ends(text, self._spec)

    def _weigh(self, segments: list[Segment]) -> list[Evidence]:
        if not segments:
            return []
        self._scorer = self._scorer or Scorer(self._spec)
        return [self._scorer.weigh(segment) for segment in segments]

    def _decide(self, evidence: list[Evidence], in_dialect: bool) -> Verdict:
        if not evidence:
            return Verdict(NONE)
        scores = [self._score(evidence, number) for number in range(len(evidence))]
        score = max(scores)
        if score < self._thresholds["in_dialect" if in_dialect else "likely"]:
            return Verdict(NONE, score, 0.0, evidence[scores.index(score)].votes)
        spoken = [e for e, own in zip(evidence, scores, strict=True) if max(own, e.score) > 0]
        votes = [vote for segment in spoken for vote in segment.family_votes]
        variety = sum(vote.variety for vote in votes)
        if variety < self._thresholds["veto"] and not in_dialect:
            return Verdict(OTHER_DIALECT, score, variety, votes)
        return Verdict(SURE if score >= self._thresholds["sure"] else LIKELY, score, variety, votes)

    def _score(self, evidence: list[Evidence], number: int) -> float:
        """The table's score for one segment, as the word lists raise it."""
        segment = evidence[number]
        score = segment.score
        # Among many segments one scores well by chance. A question is usually first or last.
        if 0 < number < len(evidence) - 1 or len(segment.votes) < _OWN_WORDS:
            score -= math.log(len(evidence))
        if segment.reads_as == RIVAL:
            return score
        if segment.listed("decisive"):
            return max(score, self._thresholds["sure"])
        weak = segment.listed("supporting", "ambiguous")
        is_enough = len(weak) >= (2 if segment.listed("supporting") else 3)
        if is_enough and 3 * len(weak) >= len(segment.votes):
            return max(score, self._thresholds["likely"])
        return score
