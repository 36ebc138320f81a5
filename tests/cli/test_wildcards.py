"""Windows' shells hand a pattern to the program as it was typed."""

import os

import pytest

from sprag.cli import wildcards
from sprag.core import text_files

BAD = "결과가 보여집니다.\n"
NAMES = ["a.md", "b.md", "c.txt", "[a].md", "docs/d.md", "docs/[id]/글.md", "docs/i/e.md", "off"]


@pytest.fixture(autouse=True)
def _windows(project, monkeypatch):
    monkeypatch.setattr(wildcards, "SHELL_EXPANDS", False)
    monkeypatch.setattr(text_files, "IS_WINDOWS", True)
    for name in NAMES:
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(BAD, "utf-8")


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("*.md", ["[a].md", "a.md", "b.md"]),
        ("?.md", ["a.md", "b.md"]),
        ("docs/**/*.md", ["docs/[id]/글.md", "docs/d.md", "docs/i/e.md"]),
        ("[a].md", ["[a].md"]),
        ("docs/[id]/*", ["docs/[id]/글.md"]),
        ("*.rst", ["*.rst"]),
        ("~$notes.md", ["~$notes.md"]),
        ("-", ["-"]),
    ],
)
def test_a_pattern_gives_its_files(pattern, names):
    assert wildcards.expanded([os.path.normpath(pattern)]) == list(map(os.path.normpath, names))


def test_a_tilde_is_the_home_folder(project):
    assert wildcards.expanded([os.path.join("~", "project", "*.txt")]) == [str(project / "c.txt")]


def test_other_systems_leave_it_to_the_shell(monkeypatch):
    monkeypatch.setattr(wildcards, "SHELL_EXPANDS", True)
    assert wildcards.expanded(["*.md", "~"]) == ["*.md", "~"]


def test_lint_checks_the_matches_and_names_a_pattern_without_any(sprag):
    ran = sprag("korean", "lint", "--format", "concise", "?.md", "*.rst")
    assert (ran.code, "a.md:1:" in ran.out, "b.md:1:" in ran.out) == (1, True, True)
    assert "No file matches *.rst." in ran.err


def test_a_match_is_never_a_setting_or_standard_input(sprag, project):
    (project / "-").touch()
    assert wildcards.expanded(["?"]) == [os.path.join(".", "-")]
    assert "off:1:" in sprag("korean", "lint", "--format", "concise", "of*").out


def test_audit_takes_patterns_too(sprag, project):
    for name in ("one.json", "two.json"):
        (project / name).write_text('{"a": 1,}')
    ran = sprag("audit", "*.json", "--format", "concise")
    assert (ran.code, "one.json:1:" in ran.out, "two.json:1:" in ran.out) == (1, True, True)
    assert "*.jsonc does not exist" in sprag("audit", "*.jsonc").err


def test_other_arguments_stay_as_typed(sprag):
    ran = sprag("korean", "lint", "--format", "concise", "--stdin-filename", "*.md", "-", stdin=BAD)
    assert ran.out.startswith("*.md:1:")
