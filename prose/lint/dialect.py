"""Keeps a dialect's rules to the passages that are in its family of dialects."""

from __future__ import annotations

from ..detect.verdict import Detector
from .relevance import cue_words, latin_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..detect.spec import DetectorSpec
    from .page import Page
    from .spec import Check, RuleSet


class DialectFilter:
    def __init__(self, page: Page, rules: RuleSet, detector: DetectorSpec) -> None:
        self._page = page
        self._cues = cue_words(rules) if rules["cues"] else None
        self._detector = Detector(detector)
        self._verdicts: dict[str, bool] = {}

    def admits(self, start: int, end: int, check: Check) -> bool:
        sentence = self._page.sentence(start, end)
        if self._is_dialect(sentence):
            return True
        return "judge_sentence" not in check and self._is_dialect(self._page.around(start, end))

    def _is_dialect(self, passage: str) -> bool:
        if passage not in self._verdicts:
            has_cue = self._cues is None or not self._cues.isdisjoint(latin_words(passage))
            self._verdicts[passage] = has_cue and self._detector.is_in_family(passage)
        return self._verdicts[passage]
