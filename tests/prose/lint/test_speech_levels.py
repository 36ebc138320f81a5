import pytest
from linting import findings

LEVELS = ("hamnida", "haeyo", "haera")
FORMAL = "설정을 엽니다. 항목을 고릅니다. 값을 바꿉니다.\n\n"
# The levels that each sentence fits.
SENTENCES = {
    (
        "hamnida",
    ): "저장합니다.|값이 없습니다|서버입니다!|저장하십시오.|저장합니까?|다음과 같습니다:",
    ("haeyo",): "저장해요.|값이 없어요|서버예요.|API예요.|바로 돼요(기본값).|**저장돼요.**|"
    "저장했어요?|느리거든요.|없으니까요.|없애요.|버텨요.|돼요~|돼요…|돼요 😀|돼요 :)|- 저장해요",
    ("haera",): "저장한다.|값이 없다|서버다.|문제가 아니다.|빠르다.|살펴보자.|저장하라.|"
    "값은 `x`다.|연다 (그림 1).|연다[1].|연다.[1]|(바로 연다.)|연다。|연다.끝.|<p>값이 없다</p>|"
    "지우지 말자.|지우지 말라.|값이 있느냐?|값이 있니?|값을 구하시오.",
    ("hamnida", "haeyo"): "저장하세요.|해 보세요|저장할까요?|되나요?|그렇죠.|감사합니다.|많은데요.",
    (): "어제 저장했어.|그런 거야.|저장해 줘.|파일이야.",
    LEVELS: "확인 필요.|매우 중요|개요|넓은 바다.|요청마다.|서버보다.|람다.|저장함.|값 없음.|"
    "살펴봅시다.|왜 그럴까?|다. 항목|초보자.|저장한다고 들음.|저장한다. 라고 적음.|"
    "(저장한다.)라고 적음.|안내 문구(예: 저장합니다.)|넓은 바다 (sea).|누구나.|크다~작다|페이지.",
}


def found(text, register="", name="doc.md", **options):
    every = findings(text, name, register=register, **options)
    return [finding for finding in every if finding.rule == "register"]


@pytest.mark.parametrize(
    ("text", "fits"), [(one, fits) for fits, all_ in SENTENCES.items() for one in all_.split("|")]
)
def test_a_sentence_passes_only_under_the_levels_that_it_fits(text, fits):
    assert tuple(level for level in LEVELS if not found(text, level)) == fits


def test_another_level_than_the_projects_is_an_error_without_a_fix():
    every = found(FORMAL, "haeyo")
    assert [finding.match for finding in every] == ["엽니다", "고릅니다", "바꿉니다"]
    assert {(finding.level, finding.replacement) for finding in every} == {("error", None)}
    assert "해요체" in every[0].message and "해요체" in every[0].remedy


@pytest.mark.parametrize(
    "text",
    [
        "# 설정을 저장합니다.",
        "> 설정을 저장합니다.",
        '화면에 "저장했습니다. 닫습니다." 표시',
        "`저장합니다.`",
        "- 설정을 저장한다",
        "| 이름 |\n|---|\n| 저장합니다 |",
        "**이렇게 동작합니다**",
        "**왜 저장합니까?**",
        "[리액트는 빠르다.](https://example.com)",
        "예: 저장합니다.",
        "— 어디 갑니까?",
    ],
)
def test_what_is_not_the_writers_own_sentence_is_free(text):
    assert found(text, "haeyo") == []


def test_subtitles_are_free():
    assert found("1\n00:00:01,000 --> 00:00:02,000\n지금 갑니다.\n", "haeyo", "a.srt") == []


def test_a_sentence_in_a_list_is_an_error_and_one_in_a_table_advice():
    text = "- 저장합니다.\n\n| 이름 |\n|---|\n| 저장합니다. |"
    assert [finding.level for finding in found(text, "haeyo")] == ["error", "advice"]


@pytest.mark.parametrize(
    ("register", "matches"),
    [
        ("", []),
        ("haeyo", ["읽습니다", "없습니다"]),
        ("hamnida", ["됐어요"]),
        ("haera", ["읽습니다"]),
    ],
)
def test_code_may_have_plain_comments_and_polite_strings(register, matches):
    code = '# 값을 본다.\n\n# 값을 읽습니다.\nsay("없습니다", "됐어요.")\ntest("값을 준다.")\n'
    every = found(code, register, "app.py")
    assert [(f.match, f.level) for f in every] == [(match, "advice") for match in matches]


def test_without_a_level_the_minority_gets_advice():
    [finding] = found("먼저 로그인해요.\n\n" + FORMAL)
    assert (finding.match, finding.level) == ("로그인해요", "advice")
    assert "합니다체" in finding.message


def test_a_mixed_document_gets_three_findings_at_most():
    assert [finding.match for finding in found(FORMAL * 4 + "값을 본다.\n\n" * 9)] == ["본다"] * 3


def test_a_tie_goes_to_the_level_that_the_document_starts_in():
    assert [f.match for f in found("열어요. 봐요. 닫습니다. 끕니다.")] == ["닫습니다", "끕니다"]


def test_a_stray_sentence_is_found_at_the_end_of_a_long_document():
    assert [finding.match for finding in found(FORMAL * 200 + "끝났어요.")] == ["끝났어요"]


@pytest.mark.parametrize(
    ("text", "match"),
    [
        ("엽니다. 끝났어요.", "끝났어요"),
        ("엽니다.\n\n닫습니다.\n\n끝났어요.", "끝났어요"),
        ("연다. 닫아요. 끝났어요.", "연다"),
    ],
)
def test_a_short_document_can_mix_levels(text, match):
    assert [(f.match, f.level) for f in found(text)] == [(match, "advice")]


@pytest.mark.parametrize(
    "text",
    [
        "엽니다. 저장하세요.",
        "엽니다.\n\n닫는다.",
        "# 연다.\n\n> 열어요.",
        FORMAL + "저장해 보세요. 잘 될까요?",
        FORMAL + "철수: 어디 가요.",
        FORMAL + "| 이름 |\n|---|\n| 저장한다. |",
        FORMAL + "> 하나다. 둘이다. 셋이다. 넷이다.",
    ],
)
def test_these_are_no_mixture(text):
    assert found(text) == []


def test_the_level_does_not_make_machine_voice():
    text = "그러나, 엽니다. 따라서, 닫습니다.\n\n" + FORMAL * 3
    every = findings(text, register="haeyo")
    assert {finding.level for finding in every if finding.rule != "register"} == {"advice"}


def test_allow_and_levels_apply():
    assert [f.match for f in found(FORMAL, "haeyo", allow=["엽니다", "고릅니다"])] == ["바꿉니다"]
    assert {f.level for f in found(FORMAL, "haeyo", levels={"register": "advice"})} == {"advice"}


def test_sentences_that_do_not_count_cannot_make_a_level_the_commonest():
    quoted = "> 값을 읽습니다. 표를 엽니다. 줄을 지웁니다. 창을 닫습니다. 글을 씁니다.\n\n"
    plain = "값을 읽는다. 표를 연다. 줄을 지운다. 창을 닫는다.\n"
    every = findings(quoted + FORMAL + plain)
    assert [one.match for one in every] == ["엽니다", "고릅니다", "바꿉니다"]
