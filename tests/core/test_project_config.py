import json
from unicodedata import normalize

import pytest
from capped import capped_sprag, capped_tool
from checking import PASSIVE
from running import ROOT
from systems import make_fifo, make_link

from sprag.core.links import following_links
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
        (f'allow = ["{"a" * 5000}"]', "over 4,096 characters"),
        ("levels = 3", "`levels` must be a table"),
        ("[levels]\nseparator = []", '"error", "advice" (a suggestion) or "off"'),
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
    make_fifo(inner / ".sprag.toml")
    assert find_config(str(inner)) == str(project / ".sprag.toml")
    assert find_config(str(inner), str(inner.parent)) == ""
    (project / ".git").mkdir()
    assert find_config(str(inner), str(inner.parent)) == str(project / ".sprag.toml")
    (inner.parent / ".git").touch()
    assert find_config(str(inner)) == ""


@pytest.mark.parametrize(("listed", "named"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_letters_match_however_they_are_composed(sprag, project, listed, named):
    text = 'ignore = ["보관/", "?.txt"]\nallow = ["화면에 보여집니다"]'
    config = read(project, normalize(listed, text))
    paths = [str(project / normalize(named, name)) for name in ("보관/a.md", "글.txt", "보고/a.md")]
    assert repr([config.ignores(path) for path in paths]) == "[True, True, False]"
    (project / "a.md").write_text(normalize(named, PASSIVE), "utf-8")
    assert sprag("korean", "lint", "a.md", "--json").json["findings"] == []


@pytest.mark.parametrize("pattern", ["*a*a*a*a*a*[b]", "**/a*/**/a*/**/[b]", "*[\u4e00-\uffef]"])
def test_a_file_full_of_wild_patterns_is_matched(sprag, project, pattern):
    sprag("korean", "on")
    patterns = [f"{pattern}[{n}]" for n in range(2000)] + ["b*"]
    read(project, f"ignore = {json.dumps(patterns, ensure_ascii=False)}")
    folder = project / ("a/" * 90)
    for name, is_checked in (("a" * 200, True), ("b" * 200, False)):
        answer = capped_tool("Write", file_path=str(folder / name), content=PASSIVE)
        assert ("decision" in answer, "systemMessage" in answer) == (is_checked, False)


@pytest.mark.parametrize("target", ["secret", "/dev/zero"])
def test_a_link_to_the_outside_is_not_read(sprag, home, project, target):
    sprag("korean", "on")
    (home / "secret").write_text("hunter2 = 1")
    make_link(project / ".sprag.toml", home / target)
    (project / "a.md").write_text(PASSIVE, "utf-8")
    answer = capped_tool("Write", file_path=str(project / "a.md"), content=PASSIVE)
    assert answer["decision"] == "block"
    for said in (answer["systemMessage"], capped_sprag("korean", "lint", ".").err):
        assert str(project / ".sprag.toml") in said and str(home / target) in said
        assert "--follow-links" in said and "hunter2" not in said


def test_a_link_is_read_if_it_is_trusted_or_inside_or_the_users_own(home, project):
    for path in (home / "outside", project / "inside"):
        path.write_text('allow = ["a"]')
    (project / "docs").mkdir()
    make_link(project / "docs/.sprag.toml", project / "inside")
    make_link(project / ".sprag.toml", home / "outside")
    assert ProjectConfig(find_config("docs")).allow == ["a"]
    assert ProjectConfig(find_config(".")).allow == []
    with following_links():
        assert ProjectConfig(find_config(".")).allow == ["a"]
    make_link(home / ".sprag.toml", ROOT / "tests/data/frozen/v1/project.sprag.toml")
    assert ProjectConfig(find_config(str(home))).allow == ["a.*b"]


def test_a_file_in_a_linked_folder_outside_is_not_read(home, project):
    (home / "outside").mkdir()
    (home / "outside/.sprag.toml").write_text("hunter2 = 1")
    make_link(project / "docs", home / "outside")
    [said] = ProjectConfig(find_config("docs"), str(project)).problems
    assert str(home / "outside") in said and "hunter2" not in said
