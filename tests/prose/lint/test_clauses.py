"""Symbols that join clauses, and sentences without particles."""

import unicodedata

import pytest
from linting import findings, rules_in, write_rules

from sprag.prose.lint.engine import lint
from sprag.prose.lint.fixing import apply_fixes

JOINTS = [" — ", "—", " ― ", " – ", " - ", " -- ", " -> ", "->", " => ", " → ", ": "]
CLAUSES = [
    ("배포를 멈췄습니다", "인증서가 만료됐습니다."),
    ("빌드가 멈췄다", "디스크가 찼다."),
    ("고쳤어요", "원인은 캐시였어요."),
    ("오류 메시지를 고쳤습니다", "`old`는 원인을 알려 주지 않았습니다."),
    ("- 배포를 **멈췄습니다**", "3번 서버가 죽었습니다."),
]
NOTES = [
    "토큰 만료 시 요청 거부, 재시도 대상 제외",
    "캐시 미스 시 원본 조회 후 결과 저장",
    "배포 전 스테이징 검증 필수, 롤백 절차 문서화 예정",
]
PROSE = ". ".join(NOTES) + "."


def levels(text, filename="doc.md", rule=None):
    return [f.level for f in findings(text, filename) if rule in (None, f.rule)]


def fixed(text, filename="doc.md"):
    return apply_fixes(text, [f for f in findings(text, filename) if f.is_fixable()])


@pytest.mark.parametrize("joint", JOINTS)
@pytest.mark.parametrize(("left", "right"), CLAUSES)
def test_a_symbol_between_clauses_is_an_error_however_it_is_typed(left, joint, right):
    (found,) = findings(left + joint + right)
    assert (found.rule, found.level, found.replacement) == ("separator", "error", None)
    assert found.match == joint.strip()


@pytest.mark.parametrize("dash", ["—", "–", "-", "--"])
@pytest.mark.parametrize(
    ("text", "filename"),
    [
        ("캐시를 비웠고 {} 그래도 느렸습니다.", "a.md"),
        ("배포를 멈췄습니다(10시) {} 인증서 만료", "a.md"),
        ("배포를 멈춘다 {}\n디스크가 찼다.", "a.md"),
        ("// 값이 없을 수 있다 {} 기본값 사용\n", "a.js"),
        ('a = "저장하지 못했습니다 {} 다시 시도하세요."', "a.py"),
        ("> **참고:** 결과가 나옵니다 {} 설정도 남습니다.", "a.md"),
        ("| 항목 | 설명 |\n|-|-|\n| 캐시 | 값이 낡았다 {} 다시 읽어야 한다 |", "a.md"),
    ],
)
def test_other_clauses_and_places(text, filename, dash):
    assert levels(text.format(dash), filename) == ["error"]


@pytest.mark.parametrize(
    "text",
    [
        "다음 명령을 실행합니다: `npm i`",
        "기본값을 씁니다: 30초입니다.",
        "세 형식을 읽습니다: JSON, YAML, TOML입니다.",
        "형식은 다음과 같습니다: JSON과 YAML을 읽을 수 있습니다.",
        "패키지를 설치합니다:\n\n- 먼저 받습니다.",
        "확인 필요: 캐시가 지워졌습니다.",
        '서버가 응답했습니다: "권한이 없습니다."',
        "오류가 납니다: 파일을 찾을 수 없습니다.",
        "수익은 매출 - 비용으로 계산한다.",
        "이 문서는 서울 - 부산 구간을 다룬다.",
        "기간은 3월 – 5월 사이로 잡았다.",
        "- [리액트를 배웁니다](a.md) - 초보자용 강의 모음",
        "이때는 옵션을 준다 --force 옵션이 있다.",
        "중성은 ㅏ, ㅗ, ㅡ 순으로 많았다.",
        "- `a_b` → `aB` (예: `item_no` → `itemNo`)\n- `A_B` → `aB` (예: `ZIP` → `zip`)",
        "Q&A와 R&D를 본다. p->next를 q->prev에 넣고 x => y를 쓴다.",
        "예: 만들다 → 만든다, 흔들다 -> 흔든다",
        "이름을 생략하고 - 기호를 쓰면 표준 입력을 읽습니다.",
        "점을 쓰지 않고 -> 연산자로 멤버에 접근합니다.",
        "목록을 선택하고 → 키를 누르면 하위 항목이 열립니다.",
        "CI/CD에서 예/아니오로 고른다.",
        "이 서비스는 지난 분기부터 요청이 두 배로 늘어서 밤마다 응답이 눈에 띄게 느려졌고, "
        "색인을 새로 만들고 읽기 전용 복제본을 두 대 더 붙인 뒤에도 사정이 나아지지 않아서, "
        "저장소를 바꾸기로 했다.",
    ],
)
def test_ordinary_punctuation_is_clean(text):
    assert findings(text) == []


