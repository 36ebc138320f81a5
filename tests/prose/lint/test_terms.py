import unicodedata

import pytest
from linting import findings, write_rules

from sprag.prose.lint.engine import lint
from sprag.prose.lint.fixing import apply_fixes

TERMS = {
    "깃헙": "깃허브",
    "서버": "단말",
    "디비": "저장 공간",
    "유저": "사용자",
    "앱": "애플리케이션",
    "어플": "어플리케이션",
    "로그": "접속 로그",
    "머지": "병합",
    "풀 리퀘": "풀 리퀘스트",
    "Github": "GitHub",
    "e-mail": "email",
    "repo": "저장소",
    "도커": "Docker",
    "제이슨": "JSON",
    "파이선": "파이썬3",
}


def found(text, name="doc.md", terms=TERMS, **options):
    return [one for one in findings(text, name, terms=terms, **options) if one.rule == "term"]


def fixed(text, name="doc.md", terms=TERMS):
    return apply_fixes(text, findings(text, name, terms=terms))


# After a consonant, after a vowel, and after ㄹ if that differs.
TAILS = """
을/를 은/는 이/가 과/와 과의/와의 으로/로/로 으로는/로는/로는 으로부터는/로부터는/로부터는
이나/나 이랑은/랑은 이다/다 이라는/라는 이라면서/라면서 이에요/예요 이었다/였다 이어서/여서
이어도/여도 이죠/죠 이든지/든지 이야말로/야말로 이거나/거나 이지만/지만 은커녕/는커녕
에서는/에서는 입니다/입니다 들/들 들을/들을 용으로/용으로 만이/만이 인데/인데 적인/적인
이랍니다/랍니다 이군요/군요 이라며/라며 이냐고/냐고 이요/요 을요/를요 으로선/로선/로선
보단/보단 커녕/커녕 치고는/치고는 말고는/말고는 마냥/마냥 없이/없이 명을/명을 분들이/분들이
하나요/하나요 하실/하실 하라/하라 받은/받은
합니다/합니다 하기에는/하기에는 /
"""


@pytest.mark.parametrize("forms", TAILS.split())
def test_the_tail_agrees_with_the_teams_term(forms):
    closed, opened, liquid = [*forms.split("/"), forms.partition("/")[0]][:3]
    assert fixed(f"깃헙{closed} 서버{opened} 디비{opened}") == (
        f"깃허브{opened} 단말{liquid} 저장 공간{closed}"
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**깃헙**을 연다.", "**깃허브**를 연다."),
        ("<b>깃헙</b>으로 간다.", "<b>깃허브</b>로 간다."),
        ("[깃헙](https://example.com)은 크다.", "[깃허브](https://example.com)는 크다."),
        ("깃헙(GitHub)을 연다.", "깃허브(GitHub)를 연다."),
        ("저장소(깃헙)를 연다.", "저장소(깃허브)를 연다."),
        ("계정(깃헙)을 연다.", "계정(깃허브)을 연다."),
        ("깃헙 을 연다.", "깃허브 를 연다."),
        ("깃헙을(를) 연다.", "깃허브을(를) 연다."),
        ("깃헙를 연다.", "깃허브를 연다."),
        ("깃헙 로그인을 연다.", "깃허브 로그인을 연다."),
        ("깃헙인 경우", "깃허브인 경우"),
        ("원본이 깃헙인 저장소", "원본이 깃허브인 저장소"),
        ("깃헙이므로 디비므로", "깃허브이므로 저장 공간이므로"),
        ("깃헙으론 안 된다.", "깃허브론 안 된다."),
        ("그건 디비에요.", "그건 저장 공간이에요."),
        ("깃헙[1]을 연다.", "깃허브[1]를 연다."),
        ("==깃헙==을 연다.", "==깃허브==를 연다."),
        ("깃헙!을 연다.", "깃허브!를 연다."),
        ("깃헙! 이 말을 한다.", "깃허브! 이 말을 한다."),
        ("새 풀\n리퀘를 연다.", "새 풀\n리퀘스트를 연다."),
        ("Github을 연다.", "GitHub을 연다."),
        ("Github계정을 연다.", "GitHub계정을 연다."),
        ("e-mail로 보낸다.", "email로 보낸다."),
        ("repo을 연다.", "저장소를 연다."),
        ("제이슨을 읽는다.", "JSON을 읽는다."),
        ("도커에서 돈다.", "Docker에서 돈다."),
    ],
)
def test_a_fix_keeps_what_stands_around_the_term(text, expected):
    assert fixed(text) == expected
    assert found(expected) == []


@pytest.mark.parametrize(
    "text",
    [
        "도커를 쓴다.",
        "**도커**로 돈다.",
        "파이선을 쓴다.",
        "깃헙 이 안 된다.",
        "우리 (깃헙)을 연다.",
        "도커(Docker)에서 돈다.",
        "repo라나 뭐라나.",
        "도커 라니 놀랍다.",
    ],
)
def test_there_is_no_fix_where_the_particle_is_not_certain(text):
    assert [finding.replacement for finding in found(text)] == [None]


