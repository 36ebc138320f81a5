import os
import stat
import sys
import unicodedata

import pytest
from checking import HABIT, PASSIVE, PLAIN, ZURICH, shipped
from running import spawn_sprag
from systems import needs_fifos, needs_symlinks

from sprag.cli.output import progress
from sprag.config.choices import read_choices

FIXED = PASSIVE.replace("보여집니다", "보입니다")


@pytest.fixture
def lint(sprag):
    return lambda *arguments, **options: sprag("korean", "lint", *arguments, **options)


@pytest.fixture
def files(project):
    def make(*names, **texts):
        for name, text in {**dict.fromkeys(names, PASSIVE), **texts}.items():
            (project / name).parent.mkdir(parents=True, exist_ok=True)
            (project / name).write_text(text, "utf-8")

    return make


def flagged(ran):
    return [finding["path"] for finding in ran.json["findings"]]


def test_it_needs_no_set_up_and_leaves_no_state(lint, files, home):
    files("a.md")
    ran = lint("a.md", "--json")
    [finding] = ran.json["findings"]
    assert (ran.code, ran.json["version"]) == (1, 1)
    expected = {"path": "a.md", "line": 1, "column": 9, "rule": "double-passive", "level": "error"}
    assert expected.items() <= finding.items()
    assert [path.name for path in home.iterdir()] == ["project"]


def test_advice_fails_only_when_strict(lint):
    assert [lint("-", *flag, stdin=HABIT).code for flag in ([], ["--strict"])] == [0, 1]
    lint("strict", "on")
    assert [lint("-", *flag, stdin=HABIT).code for flag in ([], ["--no-strict"])] == [1, 0]


def test_standard_input_can_be_given_a_name(lint):
    ran = lint("-", "--stdin-filename", "a.py", "--json", stdin=f"x = 1  # {PASSIVE}")
    assert flagged(ran) == ["a.py"]


def test_bernese_has_the_same_command(sprag):
    assert sprag("bern", "lint", "-", stdin=ZURICH).code == 1
    assert sprag("bern", "lint", "-", stdin="Das geht heute nicht, wir haben zu tun.").code == 0


def test_a_named_file_is_always_read_unless_asked(lint, files):
    names = ["node_modules/a.md", "old/a.md", "a.yaml"]
    files(**dict.fromkeys(names, f"# {PASSIVE}"), **{".sprag.toml": 'ignore = ["old"]'})
    lint("scope", "prose")
    assert flagged(lint(*names, "--json")) == names
    assert flagged(lint(*names, "--json", "--skip-ignored")) == flagged(lint(".", "--json")) == []


def test_a_file_from_pre_commit_is_never_taken_for_a_setting(lint, files):
    files("off")
    assert flagged(lint("--skip-ignored", "--json", "off")) == ["off"]
    assert read_choices().pack("korean").lint == "block"


def test_a_file_named_like_an_option_is_checked_after_two_dashes(files):
    files("-notes.md", "--hook.md")
    ran = spawn_sprag("korean", "lint", "--skip-ignored", "--json", "--", "-notes.md", "--hook.md")
    assert flagged(ran) == ["-notes.md", "--hook.md"]


def test_fix_leaves_a_read_only_file_alone_even_as_root(lint, files, project):
    files("a.md")
    (project / "a.md").chmod(0o444)
    ran = lint("--fix", "a.md")
    assert (ran.code, "read-only" in ran.err) == (1, True)
    assert (project / "a.md").read_text("utf-8") == PASSIVE


def test_a_file_whose_findings_were_cut_off_is_named(lint, files, monkeypatch):
    monkeypatch.setattr("sprag.cli.commands.lint.selection.MOST_HITS", 2)
    files("few.md", **{"many.md": f"{PASSIVE}\n\n{PASSIVE}"})
    out = lint(".").out
    assert "many.md has too many findings" in out and "few.md has" not in out


