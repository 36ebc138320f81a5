"""The floor on the project's own model-labelled prompts. The table is never trained on them."""

import pytest
from evaluate_detector import OWN_SET, broken_relations, read_prompts
from running import ROOT

from sprag.config.packs.detector_spec import load_detector_spec
from sprag.prose.detect.verdict import Detector

DETECTOR = Detector(load_detector_spec(ROOT / "presets" / "bern"))


@pytest.fixture(scope="module")
def judged():
    return [(prompt, DETECTOR.judge_prompt(prompt.text)) for prompt in read_prompts(OWN_SET)]


def share(judged, label, *names):
    verdicts = [verdict.name for prompt, verdict in judged if prompt.label == label]
    return sum(name in names for name in verdicts) / len(verdicts)


def test_the_set_is_large_and_half_of_it_is_negative(judged):
    assert len({prompt.text for prompt, _ in judged}) == len(judged) >= 300
    assert 0.5 <= sum(prompt.label != "be" for prompt, _ in judged) / len(judged) <= 0.6


def test_bernese_prompts_fire_and_most_are_sure(judged):
    assert share(judged, "be", "sure", "likely") >= 0.96
    assert share(judged, "be", "sure") >= 0.92


def test_other_swiss_dialects_are_named_as_such(judged):
    assert share(judged, "gsw", "other-dialect") >= 0.9


def test_nothing_else_fires(judged):
    assert [p.text for p, verdict in judged if p.label == "other" and verdict.fires] == []


def test_english_german_and_code_do_not_fire_in_a_bernese_session(judged):
    texts = [prompt.text for prompt, _ in judged if prompt.group in ("english", "german", "code")]
    assert [text for text in texts if DETECTOR.judge_prompt(text, in_dialect=True).fires] == []


def test_the_metamorphic_relations_hold(judged):
    assert list(broken_relations(DETECTOR, judged)) == []
