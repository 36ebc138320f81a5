import os

import pytest
from running import ROOT

from sprag.core.project_config import ProjectConfig, find_config

FROZEN = (ROOT / "tests/data/frozen/v1/project.sprag.toml").read_text("utf-8")


def read(project, text, encoding="utf-8", newline="\n"):
    (project / ".sprag.toml").write_text(text, encoding, newline=newline)
    return ProjectConfig(find_config(str(project)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_first_format_opens_however_it_was_saved(project, encoding, newline):
    config = read(project, FROZEN, encoding, newline)
    assert config.problems == []
    assert config.allow == ["a.*b"]
    assert config.levels == {"middle-dot": "off", "separator": "advice", "adverb-comma": "error"}
    paths = ["docs/legacy/x/a.md", "x/a.srt", "x/keep.srt", "x/docs/legacy/a.md", "a.md"]
    assert [config.ignores(str(project / p)) for p in paths] == [True, True, False, False, False]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("levels = [", "not valid TOML"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("\0\0\1", "not a text file"),
        ("#" * 70_000, "64 KB"),
        ('version = 2\nallow = ["a"]', "upgrade sprag"),
        ('version = "1"', "`version` must be 1"),
        ('rulebook = "/etc/passwd"', "'rulebook' is not a known key"),
        ('allow = "a"', "`allow` must be a list"),
        ('allow = [""]', "none of them empty"),
        ("levels = 3", "`levels` must be a table"),
        ("[levels]\nseparator = []", "one of error, advice, off"),
        ('ignore = ["*a*a*a*a*a*a*b"]', "over 6 wildcards"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named_and_takes_no_effect(project, text, problem):
    config = read(project, text)
    [said] = config.problems
    assert problem in said
    assert (config.allow, config.ignore, config.levels) == ([], [], {})


def test_a_malformed_pattern_matches_nothing(project):
    config = read(project, "ignore = ['a\\', '!', '[z-a]', 'b[0-9].md']")
    assert [config.ignores(str(project / name)) for name in ("a", "b1.md")] == [False, True]


def test_the_search_ends_at_the_repository_or_else_the_project(project):
    inner = project / "app" / "docs"
    inner.mkdir(parents=True)
    (project / ".sprag.toml").touch()
    os.mkfifo(inner / ".sprag.toml")
    assert find_config(str(inner)) == str(project / ".sprag.toml")
    assert find_config(str(inner), str(inner.parent)) == ""
    (project / ".git").mkdir()
    assert find_config(str(inner), str(inner.parent)) == str(project / ".sprag.toml")
    (inner.parent / ".git").touch()
    assert find_config(str(inner)) == ""
