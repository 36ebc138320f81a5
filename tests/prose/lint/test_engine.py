import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from linting import findings, rules_in

HABITS = "또한, 빠르다. 그러나, 비싸다. 따라서, 고민한다. 게다가, 밤에 느리다. 그래서, 바꿨다.\n"
PLAIN = "어제 배포한 뒤에 오류가 눈에 띄게 줄었다.\n\n"


def levels(text, **options):
    return {finding.level for finding in findings(text, **options)}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_positions_are_those_of_the_source(line_end):
    text = line_end.join(
        ["# 제목", "", "**결과**가 보여집니다. 표도 읽혀집니다.", "", "곧 잊혀집니다."]
    )
    found = findings(text)
    assert [(f.line, f.column) for f in found] == [(3, 9), (3, 19), (5, 3)]
    assert [text[f.start : f.end] for f in found] == [f.match for f in found]


def test_the_match_is_composed_even_if_the_file_is_not():
    (found,) = findings(unicodedata.normalize("NFD", "결과가 보여집니다."))
    assert found.match == "보여집니다"


def test_dense_habits_become_errors_and_say_why():
    found = findings(HABITS)
    assert {finding.level for finding in found} == {"error"}
    assert "Used 5 times, so the text sounds machine-written" in found[0].message


def test_the_same_habits_in_a_long_text_are_advice():
    assert levels(PLAIN * 100 + HABITS) == {"advice"}
    assert levels((PLAIN * 10 + HABITS + "\n") * 10) == {"error"}


def test_different_habits_add_up():
    parts = [
        "또한, 빠르다. 그러나, 비싸다. 따라서, 고민한다.",
        "토큰 만료 시 요청 거부된다. 캐시 미스 시 원본 조회한다.",
    ]
    assert [levels(part) for part in parts] == [{"advice"}, {"advice"}]
    assert levels(" ".join(parts)) == {"error"}


def test_a_habit_that_people_share_blocks_alone_only_when_extreme():
    paragraph = "원인은 망이 아니라 디스크다. 답은 증설이 아니라 정리다.\n\n"
    assert levels(paragraph * 4) == {"advice"}
    assert levels(paragraph * 10) == {"error"}


def test_a_stray_habit_stays_advice_in_machine_voice():
    found = findings(HABITS + "\n색인은 책의 차례라고 할 수 있다.")
    assert (found[-1].rule, found[-1].level) == ("translationese", "advice")


def test_a_harmless_habit_weighs_but_is_never_an_error():
    commas = "파일을 열고, 읽고, 닫는다.\n\n"
    adverbs = "또한, 빠르다. 그러나, 비싸다. 따라서, 고민한다."
    assert levels(commas * 30) == levels(adverbs) == {"advice"}
    found = {(f.rule, f.level) for f in findings(commas * 3 + adverbs)}
    assert found == {("connective-comma", "advice"), ("adverb-comma", "error")}


def test_a_habit_without_weight_stays_advice_in_machine_voice():
    found = findings(HABITS + "\n캐시를 비운다. 큐도 비운다.")
    assert (found[-1].rule, found[-1].level) == ("repeated-predicate", "advice")


def test_strict_makes_every_finding_an_error():
    assert levels("그러나, 늦었다.", strict=True) == {"error"}


def test_levels_raise_lower_and_silence_a_rule():
    text = "그러나, 결과가 보여진다."
    chosen = {"adverb-comma": "error", "double-passive": "advice"}
    assert {f.rule: f.level for f in findings(text, levels=chosen)} == chosen
    assert rules_in(text, levels={"double-passive": "off"}) == {"adverb-comma"}


def test_a_rule_lowered_to_advice_does_not_make_errors_of_others():
    text = HABITS + "\n토큰 만료 시 요청 거부된다. 캐시 미스 시 원본 조회한다."
    assert levels(text, levels={"adverb-comma": "advice"}) == {"advice"}


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_an_allowed_phrase_is_left_alone_only_where_it_stands(form):
    allow = [unicodedata.normalize(form, "잊혀진 계절"), ""]
    found = findings("잊혀진 계절을 들었다. 잊혀진 일이다.", allow=allow)
    assert [finding.column for finding in found] == [14]


def test_a_suppressed_line_neither_shows_nor_weighs():
    text = f"<!-- korean-lint: ignore-next-line adverb-comma -->\n{HABITS}\n하지만, 남는다."
    assert [(f.match, f.level) for f in findings(text)] == [("하지만,", "advice")]


def test_a_bar_is_a_separator_only_in_documents():
    assert rules_in("// 빌드가 멈췄다 | 디스크가 찼다", "app.js") == set()


def test_an_unclosed_quotation_hides_nothing():
    assert rules_in('그는 "곧 보여진다고 했다.\n\n끝이다."') == {"double-passive"}


PIECES = [
    *"의 ,.·—–→+=|\"'“”\n\r*`#>\\\ud800",
    "보여진다",
    "그러나",
    "하고",
    "확인",
    "\\ub204",
    "内容",
    "다. ",
]


@given(
    st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.sampled_from(["a.md", "a.py"])
)
def test_any_text_gives_ordered_findings_inside_it(text, filename):
    found = findings(text, filename)
    assert all(0 <= f.start < f.end <= len(text) and f.match and f.remedy for f in found)
    assert [(f.line, f.column) for f in found] == sorted((f.line, f.column) for f in found)


def test_a_long_text_has_the_findings_of_its_parts():
    part = "평범한 문장을 하나 적는다.\n\n" * 300 + "발목을 잡는 값이 보여진다. 목을 잡다.\n\n"
    found = findings(part * 30)
    assert [finding.match for finding in found] == ["발목을 잡는", "보여진다"] * 30


def test_endless_findings_are_cut_off_and_hide_no_other_rule(monkeypatch):
    monkeypatch.setattr("sprag.prose.lint.search.MOST_HITS", 300)
    text = "값이 보여진다 " * 400 + "끝 — 이상"
    rules = [finding.rule for finding in findings(text, levels={"stutter": "off"})]
    assert (rules.count("double-passive"), rules.count("separator")) == (300, 1)
