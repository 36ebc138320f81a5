"""Keeps a dialect's rules to the passages that are in its family of dialects."""

from __future__ import annotations

from bisect import bisect_right

from ..detect.verdict import Detector
from .relevance import latin_words, word_set

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..detect.spec import DetectorSpec
    from .page import Page
    from .spec import Check, Hit, RuleSet

# The detector reads ten times slower than the rest of the lint. A passage this full of the
# pack's cues and common words does not need it.
_PLAIN_CUES = 3
_PLAIN_SHARE = 0.15


class DialectFilter:
    def __init__(self, page: Page, rules: RuleSet, detector: DetectorSpec) -> None:
        self._page = page
        self._cues = word_set(rules["cues"]) - {b""}
        self._typical = self._cues | word_set(rules["common_words"])
        self._detector = Detector(detector)
        self._block_starts = [0, *(at + 1 for at in page.offsets("\n")), len(page.text) + 1]
        self._plain_blocks: dict[int, bool] = {}
        self._verdicts: dict[str, bool] = {}

    def admits(self, hit: Hit, check: Check) -> bool:
        start, end, _ = hit
        if "judge_sentence" in check:
            sentence = self._page.sentence(start, end)
            has_cue = not self._cues.isdisjoint(latin_words(sentence))
            return (has_cue and self._is_in_plain_block(start)) or self._is_dialect(sentence)
        return (
            self._is_in_plain_block(start)
            or self._is_dialect(self._page.sentence(start, end))
            or self._is_dialect(self._page.around(start, end))
        )

    def _is_in_plain_block(self, at: int) -> bool:
        block = bisect_right(self._block_starts, at)
        if block not in self._plain_blocks:
            start, end = self._block_starts[block - 1 : block + 1]
            self._plain_blocks[block] = self._is_plain(latin_words(self._page.text[start:end]))
        return self._plain_blocks[block]

    def _is_dialect(self, passage: str) -> bool:
        if passage not in self._verdicts:
            words = latin_words(passage)
            has_cue = not self._cues or not self._cues.isdisjoint(words)
            self._verdicts[passage] = has_cue and (
                self._is_plain(words, 2 * _PLAIN_SHARE) or self._detector.is_in_family(passage)
            )
        return self._verdicts[passage]

    def _is_plain(self, words: list[bytes], share: float = _PLAIN_SHARE) -> bool:
        cues = list(filter(self._typical.__contains__, words))
        return len(set(cues)) >= _PLAIN_CUES and len(cues) >= share * len(words)
