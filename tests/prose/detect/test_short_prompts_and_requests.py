"""Prompts with too little dialect for the table: a few words of jargon, or a request for it."""

import tomllib
import unicodedata

import pytest
from running import ROOT

from sprag.config.packs.detector_spec import load_detector_spec
from sprag.errors import SpragError
from sprag.prose.detect.verdict import Detector

DETECTOR = Detector(load_detector_spec(ROOT / "presets" / "bern"))
SETS = tomllib.loads((ROOT / "tests/data/bernese/short-and-requests.toml").read_text("utf-8"))
TYPINGS = [str, "{} 🙂".format, "«{}»".format, lambda text: unicodedata.normalize("NFD", text)]


def prompts(name):
    return [prompt for line in SETS[name].splitlines() for prompt in line.split(" | ")]


def firing(texts):
    return [text for text in texts if DETECTOR.judge_prompt(text).fires]


@pytest.mark.parametrize("typed", TYPINGS)
def test_short_developer_prompts_fire(typed):
    texts = list(map(typed, prompts("short")))
    assert firing(texts) == texts


@pytest.mark.parametrize("typed", TYPINGS)
def test_a_request_gets_the_full_rulebook(typed):
    texts = map(typed, prompts("requests"))
    assert [text for text in texts if DETECTOR.judge_prompt(text).name != "sure"] == []


@pytest.mark.parametrize("name", ["short_others", "mentions"])
def test_look_alikes_do_not_fire(name):
    assert firing(prompts(name)) == []


def test_chat_is_told_from_that_of_zurich():
    assert len(firing(prompts("chat"))) >= 0.94 * len(prompts("chat"))
    assert len(firing(prompts("zurich_chat"))) <= 0.25 * len(prompts("zurich_chat"))


def test_a_request_counts_beside_a_paste_but_not_inside_one():
    paste = "<pasted_content>{}</pasted_content>".format
    beside = f"{paste('The build is red. ' * 900)} Answer in Bernese."
    assert firing([beside, f"Summarise this for me {paste('Answer in Bernese.')}"]) == [beside]


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('[short]\nphrases = ["wee"]', "two words or more"),
        ('[short]\nphrases = ["wee {thing}"]', "uses the list"),
        ('[request]\nnames = ["scots"]', "request.wording"),
        ('[request]\nnames = ["scots"]\nwording = ["("]\nasks = ["@@"]', "not a valid regular"),
    ],
)
def test_a_faulty_table_is_named(tmp_path, toml, message):
    (tmp_path / "detect.toml").write_text(f'version = 1\n[words]\ndecisive = ["dinnae"]\n{toml}')
    with pytest.raises(SpragError, match=message):
        load_detector_spec(tmp_path)
