"""What a run may write, read and print."""

import os
import subprocess
import sys

import pytest
from checking import PASSIVE
from systems import needs_file_name, needs_symlinks

FIXED = PASSIVE.replace("보여집니다", "보입니다")
PROGRAM = '# 화면에 보여지는 값\nprint(data["보여지는 값"])\n'
SECRET = f"password FAKE {PASSIVE}"


@pytest.fixture
def lint(sprag):
    return lambda *arguments, **options: sprag("korean", "lint", *arguments, **options)


@pytest.fixture
def program(project):
    (project / "app.py").write_text(PROGRAM, "utf-8")
    return project / "app.py"


@pytest.fixture
def outside(project, home):
    (home / "private").mkdir()
    (secret := home / "private/notes.md").write_text(SECRET, "utf-8")
    (project / "a.md").symlink_to(secret)
    (project / "docs").symlink_to(secret.parent)
    (project / "own.md").write_text(PASSIVE, "utf-8")
    return secret


def test_each_kind_of_fix_is_told_apart(lint, program):
    found = lint(".", "--json").json["findings"]
    kinds = [(finding["replacement"], finding["applicability"]) for finding in found]
    assert kinds == [("보이는", "safe"), ("보이는", "unsafe")]
    out = lint(".").out
    assert "1 can be fixed with --fix.\n1 more can be fixed with --fix --unsafe-fixes" in out


def test_a_plain_fix_leaves_the_string_and_reports_it(lint, program):
    ran = lint("--fix", ".")
    assert program.read_text("utf-8") == PROGRAM.replace("보여지는", "보이는", 1)
    assert ran.code == 1
    assert "app.py:2:" in ran.out and "Fixed 1 finding." in ran.out and "--unsafe-fixes" in ran.out


def test_unsafe_fixes_change_the_string_too(lint, program):
    assert "2 would be fixed" in lint("--fix", "--unsafe-fixes", "--dry-run", ".").out
    assert program.read_text("utf-8") == PROGRAM
    ran = lint("--fix", "--unsafe-fixes", ".", "--json")
    assert (ran.code, ran.json["fixed"]) == (0, 2)
    assert program.read_text("utf-8") == PROGRAM.replace("보여지는", "보이는")


@needs_symlinks
@pytest.mark.parametrize("flags", ["", "--fix", "--fix --dry-run", "--json", "--skip-ignored"])
@pytest.mark.parametrize("named", [".", "a.md", "docs", "docs/notes.md", "docs/../private"])
def test_a_link_out_of_the_project_is_refused(lint, outside, named, flags):
    ran = lint(*flags.split(), named, "own.md")
    assert ran.code == 1
    assert (
        f"{'a.md' if named == '.' else named} leads through a link to {outside.parent}" in ran.err
    )
    assert "FAKE" not in ran.out + ran.err
    assert outside.read_text("utf-8") == SECRET
    assert "own.md" in ran.out or "Fixed 1 finding." in ran.out


@needs_symlinks
@pytest.mark.parametrize("named", [".", "a.md", "docs"])
def test_a_link_is_followed_when_asked(lint, outside, named):
    assert lint("--fix", "--follow-links", named).code == 0
    assert outside.read_text("utf-8") == SECRET.replace(PASSIVE, FIXED)


@needs_symlinks
@pytest.mark.parametrize("named", [".", "clone", "clone/a.md"])
@pytest.mark.parametrize("link", ["a.md", ".sprag.toml"])
def test_a_link_out_of_a_clone_is_refused_from_the_folder_above(lint, project, named, link):
    (project / "clone/.git").mkdir(parents=True)
    (secret := project / "notes.bin").write_text(SECRET, "utf-8")
    (project / "clone" / link).symlink_to(secret)
    (project / "clone/a.md").touch()
    ran = lint("--fix", named)
    assert ran.code == 1 and f"leads through a link to {secret}" in ran.err
    assert secret.read_text("utf-8") == SECRET


@needs_symlinks
def test_a_file_elsewhere_can_be_named_by_its_own_path(lint, outside):
    assert lint("--fix", outside).code == 0
    assert FIXED in outside.read_text("utf-8")


@needs_symlinks
def test_an_ignored_link_does_not_fail_the_run(lint, outside, project):
    (project / ".sprag.toml").write_text('ignore = ["a.md"]')
    assert lint("--fix", ".").code == 0


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_under_standard_output_is_an_error():
    command = [sys.executable, "-m", "sprag", "korean", "lint", "--fix", "-"]
    with open("/dev/full", "wb") as full:
        ran = subprocess.run(command, input=PASSIVE.encode(), stdout=full, stderr=subprocess.PIPE)
    assert ran.returncode == 1
    assert ran.stderr.startswith(b"error: Cannot write the output: No space left")
    assert b"Exception" not in ran.stderr


def test_a_list_that_was_cut_short_says_so(lint, project, monkeypatch):
    (project / "few.md").write_text(PASSIVE, "utf-8")
    assert lint(".", "--json").json["truncated"] is False
    monkeypatch.setattr("sprag.prose.lint.search.MOST_HITS", 300)
    (project / "many.md").write_text(f"{PASSIVE}\n" * 301, "utf-8")
    report = lint(".", "--json").json
    assert (report["truncated"], report["truncated_files"]) == (True, ["many.md"])
    assert "many.md has too many findings" in lint(".").out
    assert "many.md has too many findings" in lint(".", "--format", "sarif").err


@needs_file_name("a\n::b")
@pytest.mark.parametrize("flags", ["", "--fix --dry-run", "--format github"])
@pytest.mark.parametrize(
    "files",
    [
        {"a.md": PASSIVE.encode("cp949"), "b.md": b"\0", "c.dat": b"\0"},
        {"a.md": b"", ".sprag.toml": b"ignor = 1"},
        {"a.md": b"", ".sprag.toml": b'levels.x = "off"'},
    ],
)
def test_a_line_break_in_a_name_is_shown_escaped(lint, project, files, flags):
    (folder := project / "d\n::warning::X\n").mkdir()
    for name, raw in files.items():
        (folder / name).write_bytes(raw)
    ran = lint(*flags.split(), ".")
    assert "d\\n::warning::X\\n" in ran.err
    assert "\n::warning::X" not in ran.out + ran.err
