"""The manual tells the truth: its commands run, their output is real, and its links work."""

import doctest
import re

import pytest
from running import ROOT, path_with_sprag, spawn, spawn_sprag
from systems import needs_sh

from sprag.config.choices import parse_choices, unknown_keys

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def fenced(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def outside_fences(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def named(page):
    return page.relative_to(ROOT).as_posix()


@needs_sh
@pytest.mark.parametrize("page", [page for page in PAGES if fenced(page, "sh")], ids=named)
def test_the_commands_run(page):
    try:
        ran = spawn(["sh", "-exc", "".join(fenced(page, "sh"))], env={"PATH": path_with_sprag()})
    finally:
        spawn_sprag("daemon", "stop")
    assert ran.code == 0, ran.out + ran.err


@needs_sh
@pytest.mark.parametrize(
    ("name", "language"),
    [("README.md", "en"), ("README.ko.md", "ko"), ("docs/first-steps.md", "en")],
)
def test_the_first_pages_show_real_output(sprag, name, language):
    sprag("install", "--with", "korean")
    env = {"PATH": path_with_sprag(), "LANG": "C.UTF-8", "LANGUAGE": language}
    shown = re.split(r"^\$ ", "".join(fenced(ROOT / name, "console")), flags=re.M)[1:]
    assert shown
    for command, _, output in (step.partition("\n") for step in shown):
        printed = spawn(["sh", "-c", f"{command} 2>&1"], env=env).out
        loosely = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(output, printed, loosely), printed


@pytest.mark.parametrize("page", PAGES, ids=named)
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", outside_fences(page))
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", outside_fences(target).lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], name


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    names = map(named, ROOT.glob("docs/**/*.md"))
    assert [name for name in names if name not in readme] == []


def test_the_korean_readme_passes_the_strict_lint(sprag):
    ran = sprag("korean", "lint", "--strict", ROOT / "README.ko.md")
    assert ran.code == 0, ran.out


def test_the_example_choices_are_valid():
    (example,) = fenced(ROOT / "docs/reference/configuration.md", "toml")
    assert parse_choices(example).pack("korean").lint == "warn"
    assert unknown_keys(example) == []
