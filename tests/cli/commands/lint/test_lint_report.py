"""The options that shorten a report, alone and together."""

import pytest
from old_repository import NINE_ERRORS, habits, write
from systems import needs_file_name


@pytest.fixture(autouse=True)
def files(project):
    write(project / "a.md", "결과가 보여집니다.\n\n# 보여지는 값\n")
    write(project / "b.md", habits(1))


def test_concise_has_a_line_for_each_finding(lint):
    ran = lint("--format", "concise", ".")
    lines = ran.out.splitlines()
    assert ran.code == 1
    assert lines[0] == 'a.md:1:5: error[double-passive] "보여집니다": Double passive'
    assert lines[2].startswith("b.md:1:") and lines[3].startswith("Found 2 errors and 1 suggestion")


@needs_file_name("a\n::b")
def test_a_name_cannot_add_a_concise_line(lint, project):
    write(project / "c\n::error::d.md", habits(1))
    assert "\nc\\n::error::d.md:1:" in lint("--format", "concise", ".").out


def test_the_audit_is_concise_too(sprag, project):
    write(project / "s.json", '{"a": 1, "a": 2}')
    lines = sprag("audit", "--format", "concise", "s.json").out.splitlines()
    found = len(sprag("audit", "--json", "s.json").json["findings"])
    assert any("s.json:1:" in line and "[duplicate-key]" in line for line in lines[:found])
    assert lines[found].startswith("Found ")


@pytest.mark.parametrize("format", ["text", "concise", "json", "sarif", "github"])
def test_errors_only_leaves_out_advice_in_every_format(lint, format):
    ran = lint("--errors-only", "--format", format, ".")
    assert ran.code == 1 and "a.md" in ran.out and "b.md" not in ran.out
    assert "1 suggestion" in ran.out + ran.err or ran.json["hidden"]["errors_only"] == 1


def test_errors_only_neither_fixes_advice_nor_hides_it_under_strict(lint, project):
    assert lint("--errors-only", "--strict", "b.md").code == 1
    assert lint("--errors-only", "--fix", "b.md").code == 0
    assert (project / "b.md").read_text("utf-8") == habits(1)


@pytest.mark.parametrize("format", ["text", "concise"])
def test_statistics_take_the_place_of_the_list(lint, format):
    ran = lint("--statistics", "--format", format, ".")
    assert ran.code == 1 and "a.md" not in ran.out
    assert ran.out.splitlines()[:3] == [
        "Rule            Findings  Errors  Suggestions  Fixable  Files",
        "double-passive         2       2            0        1      1",
        "adverb-comma           1       0            1        1      1",
    ]


def test_statistics_only_add_to_the_formats_for_programs(lint):
    report = lint("--statistics", "--errors-only", "--json", ".").json
    counts = {"count": 2, "errors": 2, "advice": 0, "fixable": 1, "files": 1}
    assert report.pop("statistics") == [{"rule": "double-passive", **counts}]
    assert report == lint("--errors-only", "--json", ".").json
    for format in ("sarif", "github"):
        ran = lint("--statistics", "--format", format, ".")
        assert ran.out == lint("--format", format, ".").out and "Fixable" in ran.err


def test_fixed_input_stays_alone_on_standard_output(lint):
    ran = lint("--fix", "--format", "concise", "-", stdin="# 보여지는 값\n\n값이 보여집니다.\n")
    assert ran.out == "# 보여지는 값\n\n값이 보입니다.\n"
    assert ran.err.startswith('-:1:3: error[double-passive] "보여지는"')


def test_a_long_report_ends_with_the_options_not_yet_used(lint, project):
    assert "--statistics" not in lint(".").out
    write(project / "c.md", NINE_ERRORS * 3)
    end = "".join(lint(".").out.splitlines()[-2:])
    options = ("--statistics", "--errors-only", "--format concise", "--since", "--write-baseline")
    assert [option for option in (*options, "--baseline") if option not in end] == []
    assert "--errors-only" not in lint("--errors-only", ".").out


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("--since HEAD", "name the files"),
        ("--errors-only off", "name the files"),
        ("--write-baseline old.json", "name the files"),
        ("--write-baseline --json .", "name of a file"),
        ("--write-baseline x -", "cannot read standard input"),
        ("--write-baseline x --since HEAD .", "leave out --since"),
        ("--write-baseline x --errors-only .", "leave out --errors-only"),
        ("--baseline x -", "--stdin-filename"),
        ("--commit-message --fix a.md", "leave out --fix"),
    ],
)
def test_wrong_usage_is_explained(lint, words, reason):
    ran = lint(*words.split())
    assert ran.code == 2 and reason in ran.err


def test_rule_shows_and_judges_only_the_named_rules(lint):
    ran = lint("--rule", "adverb-comma", ".")
    assert ran.code == 0 and "b.md" in ran.out and "a.md" not in ran.out
    assert "Not shown: 2 findings of other rules." in ran.out
    both = lint("--rule", "adverb-comma", "--rule", "double-passive", "--json", ".").json
    assert len(both["findings"]) == 3 and both["hidden"]["rule"] == 0


def test_rule_limits_what_is_fixed(lint, project):
    lint("--rule", "adverb-comma", "--fix", ".")
    assert (project / "b.md").read_text("utf-8") != habits(1)
    assert "보여집니다" in (project / "a.md").read_text("utf-8")


def test_rule_does_not_make_the_baseline_of_other_rules_look_unused(lint):
    lint("--write-baseline", "old.json", ".")
    report = lint("--rule", "adverb-comma", "--baseline", "old.json", "--json", ".").json
    assert report["baseline"]["unused"] == 0


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--rule partical .", "Did you mean 'particle'?"),
        ("--rule particle", "name the files to check"),
        ("--rule particle --write-baseline old.json .", "leave out --rule"),
        ("--write-baseline .", "--write-baseline FILE ."),
        ("--since .", "--since REF ."),
    ],
)
def test_a_wrong_use_says_what_to_type(lint, words, said):
    ran = lint(*words.split())
    assert ran.code == 2 and said in ran.err


def test_a_run_that_checked_nothing_says_so(lint, project):
    write(project / ".sprag.toml", 'ignore = ["*"]')
    ran = lint(".")
    assert ran.code == 0 and "there is no file to check" in ran.out
