"""What a Korean editor accepts is advice, even in a text that is blocked."""

import pytest
from linting import findings, write_rules
from running import ROOT

from sprag.errors import SpragError
from sprag.prose.lint.density import excuse_few_habits

DASHES = ["—", "–", "-", "--", "→", "->"]
NOTE_PLACES = [("- {}\n", "a.md"), ("1. {}\n", "a.md"), ("f(); // {}\n", "a.js")]
BARE = [
    "토큰 만료 시 요청 거부된다.",
    "캐시 미스 시 원본 조회 후 결과 저장 처리한다.",
    "실패 시 재시도 없이 종료 처리.",
]


def errors(text, filename="doc.md"):
    return [f.match for f in findings(text, filename) if f.level == "error"]


def levels(text, rule, filename="doc.md"):
    return [f.level for f in findings(text, filename) if f.rule == rule]


@pytest.mark.parametrize("dash", DASHES)
@pytest.mark.parametrize(("place", "filename"), NOTE_PLACES)
@pytest.mark.parametrize("note", ["값이 없음", "응답이 늦었음", "입력을 먼저 검사"])
def test_a_dash_after_a_note_in_a_list_or_comment_is_advice(note, place, filename, dash):
    assert levels(place.format(f"{note} {dash} 기본값 사용"), "separator", filename) == ["advice"]


@pytest.mark.parametrize("dash", DASHES)
@pytest.mark.parametrize(("place", "filename"), NOTE_PLACES)
@pytest.mark.parametrize("rest", ["기본값을 쓴다.", "없으면 거부", "색인이 없기 때문."])
def test_a_dash_after_a_predicate_is_an_error_there_too(rest, place, filename, dash):
    assert errors(place.format(f"입력을 먼저 검사한다 {dash} {rest}"), filename) == [dash]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("인증서가 만료됐음 - 배포를 멈춘다.", ["-"]),
        ("어제 서버를 바꿨다. 배포 중단 — 인증서 만료.", ["—"]),
        ("메모리 누수 발생 → 서버를 다시 띄웠다.", ["→"]),
        ("메모리 누수 발생 -> 서버를 다시 띄웠다.", ["->"]),
        ("새 계정 생성 → 메일 인증 순서로 진행합니다.", []),
        ("입력 값 검증 → 결과 저장 → 응답 반환.", []),
        ("평균 응답 시간 감소 → 3초 이내.", []),
    ],
)
def test_notes_joined_in_running_prose(text, found):
    assert errors(text) == found


def test_one_arrow_is_one_error():
    text = "".join(f"메모리 누수 발생 → 서버 {n}대를 다시 띄웠다. " for n in range(4))
    assert errors(text) == ["→"] * 4


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
def test_several_bare_sentences_block(gap):
    assert levels(gap.join(BARE), "telegraphic") == ["error"] * 3


def test_the_context_of_the_trial_blocks():
    text = (ROOT / "tools/trials/korean-context.md").read_text("utf-8").partition("\n")[2]
    assert levels(text, "telegraphic").count("error") > 30


@pytest.mark.parametrize(
    "line",
    [
        "**목적**: 파서 검증용 공공 기관 문서 표본 수집.",
        "별표4: 본문 글꼴 크기 기관 자율 결정.",
        "단위 시험 통과, 통합 시험 통과, 문서 검토 완료, 배포 준비 완료.",
    ],
)
def test_labelled_values_and_enumerations_are_advice(line):
    assert levels(f"{line}\n\n" * 4, "telegraphic") == ["advice"] * 4


def test_two_bare_sentences_are_errors_only_in_one_paragraph():
    voice = "그러나, 값은 같았다. 따라서, 다시 쟀다.\n\n"
    assert levels(voice + " ".join(BARE[:2]), "telegraphic") == ["error"] * 2
    assert levels(voice + "\n\n".join(BARE[:2]), "telegraphic") == ["advice"] * 2


def test_lines_of_fields_are_not_one_sentence():
    fields = "**작성**: 결제 개발 담당\n**상태**: 초안 검토 대기\n**범위**: 정산 배치 전체.\n\n"
    assert levels(fields * 3, "telegraphic") == []


def test_a_working_phrase_is_an_error_when_it_comes_again_and_filler_at_once():
    text = "이를 통해 값을 읽는다. 이를 위해 캐시가 중요한 역할을 한다. 이를 통해서 값을 쓴다."
    assert errors(text) == ["중요한 역할을", "이를 통해서"]


def test_a_dense_text_without_a_repeat_gets_one_error_that_an_edit_answers_for():
    text = "이를 통해 값을 읽는다. 이를 위해 캐시를 둔다. 결론적으로 속도를 향상시켰다."
    assert errors(text) == ["향상시켰다"]
    assert [f.level for f in excuse_few_habits(findings(text))] == ["advice"] * 3 + ["error"]
    assert {f.level for f in findings(text, strict=True)} == {"error"}


def test_a_comma_after_a_word_that_orders_points_is_advice():
    text = "우선, 값을 읽는다. 또한, 값을 쓴다. 특히, 순서를 지킨다. 마지막으로, 파일을 닫는다."
    assert errors(text) == ["또한,"]


def test_an_unknown_condition_is_refused(tmp_path):
    rule = '[rules.a]\nsummary = "A"\nadvice = "B."\nchecks = [{find = ["x"], error_if = "often"}]'
    with pytest.raises(SpragError, match="error_if"):
        write_rules(tmp_path, f"version = 1\n{rule}")
