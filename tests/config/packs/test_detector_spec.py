"""detect.toml and its table, sound and damaged."""

import json
import shutil

import pytest
from running import ROOT

from sprag.config.packs.detector_spec import load_detector_spec
from sprag.errors import SpragError
from sprag.prose.detect.table import MAGIC, MAX_BYTES, pack_table
from sprag.prose.detect.verdict import Detector, judge_prompt

FROZEN = ROOT / "tests" / "data" / "frozen" / "v1" / "detector"
SCOTS = """
[words]
decisive = ["dinnae cannae", "Bairn"]
supporting = ["wee"]
ambiguous = ["ken aye oot"]
foreign = ["gannin"]
"""


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FROZEN, tmp_path / "pack")


def load(folder, text):
    (folder / "detect.toml").write_text(text, "utf-8")
    return load_detector_spec(folder)


def test_a_pack_need_not_have_a_detector(tmp_path):
    assert load_detector_spec(tmp_path) is None


def test_the_frozen_first_version_opens():
    spec = load_detector_spec(FROZEN)
    assert judge_prompt("aaa aaa", spec).name == "sure"
    assert judge_prompt("bbb bbb", spec).name == "none"


def test_the_shipped_spec_is_json_and_its_table_is_small():
    spec = load_detector_spec(ROOT / "presets" / "bern")
    assert json.loads(json.dumps(spec)) == spec
    assert (ROOT / "presets" / "bern" / "detector.bin").stat().st_size <= 500_000


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("I dinnae see the bug", "sure"),
        ("Ask the Bairn", "sure"),
        ("Hello, Cannae see it", "sure"),
        ("Ask Ken about the wee bug", "none"),
        ("a wee fix, ye ken", "likely"),
        ("aye, ken", "none"),
        ("aye, ken, oot", "likely"),
        ("wee wee", "none"),
        ("I cannae be gannin", "other-dialect"),
    ],
)
def test_word_lists_work_without_a_table(tmp_path, prompt, expected):
    spec = load(tmp_path, SCOTS)
    assert judge_prompt(prompt, spec).name == expected
    assert Detector(spec).is_in_family(prompt) == (expected != "none")


def test_listed_words_are_known_in_their_plain_spelling(tmp_path):
    spec = load(tmp_path, '[spelling]\nplain = { "ø" = "oe" }\n[words]\ndecisive = ["sø"]')
    assert judge_prompt("en stor soe", spec).fires


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version = 2", "newer than this sprag"),
        ("", "lists nothing to detect"),
        ("[word]", "Did you mean `words`"),
        ('[words]\ndecisive = "wee"', "`words.decisive` must be a list"),
        ('[words]\ndecisive = ["a/b"]', "not one word"),
        ('[words]\ndecisive = ["wee"]\nforeign = ["wee"]', "also in `decisive`"),
        (SCOTS + "[thresholds]\nlikely = 0", "`thresholds.likely` must be above 0"),
        (SCOTS + "[thresholds]\nsure = 1", "must be above `likely`"),
        (SCOTS + "[thresholds]\nin_dialect = 9", "at most `likely`"),
        (SCOTS + "[thresholds]\nveto = 1", "must not be above 0"),
        (SCOTS + "[thresholds]\nveto = nan", "finite"),
        pytest.param(SCOTS + "[thresholds]\nsure = " + "9" * 400, "must be a number", id="huge"),
        (SCOTS + '[spelling]\nplain = { ab = "c" }', "single letter"),
        ('table = "detector.bin"', "needs a target"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    with pytest.raises(SpragError, match=message):
        load(tmp_path, text)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"detector.bin"', '"missing.bin"', "Cannot read"),
        ('name = "dialect"', 'name = "mine"', "in this order: dialect, standard"),
        ('role = "host"', 'role = "friend"', "must be one of"),
        ("standard = 0.01", "standard = 2", "from 0 to 1"),
        ("standard = 0.01", "french = 0.1", "not a known key"),
    ],
)
def test_a_mistake_in_the_classes_is_named(folder, old, new, message):
    with pytest.raises(SpragError, match=message):
        load(folder, (FROZEN / "detect.toml").read_text("utf-8").replace(old, new))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda raw: b"", "not a detector table"),
        (lambda raw: b"version https://git-lfs", "not a detector table"),
        (lambda raw: raw[:-2], "damaged"),
        (lambda raw: raw[:-1] + b"\0", "damaged"),
        (lambda raw: pack_table(["dialect", "standard"], b"odd"), "damaged"),
        (lambda raw: raw.replace(MAGIC + b"\1", MAGIC + b"\2"), "newer"),
        (lambda raw: raw.ljust(MAX_BYTES + 1), "over 500,000 bytes"),
    ],
)
def test_a_damaged_table_is_refused(folder, damage, message):
    table = folder / "detector.bin"
    table.write_bytes(damage(table.read_bytes()))
    with pytest.raises(SpragError, match=message):
        load_detector_spec(folder)
