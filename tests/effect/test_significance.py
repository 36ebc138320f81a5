import random
from collections import Counter

import pytest

from sprag.effect.sample import Sample
from sprag.effect.significance import Verdict, compare


def sessions(*hits, letters=2000):
    return [Sample(1, letters, Counter(habit=number)) for number in hits]


MANY, FEW = sessions(20, 22, 18, 21, 19), sessions(2, 1, 3, 2, 2)


@pytest.mark.parametrize(
    ("without", "with_rules", "verdict"),
    [
        (MANY, FEW, Verdict.LOWER),
        (FEW, MANY, Verdict.HIGHER),
        (MANY, sessions(0, 0, 0, 0, 0), Verdict.LOWER),
        (MANY, sessions(*[19] * 5), Verdict.UNCLEAR),
        (sessions(*[3] * 5), sessions(*[2] * 5), Verdict.UNCLEAR),
        (sessions(*[0, 0, 0, 0, 40] * 40), sessions(*[0] * 8), Verdict.UNCLEAR),
        (sessions(*[7, 9] * 100), sessions(*[0] * 8), Verdict.LOWER),
        (sessions(500, 0, 0, 0, 0), FEW, Verdict.UNCLEAR),
        (sessions(1, 1, 1, 1, 1), sessions(0, 0, 0, 0, 0), Verdict.TOO_RARE),
        (MANY, [], Verdict.TOO_LITTLE_TEXT),
        (MANY, sessions(0, 0, 0, 0, letters=10**6), Verdict.TOO_LITTLE_TEXT),
        (MANY, sessions(0, 0, 0, 0, 0, letters=900), Verdict.TOO_LITTLE_TEXT),
        (MANY, FEW + sessions(0, letters=10**6), Verdict.TOO_LITTLE_TEXT),
    ],
)
def test_verdicts(without, with_rules, verdict):
    assert compare(without, with_rules, "habit") is verdict


@pytest.mark.parametrize("numbers", [(6, 6), (8, 60), (40, 40)])
def test_sessions_that_differ_only_among_themselves_seldom_give_a_verdict(numbers):
    chance = random.Random(1)

    def session():
        letters = round(chance.lognormvariate(7.5, 0.8))
        return Sample(1, letters, Counter(habit=round(letters * chance.expovariate(200))))

    sides = ([[session() for _ in range(number)] for number in numbers] for _ in range(1000))
    verdicts = Counter(compare(*pair, "habit") for pair in sides)
    assert verdicts[Verdict.UNCLEAR] > 800
    assert verdicts[Verdict.LOWER] + verdicts[Verdict.HIGHER] <= 25


def test_a_few_sessions_that_miss_the_bursts_of_a_habit_are_seldom_called_lower():
    chance = random.Random(1)

    def side(number):
        return sessions(*(round(chance.gammavariate(0.2, 40)) for _ in range(number)))

    verdicts = Counter(compare(side(200), side(15), "habit") for _ in range(300))
    assert verdicts[Verdict.UNCLEAR] >= 294 and verdicts[Verdict.LOWER] <= 2
