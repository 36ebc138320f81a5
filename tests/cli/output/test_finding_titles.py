"""What a reader of Korean sees of a finding, and what stays the same for programs."""

import re

import pytest
from editing import BAD, actions, hover, started
from linting import findings, shipped
from packs import write_pack

from sprag.cli.output.finding_titles import lint_title
from sprag.core.terminal_width import width

DENSE = "하지만, 같다. 따라서, 간다. 그러나, 늦다. 그래서, 멈춘다. 또한, 쉰다."
TEXT = f"서버을 켠다.\n\n{DENSE}\n\n캐시 — 최근 결과를 보관한다\n"
OWN_RULE = """
[rules.mine]
summary = "Mine"
advice = "Mend it."
translations.ko.summary = "내 규칙"
[[rules.mine.checks]]
find = ["foo"]
[[rules.mine.checks]]
find = ["bar"]
message = "Not translated"
"""


@pytest.fixture(autouse=True)
def korean_locale(monkeypatch, project):
    monkeypatch.setenv("LANG", "ko_KR.UTF-8")
    (project / "a.md").write_text(TEXT, "utf-8")


def titles(text, **options):
    return list(map(lint_title(shipped("korean")), findings(text, **options)))


def test_a_check_with_a_message_of_its_own_has_its_own_title():
    assert titles("서버을 켠다.\n\n캐시 — 최근 결과를 보관한다") == [
        "앞말의 받침에 맞지 않는 조사",
        "이름 뒤에 쓴 줄표",
    ]


def test_a_title_names_the_term_or_the_level_of_the_project():
    assert titles("유저가 왔다.", terms={"유저": "사용자"}, register="haeyo") == [
        "프로젝트에서 정한 용어(사용자)와 다른 말",
        "프로젝트에서 정한 말투(해요체)와 다른 문장",
    ]


def test_a_title_says_why_a_style_issue_is_an_error():
    assert titles(DENSE)[0] == "접속 부사 뒤의 쉼표. 5번이나 나와서 기계가 쓴 글처럼 읽힙니다"
    assert "5번 나오는 데다 다른 문체 문제(stock-phrase: 1)" in titles(f"{DENSE} 다양한 일이다.")[0]


@pytest.mark.parametrize("options", ["", "--format concise", "--statistics"])
def test_no_english_sentence_is_left_in_the_report(sprag, options):
    out = sprag("korean", "lint", "a.md", *options.split()).out
    assert "앞말의 받침에 맞지 않는 조사" in out and "오류 6개와 제안 1개를 찾았습니다" in out
    assert "--fix 옵션을 붙이면" in out and not re.search("[a-z] [a-z]", out)


def test_the_columns_of_the_statistics_line_up(sprag, project):
    (project / "b.md").write_text(f"{BAD}\n\n" * 1200, "utf-8")
    head, *rows = sprag("korean", "lint", ".", "--statistics").out.split("\n\n")[0].splitlines()
    ends = {tuple(width(row[: n.end()]) for n in re.finditer(r"\d[\d,]*", row)) for row in rows}
    names = ("전체", "오류", "제안", "자동 수정", "파일")
    assert "1," in rows[0]
    assert ends == {tuple(width(head[: head.index(name)] + name) for name in names)}


@pytest.mark.parametrize(
    "words",
    [
        "korean lint a.md --json --statistics",
        "korean lint a.md --format sarif",
        "korean lint a.md --format github",
        "explain --json",
        "explain particle --json",
    ],
)
def test_output_for_programs_is_the_same_in_every_locale(sprag, monkeypatch, words):
    korean = sprag(*words.split()).out
    monkeypatch.setenv("LANG", "en_US.UTF-8")
    assert "particle" in korean and korean == sprag(*words.split()).out


def test_a_baseline_is_the_same_in_every_locale(sprag, monkeypatch, project):
    sprag("korean", "lint", "a.md", "--write-baseline", "ko.json")
    monkeypatch.setenv("LANG", "en_US.UTF-8")
    sprag("korean", "lint", "a.md", "--write-baseline", "en.json")
    assert (project / "ko.json").read_bytes() == (project / "en.json").read_bytes()


def test_explain_is_korean(sprag):
    assert re.search("double-passive +이중 피동", sprag("explain").out)
    out = sprag("explain", "double-passive").out
    assert "이미 피동인 말에" in out and "오류입니다" in out and "passive " not in out[15:]


def test_a_text_without_a_translation_stays_as_the_pack_wrote_it(sprag, project):
    (write_pack("plain") / "lint.toml").write_text(OWN_RULE, "utf-8")
    (project / "a.md").write_text("foo and bar", "utf-8")
    out = sprag("plain", "lint", "a.md").out
    assert "[mine] 내 규칙\n" in out and "[mine] Not translated\n" in out


def test_the_editor_is_korean(project):
    uri = (project / "doc.md").as_uri()
    with started(project) as editor:
        (found,) = editor.open(uri, BAD)
        assert found["message"].startswith("이중 피동\n")
        assert actions(editor, uri)[0]["title"] == '"보여집니다" 대신 "보입니다" 쓰기'
        assert "이미 피동인 말에" in hover(editor, uri, 0, 9)["contents"]["value"]
        (found,) = editor.open((project / ".claude/settings.json").as_uri(), "{")
        assert re.match(r"Claude Code가 .*\. [A-Z]", found["message"])