@pytest.mark.parametrize(
    ("text", "filename"),
    [
        ('test("toCode: 서울 → 11");\ntest("부산 → 번호");\ntest("대구 + 경북 -> 번호");', "a.js"),
        ('it("토큰이 없다 -> 401을 돌려준다");', "a.js"),
        ('NOTE = "Keeps only the rows that contain 취소."', "a.py"),
        ("<title>주문 내역 – 우리 가게</title>", "a.html"),
        ("<title>문의하세요 | 우리 가게</title>", "a.html"),
        ('{"a": "재생 방식 — %s", "b": "저장하지 못했습니다: 권한이 없습니다."}', "a.json"),
    ],
)
def test_notation_in_tests_titles_and_strings_is_clean(text, filename):
    assert findings(text, filename) == []


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("dash", ["—", "–"])
@pytest.mark.parametrize("label", ["- `timeout`", "- **캐시**", "1. 이미지 추가", "- [안내](a.md)"])
def test_a_dash_after_a_label_is_advice_and_becomes_a_colon(label, dash, form):
    text, right = (
        unicodedata.normalize(form, f"{label}{mark} 값을 보관합니다.\r\n")
        for mark in (f" {dash}", ":")
    )
    assert levels(text) == ["advice"]
    assert fixed(text) == right
    assert findings(right) == []


@pytest.mark.parametrize(
    "text",
    [
        "배포 중단 — 인증서 만료",
        "- 14:02 — 오류율 급증",
        "- 월요일 — 금요일",
        "- 캐시 — 기본값: 하루",
        "## 배포가 멈췄다 — 원인을 찾는다",
    ],
)
def test_a_dash_that_a_colon_would_not_mend_is_advice_without_a_fix(text):
    assert [(f.level, f.replacement) for f in findings(text)] == [("advice", None)]


@pytest.mark.parametrize(
    ("text", "swaps", "level"),
    [
        ("수집 → 정제 → 저장 → 배포 순서로 진행합니다.", ["→", "->", "=>"], "advice"),
        ("원문 입력 → 의도 감지 → 도구 호출 → 결과를 냅니다.", ["→", "->"], "advice"),
        ("캐시 만료 → 조회 폭증 → 응답 지연 → 장애가 났습니다.", ["→", "->", "=>"], "error"),
        ("- 캐시 만료 → 조회 폭증 → 응답 지연 → 장애가 났습니다.", ["→", "->"], "advice"),
        ("입력 검증 + 값 저장을 했다. 로그 정리 + 알림 추가도 했다. " * 2, ["+", "&"], "error"),
        ("가입·탈퇴와 조회·수정과 설치·삭제를 지원합니다.\n\n" * 9, ["·", "/"], "advice"),
        ("①안은 빠르고 ①안은 안전하며 ①안은 쌉니다.", ["①", "ⓐ", "❶"], "advice"),
    ],
)
def test_a_swapped_symbol_gives_the_same_result(text, swaps, level):
    results = [
        [(f.rule, f.level) for f in findings(text.replace(swaps[0], symbol))] for symbol in swaps
    ]
    assert {found_level for _, found_level in results[0]} == {level}
    assert results == [results[0]] * len(swaps)


@pytest.mark.parametrize(
    "text",
    [
        "오전 아홉 시 – 오후 여섯 시에 문을 엽니다.",
        "A – Z 순으로 정렬합니다.",
        "- 인천 – 파리 노선",
        "총액 – 할인액을 계산해 결제 금액으로 쓴다.",
    ],
)
def test_a_range_a_route_and_a_difference_do_not_become_labels(text):
    assert fixed(text) == text


