"""Decides whether a whole article is Bernese. The detector is made for prompts, which are short."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ...prose.detect.spec import DetectorSpec
from ...prose.detect.verdict import NONE, Detector

_PASSAGE_WORDS = 30  # the detector reads this many in full
_LEAST_SHARE = 1 / 3  # lists, quotations and the bibliography are often in German


def is_bernese(text: str, spec: DetectorSpec) -> bool:
    """Enough of it must be Bernese, and more of it than is in a neighbouring dialect."""
    detector = Detector(spec)
    words: Counter[str] = Counter()
    variety = 0.0
    for passage in _passages(text):
        verdict = detector.judge_prompt(" ".join(passage))
        words["bernese" if verdict.fires else verdict.name] += len(passage)
        variety += verdict.variety
    in_dialect = words.total() - words[NONE]
    return (
        2 * words["bernese"] > in_dialect
        and words["bernese"] >= _LEAST_SHARE * words.total()
        and variety >= spec["thresholds"]["veto"]
    )


def _passages(text: str) -> Iterator[list[str]]:
    for line in text.splitlines():
        words = [] if line.startswith("==") else line.split()
        for start in range(0, len(words), _PASSAGE_WORDS):
            yield words[start : start + _PASSAGE_WORDS]
