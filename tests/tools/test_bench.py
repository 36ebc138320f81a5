import re

import pytest
from bench_documents import Author
from bench_table import Target, table
from bench_vale import FAULTS, patterns
from linting import shipped


@pytest.mark.parametrize(
    ("target", "usual", "large", "missed"),
    [
        (Target("at most", 2), 2, 2.1, "ten times"),
        (Target("under", 2), 2, 1, "usual size"),
        (Target("at least", 2), 1, 1, "usual size, ten times"),
        (Target("at most", 2, grows=True), 1.5, 15, ""),
        (Target("at most", 2, grows=True), 1.5, 16, "ten times"),
    ],
)
def test_the_table_says_at_which_size_a_target_is_missed(target, usual, large, missed):
    lines = table({"a": target, "b": None}, {"a": {1: usual, 10: large}, "b": {1: 3}}).split("\n")
    assert lines[2] == f"| a | {usual:.2f} | {large:.2f} | {target} | {missed} |"
    assert lines[5] == f"Targets met: {int(not missed)} of 1."


def test_each_of_vales_patterns_finds_a_fault_in_the_manual():
    text = Author(list(FAULTS.values())).document(200_000)
    for_vale = patterns(shipped("korean").compiled["rules"])
    assert {rule for rule, regex in for_vale.items() if re.search(regex, text)} == set(FAULTS)


def test_the_manual_hardly_repeats_a_sentence():
    sentences = re.findall(r"\S.*?[다요]\.", Author(list(FAULTS.values())).document(100_000))
    assert len(set(sentences)) > 0.99 * len(sentences) > 500
