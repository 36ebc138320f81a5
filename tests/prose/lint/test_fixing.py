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
        ("값이 바뀌어지면 널리 읽혀지도록 한다.", "값이 바뀌면 널리 읽히도록 한다."),
        ("불려진 이름이 보여집니다.", "불려진 이름이 보입니다."),
        ("한편, 늦었다. 따라서, 다시 왔다.", "한편 늦었다. 따라서 다시 왔다."),
        ("마지막으로, 학교의 역할은 크다.", "마지막으로 학교의 역할은 크다."),
        ("우선, 우리는 늦었다. 둘째로, SNS는 빠르다.", "우선 우리는 늦었다. 둘째로 SNS는 빠르다."),
        ("창을 \\ub2eb으면 끝난다.", "창을 닫으면 끝난다."),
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


@pytest.mark.parametrize(
    "text",
    [
        "이 함수는 요청마다 한 번 불려집니다.",
        "불순물이 망에 걸려진다.",
        "스티커가 쉽게 떼여진다.",
        "가슴이 매여진다.",
        "밖으로 내보여진 자료",
        "일이 점점 고되어진다.",
        "디자인이 세련되어졌다.",
        "반죽이 너무 되어진다.",
        "다 같이 모여지도를 본다.",
        "바닥에 쌓여진흙이 되었다.",
        "마지막으로, 저장한 파일을 연다.",
        "다음으로, 큰 파일을 지운다.",
        "우선, 순위를 정한다.",
        "우선, 처리 속도는 빠르다.",
        "둘째로, 인구가 많은 도시는 붐빈다.",
        "마지막으로, 파일을 저장하는 사람은 로그를 남긴다.",
        "마지막으로, 살아남은 노드는 다시 뜬다.",
        "또, 다른 사람이 왔다.",
        "특히, 중요한 파일은 남긴다.",
        "영화 한편, 책 두 권을 샀다.",
        "그러나, 하지만, 그런데 같은 말을 줄인다.",
        "\\uac00은 첫 글자다.",
        "첫 글자는 \\uAC00 이다.",
        "이스케이프하면 \\ud55c\\uae00이 된다.",
    ],
)
def test_no_fix_changes_the_sense(text):
    assert findings(text)
    assert fixed(text) == text


@pytest.mark.parametrize(
    "words",
    ["nüd gseh", "es Äntli gseh", "es äntli gseh", "d Côte d'Ivoire gseh", "gseit, mir wänn cho"],
)
def test_no_bernese_fix_changes_the_sense(words):
    text = f"Mir hei hüt scho {words}, das isch guet gsi."
    assert findings(text, pack="bern")
    assert fixed(text, pack="bern") == text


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
