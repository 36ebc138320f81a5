import json
import unicodedata

import pytest

from sprag.cli.output.findings import Format, report, tally
from sprag.core.terminal_width import width
from sprag.errors import SpragError
from sprag.prose.finding import Finding


def finding(source="값이 보여집니다", match="보여집니다", **fields):
    start = source.index(match)
    usual = {"path": "a.md", "line": 1, "rule": "r", "level": "error", "message": "Wrong."}
    return Finding(column=start + 1, match=match, **usual | fields)


@pytest.fixture
def printed(capsys):
    def run(findings, format=Format.TEXT, **options):
        with pytest.raises(SystemExit):
            report(findings, format=format, **options)
        return capsys.readouterr().out

    return run


def test_text_has_place_line_carets_and_help(printed):
    assert printed([finding(remedy="Mend it.")], sources={"a.md": "값이 보여집니다\r\n"}) == (
        "a.md:1:4: error[r] Wrong.\n"
        "  |\n"
        "1 | 값이 보여집니다\n"
        "  |      ^^^^^^^^^^\n"
        "  help: Mend it.\n"
        "\n"
    )


@pytest.mark.parametrize(
    "before",
    [
        "",
        "\t값\t",
        "😀e\u0301 ",
        "\x1b[31m\u202e",
        unicodedata.normalize("NFD", "한글 "),
        "가a" * 5000,
    ],
    ids=lambda before: ascii(before[:3]),
)
@pytest.mark.parametrize("after", ["", " 나머지" * 5000], ids=["last", "first"])
def test_the_carets_stand_under_the_match(printed, before, after):
    source = f"{before}보여집니다{after}"
    line, carets = printed([finding(source)], sources={"a.md": source}).split("\n")[2:4]
    assert width(line[: line.index("보여집니다")]) == carets.index("^")
    assert carets.count("^") == 10
    assert width(line) <= 80
    assert line.isprintable()


def test_the_tally_counts_each_level():
    levels = ["error", "error", "warning", "advice"]
    found = [finding(level=level) for level in levels]
    assert tally(found, "2 files") == "Found 2 errors, 1 warning and 1 suggestion in 2 files."


def test_a_concise_line_does_not_quote_a_quoted_match_again(printed):
    found = [finding('"Write"', '"Write"')]
    assert printed(found, Format.CONCISE) == 'a.md:1:1: error[r] "Write": Wrong.\n'


def test_github_annotations_are_escaped(printed):
    odd = finding(path="a,b:c.md", level="advice", message="100%\n::error::x \x1b")
    assert printed([odd], Format.GITHUB, unread={"b.md": SpragError("Gone.")}) == (
        "::notice file=a%2Cb%3Ac.md,line=1,col=4,title=r::보여집니다: 100%25%0A::error::x \\x1b\n"
        "::error file=b.md::Gone.\n"
    )


def test_sarif_has_relative_encoded_locations(printed, project):
    found = [finding(path=str(project / "a b" / "글.md"), level="advice")]
    options = {"summaries": {"r": "A rule."}, "unread": {"b.md": SpragError("Gone.")}}
    log = json.loads(printed(found, Format.SARIF, **options))
    [run] = log["runs"]
    [result] = run["results"]
    assert (log["version"], result["level"], result["ruleId"]) == ("2.1.0", "note", "r")
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%20b/%EA%B8%80.md"},
        "region": {"startLine": 1, "startColumn": 4, "endLine": 1, "endColumn": 9},
    }
    [rule] = run["tool"]["driver"]["rules"]
    assert (rule["id"], rule["shortDescription"]) == ("r", {"text": "A rule."})
    assert run["invocations"][0]["executionSuccessful"] is False


def test_a_concise_line_shows_dots_for_inline_code(printed):
    text = "만료 시 \ufffc 거부"
    assert '"만료 시 ... 거부"' in printed([finding(text, text)], Format.CONCISE)
