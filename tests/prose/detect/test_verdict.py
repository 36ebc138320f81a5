"""The shipped Bernese detector, on prompts of every shape."""

import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from running import ROOT, spawn

from sprag.config.packs.detector_spec import load_detector_spec
from sprag.prose.detect.scoring import Scorer
from sprag.prose.detect.verdict import Detector, judge_prompt

SPEC = load_detector_spec(ROOT / "presets" / "bern")
QUESTION = "Chasch mer säge, werum das gäng no nid geit?"
ZURICH = "Mir händ das nöd gmacht, will de Server nonig gaht."
ENGLISH = "The service reads its settings once and keeps them until it is restarted. "
GERMAN = "Der Dienst liest seine Einstellungen einmal und behält sie bis zum Neustart. "
BERNESE = "Mir hei geschter aues nöi ufgsetzt, u sithär louft dr Server wider guet. "
LOG = "2026-01-05 12:00:01 INFO worker finished the job without any errors\n"


def verdict(prompt, **options):
    return judge_prompt(prompt, SPEC, **options).name


def fires(prompt, **options):
    return judge_prompt(prompt, SPEC, **options).fires


def paste(text):
    return f'\n\n<pasted_content id="28db">\n{text}\n</pasted_content id="28db">\n\n'


def short(value):
    return f"{value[:20]}..{value[-20:]}" if len(value) > 40 else value


@pytest.mark.parametrize(
    "prompt",
    [
        QUESTION,
        QUESTION.upper(),
        unicodedata.normalize("NFD", QUESTION),
        "Choenntsch das aendere, wenn's nid z viu isch?",
        "Sali mitenang!",
        "GRÜESSECH",
        "Das cha nid stimme",
        "Itz no d Tests",
        "Dr Build isch rot",
        "Schynt dSunne z Bärn?",
        "Dr rate limiter im API gateway isch broken",
        "_Chasch_ **luege**?🙂",
        "/review lueg uf d Security",
    ],
)
def test_plain_bernese_is_sure(prompt):
    assert verdict(prompt) == "sure"


def test_each_decisive_word_is_enough_alone():
    decisive = [word for word, kind in SPEC["words"].items() if kind == "decisive"]
    assert len(decisive) > 100
    assert [word for word in decisive if verdict(word) != "sure"] == []


def test_the_german_around_a_decisive_word_is_no_other_dialect():
    assert fires("Ich bin mir nicht sicher, ob die Dateien auch wirklich gäng gespeichert sind")


def test_no_weaker_word_is_enough_alone_or_repeated():
    weak = [word for word, kind in SPEC["words"].items() if kind in ("supporting", "ambiguous")]
    assert len(weak) > 10
    assert [word for word in weak if fires(word) or fires(f"{word} {word} {word}")] == []


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [("gsi gha", False), ("gsi gha nit", True), ("het nid", True), ("Das het nid klappt", True)],
)
def test_it_takes_two_supporting_words_or_three_ambiguous_ones(prompt, expected):
    assert fires(prompt) == expected


@pytest.mark.parametrize(
    "prompt",
    [
        "",
        "ITZ",
        "Frag mal das ITZ oder Frau Itz",
        "Você viu o erro no servidor?",
        "pod-7d4b9c8f5-itz9q is_chli chli.py --isch $gsy @itz isch() a/isch/b isch+gsy",
        "chli = 5",
        '{"isch": 1}',
        "def run(chli):\n    return chli",
        "Rename `isch` please",
        f"Why does this fail?\n```\n{QUESTION}\n```",
        f"<system-reminder>{QUESTION}</system-reminder>",
        "x" * 996 + "isch" + "x" * 5000,
    ],
    ids=short,
)
def test_code_acronyms_and_other_languages_do_not_vote(prompt):
    assert verdict(prompt) == "none"


def test_another_dialect_is_vetoed_until_the_session_is_bernese():
    judged = judge_prompt(ZURICH, SPEC)
    assert (judged.name, judged.fires) == ("other-dialect", False)
    assert {"händ", "nöd"} <= set(judged.words)
    assert fires(ZURICH, in_dialect=True)


def test_bernese_may_quote_a_zurich_word():
    assert fires("Werum schrybsch gäng nöd? Das heisst bi üs nid so.")


def test_a_session_in_dialect_needs_less_evidence():
    prompts = ["geit nid", "nid so", "u de?", "Benenn d Variable um", "guet so", "het klappt"]
    assert sum(fires(p, in_dialect=True) for p in prompts) > sum(map(fires, prompts))