@pytest.mark.parametrize(
    ("make", "problem"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.write_bytes(b"\x89PNG\0\0"), "not a text file"),
        (lambda path: path.write_bytes(b"a" * (10 * 1024 * 1024 + 1)), "10 MB"),
        pytest.param(lambda path: os.mkfifo(path), "not a regular file", marks=needs_fifos),
    ],
)
def test_a_file_that_cannot_be_checked_is_an_error(lint, files, project, make, problem):
    files("a.md")
    make(project / "bad.md")
    alone = lint("bad.md")
    assert alone.code == 1
    assert problem in alone.err
    assert "No findings" not in alone.out
    both = lint("bad.md", "a.md", "--json")
    assert flagged(both) == ["a.md"]
    assert [error["path"] for error in both.json["errors"]] == ["bad.md"]


@pytest.mark.parametrize(
    ("config", "problem"),
    [("ignor = []", "'ignor' is not a known key"), ('levels.seperator = "off"', "`separator`?")],
)
def test_a_faulty_project_file_is_an_error(lint, files, config, problem):
    files("a.md", **{".sprag.toml": config})
    ran = lint("a.md")
    assert (ran.code, ran.out) == (1, "")
    assert problem in ran.err


def test_the_project_file_may_name_another_packs_rule(lint, files):
    other = next(iter(shipped("bern").lint.docs))
    files("a.md", **{".sprag.toml": f'[levels]\n{other} = "off"\ndouble-passive = "advice"'})
    assert lint("a.md").code == 0


@needs_symlinks
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_fix_keeps_encoding_line_ends_mode_and_links(lint, project, encoding):
    real, link = project / "real.md", project / "link.md"
    real.write_bytes(f"{PLAIN}\r\n{PASSIVE[:-1]}\r\n".encode(encoding))
    real.chmod(0o750)
    link.symlink_to(real)
    ran = lint("--fix", "link.md")
    assert (ran.code, ran.out.splitlines()[0]) == (0, "Fixed 1 finding.")
    assert real.read_bytes() == f"{PLAIN}\r\n{FIXED[:-1]}\r\n".encode(encoding)
    assert link.is_symlink()
    assert stat.S_IMODE(real.stat().st_mode) == 0o750


def test_fix_leaves_what_takes_judgement(lint, files, project):
    text = "빌드가 멈췄다 — 디스크가 찼다.\n"
    files(**{"a.md": text})
    assert lint("--fix", "a.md").code == 1
    assert (project / "a.md").read_text("utf-8") == text


def test_a_dry_run_prints_the_diff(lint, files, project):
    files("a.md")
    assert f"@@ -1 +1 @@\n-{PASSIVE}+{FIXED}" in lint("--fix", "--dry-run", "a.md").out
    assert (project / "a.md").read_text("utf-8") == PASSIVE


def test_fix_filters_standard_input():
    ran = spawn_sprag("korean", "lint", "--fix", "-", stdin=unicodedata.normalize("NFD", PASSIVE))
    assert (ran.code, ran.out) == (0, unicodedata.normalize("NFD", FIXED))


def test_progress_shows_at_a_terminal_only(lint, files, monkeypatch):
    files("a.md", "b.md")
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setenv("TERM", "xterm")
    assert lint(".").err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "Checked 0 of 2 files" in lint(".").err


def test_settings_are_shown_and_changed(lint, sprag):
    assert lint("--json").json.items() >= {"lint": "block", "scope": "all", "strict": False}.items()
    assert '+lint = "off"' in lint("off", "--dry-run").out
    assert read_choices().pack("korean").lint == "block"
    for words in (["lint", "warn"], ["lint", "scope", "prose"], ["reply", "off"]):
        assert f"{words[-1]}: " in sprag("korean", *words).out
    choice = read_choices().pack("korean")
    assert (choice.lint, choice.scope, choice.reply) == ("warn", "prose", False)
    assert choice.state == "undecided"
    assert sprag("korean", "reply", "--json").json["reply"] is False


@pytest.mark.parametrize(
    "words",
    [
        "scope docs",
        "strict maybe",
        "off a.md",
        "--fix",
        "--fix - a.md",
        "--unsafe-fixes .",
        ". --json --format sarif",
    ],
)
def test_wrong_usage_exits_2(lint, words):
    assert lint(*words.split()).code == 2
