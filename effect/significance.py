"""Whether two rates differ by more than chance.

The replies of one session share a topic, a model and each other's example. So the uncertainty
comes from how much sessions differ, and a long session does not count as many.
"""

import math
from collections.abc import Collection
from enum import StrEnum

from .sample import Sample

FEWEST_SESSIONS = 5
FEWEST_LETTERS = 5_000
FEWEST_HITS = 10

# Student's t for 99%, by degrees of freedom. At 95%, one habit in twenty would differ by chance.
_T_99 = {1: 63.66, 2: 9.92, 3: 5.84, 4: 4.6, 5: 4.03, 7: 3.5, 10: 3.17, 15: 2.95, 30: 2.75}


class Verdict(StrEnum):
    """On the rate with the rules."""

    LOWER = "lower"
    HIGHER = "higher"
    UNCLEAR = "unclear"
    TOO_RARE = "too-rare"
    TOO_LITTLE_TEXT = "too-little-text"


def is_enough(sessions: Collection[Sample]) -> bool:
    letters = [session.letters for session in sessions]
    return len(letters) >= FEWEST_SESSIONS and sum(letters) >= max(FEWEST_LETTERS, 2 * max(letters))


def compare(
    without: Collection[Sample], with_rules: Collection[Sample], rule: str | None
) -> Verdict:
    """Each side has a sample for each of its sessions."""
    sides = (without, with_rules)
    if not all(map(is_enough, sides)):
        return Verdict.TOO_LITTLE_TEXT
    hits = [sum(session.hits(rule) for session in side) for side in sides]
    letters = [sum(session.letters for session in side) for side in sides]
    if sum(hits) < FEWEST_HITS:
        return Verdict.TOO_RARE
    variances = [_jackknife_variance(side, rule) for side in sides]
    numbers = [_effective_number(side) for side in sides]
    variance = max(
        sum(variances),
        # A habit may come in bursts, and a few sessions without one say little about its rate.
        _pooled_variance(variances, numbers),
        # Sessions that happen to agree are still no more exact than independent hits would be.
        sum(sum(hits) / sum(letters) / amount for amount in letters),
    )
    freedom = min(numbers) - 1
    factor = min(t for degrees, t in _T_99.items() if degrees <= max(freedom, 1))
    difference = hits[1] / letters[1] - hits[0] / letters[0]
    if abs(difference) <= factor * math.sqrt(variance):
        return Verdict.UNCLEAR
    return Verdict.LOWER if difference < 0 else Verdict.HIGHER


def _jackknife_variance(sessions: Collection[Sample], rule: str | None) -> float:
    """Of the hits for each letter, from leaving out each session in turn."""
    hits = sum(session.hits(rule) for session in sessions)
    letters = sum(session.letters for session in sessions)
    rates = ((hits - one.hits(rule)) / (letters - one.letters) for one in sessions)
    return sum((rate - hits / letters) ** 2 for rate in rates) * (1 - 1 / len(sessions))


def _pooled_variance(variances: list[float], numbers: list[float]) -> float:
    """Of the difference, if sessions differ equally much on both sides."""
    squares = sum(variance * n * (n - 1) for variance, n in zip(variances, numbers, strict=True))
    return squares / (sum(numbers) - 2) * sum(1 / n for n in numbers)


def _effective_number(sessions: Collection[Sample]) -> float:
    """How many sessions of equal length would tell as much (Kish's formula)."""
    letters = [session.letters for session in sessions]
    return sum(letters) ** 2 / sum(amount**2 for amount in letters)
