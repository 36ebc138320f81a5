import re

import pytest
from auditing import handler, on, write

from sprag.audit.rule_docs import RULES, titles_in

KOREAN = titles_in("ko")


@pytest.fixture
def faulty(settings_path):
    write(settings_path, on("Stop", handler("echo", timeout=5000)))


def test_every_rule_has_a_korean_title_of_its_own():
    assert list(KOREAN) == list(RULES) and len(set(KOREAN.values())) == len(RULES)
    assert [title for title in KOREAN.values() if not re.search("[가-힣]$", title)] == []


def test_other_languages_have_none():
    assert titles_in("en") == titles_in("de") == {}


def test_the_titles_pass_the_strict_lint(sprag, project):
    (project / "titles.md").write_text("".join(f"{t}.\n\n" for t in KOREAN.values()), "utf-8")
    assert sprag("korean", "lint", "--strict", "--json", "titles.md").json["findings"] == []


@pytest.mark.parametrize("format", ["text", "concise"])
def test_a_korean_reader_gets_the_title_before_the_details(sprag, faulty, monkeypatch, format):
    assert KOREAN["timeout-ms"] not in sprag("audit", "--format", format).out
    monkeypatch.setenv("LANG", "ko_KR.UTF-8")
    assert f"{KOREAN['timeout-ms']}. `timeout` is in" in sprag("audit", "--format", format).out


@pytest.mark.parametrize("format", ["json", "sarif", "github"])
def test_output_for_programs_does_not_depend_on_the_locale(sprag, faulty, monkeypatch, format):
    english = sprag("audit", "--format", format).out
    monkeypatch.setenv("LANG", "ko_KR.UTF-8")
    assert "timeout-ms" in english and sprag("audit", "--format", format).out == english