@pytest.mark.parametrize("prompt", ["ok", "no", "go on", "ja", "Mach weiter", ENGLISH, GERMAN])
def test_a_session_in_dialect_still_leaves_english_and_german_alone(prompt):
    assert verdict(prompt, in_dialect=True) == "none"


@pytest.mark.parametrize("wrap", [paste, "\n\n{}\n\n".format, "\n{}\n".format], ids="tbl")
@pytest.mark.parametrize("text", [ENGLISH * 200, GERMAN * 200, LOG * 200], ids=short)
@pytest.mark.parametrize("layout", ["{q}{p}", "{p}{q}", "{p}{q}{p}"])
def test_a_question_is_found_beside_and_between_pastes(wrap, text, layout):
    assert verdict(layout.format(q=QUESTION, p=wrap(text))) == "sure"


@pytest.mark.parametrize("wrap", [paste, "\n\n{}\n\n".format], ids=["tagged", "untagged"])
@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ("{}", "sure"),
        ("Translate this{}", "sure"),
        ("Please translate this:{}", "none"),
        ("{}What does this say?", "none"),
        ("{}이것 좀 요약해 주세요", "none"),
    ],
)
def test_a_paste_votes_only_beside_fewer_than_three_typed_words(wrap, layout, expected):
    assert verdict(layout.format(wrap(BERNESE * 30))) == expected


@pytest.mark.parametrize("wrap", [paste, "\n\n{}".format], ids=["tagged", "untagged"])
def test_a_zurich_paste_does_not_veto_a_bernese_question(wrap):
    assert verdict(QUESTION + wrap(f"{ZURICH} " * 30)) == "sure"


def test_a_long_bernese_prompt_is_no_paste():
    assert verdict(f"{QUESTION}\n\n{BERNESE * 30}\n\nMerci viumau, bis morn") == "sure"


@pytest.mark.parametrize("unit", ["x", "a b ", "\n", "```\n", paste("x"), "a[hd] ", "<", "ü."])
def test_a_question_is_found_after_megabytes_of_anything(unit):
    assert verdict(f"{unit * (2_000_000 // len(unit))}\n\n{QUESTION}") == "sure"


@pytest.mark.parametrize(
    ("passage", "expected"),
    [
        (BERNESE, True),
        (ZURICH, True),
        (GERMAN, False),
        (ENGLISH, False),
        ("In Bern people write isch where the Germans would write something else.", False),
        (GERMAN * 3 + ZURICH, False),
        ("", False),
    ],
)
def test_the_family_is_swiss_german_of_any_variety(passage, expected):
    assert Detector(SPEC).is_in_family(passage) == expected


PIECES = [
    "isch",
    "nöd",
    " ",
    "\n",
    "\n\n",
    "`",
    "```",
    "-",
    "'",
    "İ",
    "\ud800",
    paste("x"),
    LOG * 20,
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=30).map("".join))
def test_any_text_gets_a_verdict(prompt):
    assert verdict(prompt) in ("sure", "likely", "other-dialect", "none")


def test_a_verdict_imports_nothing_heavy():
    script = (
        "import sys; before = set(sys.modules)\n"
        "from sprag.prose.detect.verdict import judge_prompt\n"
        f"assert judge_prompt({QUESTION!a}, {SPEC!a}).fires\n"
        "print(*set(sys.modules) - before)"
    )
    ran = spawn([sys.executable, "-P", "-"], script)
    assert "sprag.prose.detect.table" in ran.out.split()
    heavy = {"re", "json", "enum", "typing", "collections", "functools", "unicodedata"}
    for_long_texts = {"sprag.prose.detect.excerpts", "sprag.prose.detect.framing"}
    assert not (heavy | for_long_texts) & set(ran.out.split())


@pytest.mark.parametrize("text", [ENGLISH, BERNESE, LOG], ids=short)
def test_few_words_of_a_long_text_are_weighed(text, monkeypatch):
    sizes, weigh = [], Scorer.weigh
    monkeypatch.setattr(Scorer, "weigh", lambda *call: sizes.append(len(call[1])) or weigh(*call))
    verdict(text * 500)
    assert 0 < sum(sizes) <= 60


@pytest.mark.parametrize("question", ["Öppis stimmt da hinten", "Warum geht das so gäng?!"])
def test_a_listed_word_is_found_mid_text_in_any_case_and_after_any_script(question):
    before = "İ 한글 🙂 " * 100 + "\n" + LOG * 20
    assert fires(f"{LOG * 20}{before}{question}\n{LOG * 20}")