def test_telegraphic_running_prose_is_an_error_when_dense():
    found = [f for f in findings(PROSE) if f.rule == "telegraphic"]
    assert [(f.match, f.level) for f in found] == [(note, "error") for note in NOTES]
    plain = "어제 배포한 뒤에 오류가 눈에 띄게 줄었다.\n\n" * 200
    assert levels(plain + PROSE, rule="telegraphic") == ["advice"] * 3


def test_a_predicate_does_not_make_up_for_dropped_particles():
    text = "토큰 만료 시 요청 거부된다. 캐시 미스 시 원본 조회 후 결과 저장 처리한다."
    assert levels(text, rule="telegraphic") == ["advice", "advice"]


@pytest.mark.parametrize(
    ("line", "filename"), [("- {}.\n", "a.md"), ("{}\n\n", "a.md"), ("f(); // {}.\n", "a.js")]
)
def test_telegraphic_lists_lines_and_comments_are_advice_at_most(line, filename):
    assert set(levels("".join(map(line.format, NOTES * 9)), filename, "telegraphic")) == {"advice"}
    assert levels(line.format(NOTES[0]), filename, "telegraphic") == []


@pytest.mark.parametrize(
    ("line", "filename"),
    [
        ("## {}.\n\n", "a.md"),
        ("| 할 일 |\n|-|\n| {}. |\n\n", "a.md"),
        ('a = "{}."\n', "a.py"),
        ("> {}.\n\n", "a.md"),
        ("`ping`: {}.\n\n", "a.md"),
    ],
)
def test_headings_tables_strings_quotations_and_glossaries_are_free(line, filename):
    assert levels("".join(map(line.format, NOTES)), filename, "telegraphic") == []


@pytest.mark.parametrize(
    "text",
    [
        "- 로그인 화면 비밀번호 표시 버튼 추가\n- 결제 완료 화면 문구 오타 수정",
        "결제 모듈 리뷰 반영 완료했습니다. 스테이징 배포 후 검수 요청 드렸습니다.",
        "오후 정기 배포 진행 예정입니다. 관련 문의 사항 댓글 남겨 주세요.",
        "조회, 수정, 삭제, 복원, 내보내기 권한을 준다.",
        "- 주문 목록 화면 날짜 필터 추가 (관리자 요청)\n- 알림 발송 실패 시 재시도 가능 여부",
        "[처음 설치](a.md) | [설정 방법](b.md) | [문제 해결](c.md) | [변경 내역](d.md)",
        "The rows named 주문 취소 내역 are kept when the nightly export runs again.",
    ],
)
def test_release_notes_chat_and_enumerations_are_not_telegraphic(text):
    assert "telegraphic" not in rules_in(f"{text}\n\n" * 3)


@pytest.mark.parametrize("tag", ["@param {string} key", "@returns", ":param key:"])
def test_what_a_tag_in_a_comment_describes_is_not_telegraphic(tag):
    assert "telegraphic" not in rules_in(f"f(); // {tag} 주문 내역 검색 요청 키워드\n" * 3, "a.js")


def test_a_timeline_and_statutory_wording_have_no_error():
    timeline = "14:02 결제 서버 오류율 급증 알림 발생.\n\n" * 6
    statute = "회사는 개인정보를 수집·이용·제공할 때 고지·동의 절차를 거칩니다.\n\n" * 9
    assert set(levels(timeline + statute)) == {"advice"}


def test_strict_blocks_on_what_is_only_ever_advice():
    text = "- 캐시 — 최근 결과\n- 가입·탈퇴 화면을 열고, 읽고, 닫는다."
    found = findings(text, strict=True)
    assert [f.rule for f in found] == ["separator", "middle-dot", "connective-comma"]
    assert {f.level for f in found} == {"error"}


def test_a_pack_can_keep_a_check_from_blocking_in_some_blocks(tmp_path):
    rules = write_rules(
        tmp_path,
        """version = 1
        [rules.dash]
        summary = "Dash"
        advice = "Write two sentences."
        checks = [{kind = "joint", marks = [" - "], endings = "ed", on_sight = true}]
        advice_in = ["item"]
        """,
    )
    found = lint("It failed - retry. Ten - two.\n\n- It failed - retry.", "a.md", rules.compiled)
    assert [(f.line, f.match, f.level) for f in found] == [(1, "-", "error"), (3, "-", "advice")]