OTHER_WORDS = """
유저네임 유저가이드 유저인터페이스 유저의견 유저할당 앱이름 앱다운로드 웹앱을 iOS앱 유저ID
유저_목록 로그인 로그인을 어플리케이션을 `깃헙`을 docs/깃헙.md https://example.com/깃헙 "깃헙"을
github에서 GithubClient를 Github.com에 a/Github에 --repo를 my-repo를 repo()를 repos를
깃허브(깃헙)를
"""
OTHER_PHRASES = [
    *("접속 로그를", "재접속 로그를", "bare repo를", "로그인 화면", "로그인 이유"),
    *("> 깃헙을", "```\n깃헙을\n```"),
]


@pytest.mark.parametrize("text", [*OTHER_WORDS.split(), *OTHER_PHRASES])
def test_another_word_a_name_and_a_quotation_are_left_alone(text):
    assert found(f"{text}\n\n본다.") == []


def test_a_finding_is_an_error_that_names_the_teams_term():
    [finding] = findings("코드를\n깃헙에 올린다.", terms=TERMS)
    assert (finding.level, finding.line, finding.match) == ("error", 2, "깃헙에")
    assert "깃허브" in finding.message
    assert not finding.is_fix_unsafe


def test_decomposed_text_stays_decomposed():
    before, after = (
        unicodedata.normalize("NFD", t) for t in ("**깃헙**을 연다.", "**깃허브**를 연다.")
    )
    assert fixed(before) == after


def test_a_term_that_sounds_the_same_keeps_its_particle():
    assert fixed("파이썬3을 쓴다.", terms={"파이썬3": "파이썬 3"}) == "파이썬 3을 쓴다."


def test_the_longest_term_wins():
    terms = {"깃헙": "깃허브", "깃헙 액션": "워크플로", "깃허브 페이지": "문서 사이트"}
    text = "깃헙 액션을 깃허브 페이지와 깃헙에 둔다."
    assert fixed(text, terms=terms) == "워크플로를 문서 사이트와 깃허브에 둔다."


@pytest.mark.parametrize("wrong", ["큐", "𠮷田"])
def test_a_term_may_be_one_letter_or_a_rare_one(wrong):
    assert [f.replacement for f in found(f"{wrong}에 넣는다.", terms={wrong: "대기열"})] == [
        "대기열에"
    ]


def test_a_built_in_rule_gives_way_to_the_teams_finding():
    [finding] = findings("컨텐츠를 올린다.", terms={"컨텐츠": "자료"})
    assert (finding.rule, finding.replacement) == ("term", "자료를")
    [finding] = findings("컨텐츠를 올린다.", terms={"컨텐츠": "자료"}, levels={"term": "off"})
    assert finding.rule == "misspelling"


@pytest.mark.parametrize(
    ("own", "text"), [("메세지", "메세지와 오류메세지를 본다."), ("겷유", "겷유를 본다.")]
)
def test_no_built_in_rule_is_against_the_teams_own_term(own, text):
    assert findings(text) != []
    assert findings(text, terms={"알림": own}) == []


def test_another_fault_next_to_the_teams_own_term_is_still_found():
    assert fixed("깃허브을 열면 병합되어집니다.") == "깃허브를 열면 병합됩니다."


def test_a_text_without_korean_is_checked_for_latin_terms_only():
    assert fixed("The repo is on Github -- see there.") == "The repo is on GitHub -- see there."
    assert [f.line for f in found('# On Github\nhost = "Github"\n', "app.py")] == [1]


def test_allow_levels_and_opt_outs_apply():
    text = "깃헙 코파일럿을 쓴다."
    assert found(text, allow=["깃헙 코파일럿"]) == []
    assert [f.level for f in found(text, levels={"term": "advice"})] == ["advice"]
    assert found(f"<!-- korean-lint: ignore-next-line term -->\n{text}") == []


@pytest.mark.parametrize(
    ("text", "name"), [("# 깃헙을 연다", "a.md"), ('a = "깃헙을 연다"', "a.py")]
)
def test_a_fix_in_a_heading_or_a_string_is_unsafe(text, name):
    assert [finding.is_fix_unsafe for finding in found(text, name)] == [True]


def test_terms_do_not_make_machine_voice():
    text = "그러나, 깃헙을 연다. 따라서, 유저를 본다.\n\n" + "깃헙과 앱을 유저가 쓴다.\n\n" * 5
    assert {f.level for f in findings(text, terms=TERMS) if f.rule != "term"} == {"advice"}


def test_a_pack_without_the_rule_ignores_terms(tmp_path):
    toml = '[rules.r]\nsummary = "S"\nadvice = "A"\n[[rules.r.checks]]\nfind = "utilise"'
    rules = write_rules(tmp_path, toml).compiled
    assert [f.rule for f in lint("We utilise Github.", "a.md", rules, terms=TERMS)] == ["r"]
