import json
import unicodedata

import pytest
from linting import findings

from sprag.prose.lint.fixing import apply_fixes


def fixed(text, filename="doc.md", pack="korean"):
    once = apply_fixes(text, findings(text, filename, pack))
    assert apply_fixes(once, findings(once, filename, pack)) == once
    return once


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("처리되어집니다.", "처리됩니다."),
        ("저장되어졌습니다.", "저장되었습니다."),
        ("화면에 보여지는 값", "화면에 보이는 값"),
        ("연필로 쓰여진 글", "연필로 쓰인 글"),
        ("셋으로 나뉘어진다.", "셋으로 나뉜다."),
        ("곧 잊혀질 일", "곧 잊힐 일"),
        ("상자에 담겨져 있다.", "상자에 담겨 있다."),
        ("문이 열려졌다.", "문이 열렸다."),
        ("그러나, 늦었다.\r\n", "그러나 늦었다.\r\n"),
        ("버튼을 \\ub204\\ub974\\uba74 닫힌다.", "버튼을 누르면 닫힌다."),
    ],
)
def test_certain_fixes_are_made(wrong, right):
    assert fixed(wrong) == right


@pytest.mark.parametrize(
    "text",
    [
        "빌드가 멈췄다 — 디스크가 찼다.",
        "결과가 보여**집니다**.",
        "**그러나**, 늦었다.",
        "소리가 들려진다.",
        "글자 \\ud55c\\u0022\\u003c이 깨졌다.",
    ],
)
def test_a_doubtful_fix_is_reported_and_not_made(text):
    assert findings(text)
    assert fixed(text) == text


def test_a_decomposed_file_stays_decomposed():
    wrong, right = (unicodedata.normalize("NFD", t) for t in ("값이 보여진다.", "값이 보인다."))
    assert fixed(wrong) == right


def test_escaped_json_stays_escaped():
    wrong, right = (json.dumps({"saved": t}) for t in ("저장되어졌습니다", "저장되었습니다"))
    assert fixed(wrong, "ko.json") == right


def test_a_doubly_escaped_string_is_not_broken():
    text = json.dumps({"label": "버튼을 \\ub204\\ub974\\uba74"}, ensure_ascii=False)
    assert findings(text, "ko.json")
    assert fixed(text, "ko.json") == text


def test_a_zurich_word_is_replaced_only_if_it_has_one_bernese_form():
    assert fixed("Nöd hüt, das gaht nöd. Mir händ kei Zyt.", pack="bern") == (
        "Nid hüt, das geit nid. Mir händ kei Zyt."
    )
