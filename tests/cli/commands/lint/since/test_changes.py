"""`--since REF` on real repositories."""

import os
import shutil
import subprocess
import unicodedata

import pytest
from checking import BERNESE, ZURICH
from old_repository import (
    CLEAN,
    NEW_ERROR,
    NINE_ERRORS,
    append,
    commit,
    habits,
    places,
    write,
)
from repositories import add_worktree, git
from systems import needs_file_name, needs_git, needs_symlinks

from sprag.cli.commands.lint import lint_files
from sprag.cli.commands.lint.since import git_history


@pytest.fixture
def since(lint):
    return lambda ref="HEAD", path=".": places(lint("--json", "--since", ref, path))


def test_a_clean_line_among_old_errors_passes(lint, old):
    append(old, CLEAN)
    ran = lint("--since", "HEAD", ".")
    assert ran.code == 0
    assert ran.out == (
        "No findings in 1 file changed since HEAD.\nNot shown: 9 findings on unchanged lines.\n"
    )


def test_committed_staged_unstaged_and_untracked_lines_count(since, old, project):
    git(project, "switch", "-c", "work")
    append(old, f"하나 {NEW_ERROR}\n")
    commit(project)
    append(old, f"둘 {NEW_ERROR}\n")
    git(project, "add", ".")
    append(old, f"셋 {NEW_ERROR}")
    write(project / "new.md", NINE_ERRORS)
    whole = [("new.md", line) for line in range(1, 18, 2)]
    assert since("main") == [*whole, ("old.md", 19), ("old.md", 21), ("old.md", 23)]
    assert since("HEAD", "old.md") == [("old.md", 21), ("old.md", 23)]


def test_an_edited_line_counts_and_a_moved_one_does_not(since, old):
    first, *rest = NINE_ERRORS.replace("그림이", "사진이").split("\n\n")
    write(old, "\n\n".join(rest) + f"  {first}\n")
    assert since() == [("old.md", 3)]


@pytest.mark.parametrize("line", [1, 5, 13, 19])
def test_of_two_equal_lines_the_added_one_is_reported(since, old, line):
    lines = NINE_ERRORS.split("\n")
    lines[line - 1 : line - 1] = [lines[8], ""]
    write(old, "\n".join(lines))
    assert since() == [("old.md", line)]


def test_a_table_that_a_formatter_pads_anew_is_not_new(since, old, project):
    write(old, "| 가 | 나 |\n|--|--|\n| 결과가 보여집니다. | 값 |\n")
    commit(project)
    write(
        old, "| 가 | 나 |\n|---|---|\n| 결과가 보여집니다.   |\t값 |\n| 값도 보여집니다. | 값 |\n"
    )
    assert since() == [("old.md", 4)]


@pytest.mark.parametrize(
    ("usual", "fault"), [("", "API{} 를 엽니다."), ("{}번 파일을 엽니다.", "{}번 창을 닫았어요.")]
)
def test_old_findings_use_up_no_limit(lint, old, project, usual, fault):
    def paragraphs(pattern, numbers):
        return "".join(f"# 제목\n{pattern.format(number)}\n" for number in numbers)

    write(old, paragraphs(usual, range(20)) + paragraphs(fault, range(4)))
    write(project / ".sprag.toml", 'levels = {repeated-predicate = "off"}')
    commit(project)
    append(old, paragraphs(fault, range(4, 9)))
    assert places(lint("--json", ".")) == [("old.md", line) for line in (42, 44, 46)]
    ran = lint("--since", "HEAD", "--json", ".")
    assert places(ran) == [("old.md", line) for line in (50, 52, 54)]
    assert ran.json["hidden"]["since"] == 3


def test_the_whole_file_gives_the_context(since, old, project):
    write(old, f"{CLEAN}\n```\ncode\n```\n")
    commit(project)
    write(old, f"{CLEAN}\n```\n{NEW_ERROR}```\n{NEW_ERROR}")
    assert since() == [("old.md", 6)]


def test_a_finding_counts_if_its_second_line_has_changed(lint, since, old, project):
    write(old, "오늘 파일을 파일을\n지웠습니다.\n")
    commit(project)
    write(old, "오늘 파일을 파일을\n파일을 파일을 지웠습니다.\n")
    assert since() == [("old.md", 1)]


def test_old_habits_make_no_error_of_a_few_new_ones(lint, old, project):
    write(old, habits(5))
    commit(project)
    assert lint(".").code == 1
    for added, levels in ((CLEAN, []), (habits(1, 5), ["advice"]), (habits(3, 6), ["error"] * 4)):
        append(old, added)
        found = lint("--since", "HEAD", "--json", ".").json["findings"]
        assert [finding["level"] for finding in found] == levels


@pytest.mark.parametrize("is_staged", [True, False])
def test_a_moved_file_is_not_new_but_a_copy_is(since, old, project, is_staged):
    old.unlink()
    write(project / "a/moved.md", NINE_ERRORS + NEW_ERROR)
    write(project / "b/copy.md", NINE_ERRORS)
    if is_staged:
        git(project, "add", "-A")
    found = since()
    assert (found[0], len(found)) == (("a/moved.md", 19), 10)


def test_a_new_file_that_shares_a_line_with_a_deleted_one_is_new(since, old, project):
    old.unlink()
    write(project / "new.md", "결과가 보여집니다.\n\n" + f"{CLEAN}\n" * 2)
    assert since() == [("new.md", 1)]


@pytest.fixture
def forked(old, project):
    """On the branch `work`. Meanwhile, main has mended the old errors and gained another."""
    git(project, "branch", "work")
    write(old, CLEAN)
    write(project / "theirs.md", NEW_ERROR)
    commit(project)
    git(project, "switch", "work")
    write(project / "own.md", NEW_ERROR)
    commit(project)


def test_later_changes_on_the_other_branch_are_not_ours(since, forked):
    assert since("main") == [("own.md", 1)]


def test_the_lines_that_a_merge_brings_are_not_ours(since, forked, project):
    git(project, "merge", "--no-commit", "main")
    append(project / "theirs.md", f"\n또 {NEW_ERROR}")
    assert since("HEAD") == [("theirs.md", 3)]
    assert since("main") == [("own.md", 1), ("theirs.md", 3)]


def test_before_the_first_commit_everything_is_new(lint, since, project):
    git(project, "init")
    write(project / "a.md", NEW_ERROR)
    git(project, "add", ".")
    assert since() == [("a.md", 1)]
    assert "cannot find `mian`" in lint("--since", "mian", ".").err


@pytest.mark.parametrize("ref", ["mian", "main..HEAD", "^main", "HEAD:old.md", "0" * 40])
def test_an_unknown_ref_stops_the_run(lint, old, ref):
    ran = lint("--since", ref, "--fix", ".")
    assert (ran.code, ran.out) == (1, "")
    assert f"cannot find `{ref}`" in ran.err and "git fetch" in ran.err


@pytest.mark.parametrize("ref", ["--output=x", "-p", ""])
def test_a_ref_is_never_an_option(lint, old, project, ref):
    ran = lint(f"--since={ref}", ".")
    assert ran.code == 2 and "a branch, a tag or a commit" in ran.err


@pytest.mark.parametrize(
    ("ref", "cause"), [("HEAD~1", "cannot find"), ("origin/main", "in common")]
)
def test_a_shallow_clone_is_told_to_deepen(lint, forked, project, home, monkeypatch, ref, cause):
    git(home, "clone", "--depth=1", "--no-single-branch", project.as_uri(), "shallow")
    monkeypatch.chdir(home / "shallow")
    ran = lint("--since", ref, ".")
    assert ran.code == 1 and cause in ran.err and "git fetch --unshallow" in ran.err


def test_a_partial_clone_fetches_nothing(lint, forked, project, home, monkeypatch):
    git(project, "config", "uploadpack.allowFilter", "true")
    git(home, "clone", "--filter=blob:none", "--branch=main", project.as_uri(), "partial")
    monkeypatch.chdir(home / "partial")
    append(home / "partial/old.md", NEW_ERROR)
    ran = lint("--since", "HEAD~1", ".")
    assert ran.code == 1 and "does not have the earlier text of old.md" in ran.err
    git(home / "partial", "diff", "HEAD~1")
    assert places(lint("--since", "HEAD~1", "--json", "old.md")) == [("old.md", 2)]


@needs_git
def test_without_a_repository_or_git_the_cause_is_named(lint, project, monkeypatch):
    ran = lint("--since", "HEAD", ".")
    assert ran.code == 1 and "needs a git repository" in ran.err and "--baseline" in ran.err
    (project / ".git").mkdir()
    assert "git cannot read the history" in lint("--since", "HEAD", ".").err
    monkeypatch.setenv("PATH", "")
    assert "Install git." in lint("--since", "HEAD", ".").err


def test_the_current_folder_may_be_anywhere(since, old, project, home, monkeypatch):
    append(old, NEW_ERROR)
    inner = write(project / "docs/a.md", NINE_ERRORS)
    git(project, "add", "docs")
    git(project, "commit", "-m", "a")
    append(inner, NEW_ERROR)
    monkeypatch.chdir(inner.parent)
    assert since() == [("a.md", 19)]
    assert since(path="../old.md") == [("../old.md", 19)]
    monkeypatch.chdir(home)
    assert since(path="project/docs") == [("project/docs/a.md", 19)]


@pytest.mark.parametrize("place", ["../tree", "trees/one"])
def test_a_worktree_has_its_own_changes(since, old, project, place):
    append(add_worktree(project, project / place) / "old.md", NEW_ERROR)
    assert since("main", place) == [(f"{place}/old.md", 19)]


def test_a_submodule_starts_from_its_recorded_commit(since, old, project, home):
    shutil.copytree(project, home / "library")
    git(project, "-c", "protocol.file.allow=always", "submodule", "add", home / "library", "lib")
    start = commit(project)
    assert since(start) == []
    append(project / "lib/old.md", NEW_ERROR)
    commit(project / "lib")
    assert since(start) == since(path="lib/old.md") == [("lib/old.md", 19)]


@pytest.mark.parametrize(
    "name",
    [
        "한글 문서.md",
        unicodedata.normalize("NFD", "한글.md"),
        *(
            pytest.param(name, marks=needs_file_name(name))
            for name in ('a"b\tc\n.md', ":(top)*.md")
        ),
    ],
)
def test_any_name_will_do(since, old, project, name):
    old.rename(project / name)
    commit(project)
    append(project / name, NEW_ERROR)
    assert since() == [(name, 19)]


@pytest.mark.parametrize("before", ["utf-8", "utf-16", "cp949"])
@pytest.mark.parametrize("now", ["utf-8-sig", "utf-16", "cp949"])
def test_encodings_and_line_ends_are_no_change(since, old, project, before, now):
    write(old, NINE_ERRORS, before)
    commit(project)
    write(old, (NINE_ERRORS + NEW_ERROR).replace("\n", "\r\n"), now)
    assert since() == [("old.md", 19)]


def test_settings_and_attributes_change_nothing_and_run_nothing(since, old, project, home):
    write(project / ".gitattributes", "*.md filter=x diff=x\nold.md -diff\n")
    same = write(project / "same.md", NINE_ERRORS)
    commit(project)
    programs = "diff.external diff.x.command diff.x.textconv core.fsmonitor core.pager"
    programs += " filter.x.clean filter.x.smudge filter.x.process"
    settings = dict.fromkeys(programs.split(), f"touch {home}/ran; cat")
    settings |= dict.fromkeys(["filter.x.required", "core.autocrlf", "diff.relative"], "true")
    settings |= {"diff.renames": "copies", "diff.noprefix": "true", "color.ui": "always"}
    for key, value in settings.items():
        git(project, "config", key, value)
    append(old, NEW_ERROR)
    os.utime(same, (0, 0))  # Now git has to look into it.
    index = (project / ".git/index").read_bytes()
    assert since() == [("old.md", 19)]
    assert not (home / "ran").exists() and (project / ".git/index").read_bytes() == index


def test_a_filter_that_cannot_be_switched_off_is_refused(lint, old, project):
    git(project, "config", "filter.a=b.clean", "cat")
    assert "cannot switch off `filter.a=b`" in lint("--since", "HEAD", ".").err


@needs_symlinks
def test_unchanged_files_are_not_read(lint, old, project, home, monkeypatch):
    (project / "broken.md").write_bytes(b"\0\xff")
    (project / "link.md").symlink_to(write(home / "private.md", NEW_ERROR))
    commit(project)
    os.utime(project / "broken.md", (0, 0))
    monkeypatch.setattr(lint_files, "read_bytes", pytest.fail)
    ran = lint("--since", "HEAD", ".", "old.md")
    assert (ran.code, ran.out) == (0, "No findings: no file to check has changed since HEAD.\n")


@needs_symlinks
def test_a_new_link_out_of_the_project_is_still_refused(lint, old, project, home):
    (project / "link.md").symlink_to(write(home / "private.md", NEW_ERROR))
    ran = lint("--since", "HEAD", ".")
    assert ran.code == 1 and "leads through a link" in ran.err and "알림" not in ran.out


def test_an_earlier_text_over_the_limit_counts_as_empty(since, old, project, monkeypatch):
    other = write(project / "other.md", NEW_ERROR)
    commit(project)
    append(old, CLEAN)
    append(other, f"\n또 {NEW_ERROR}")
    monkeypatch.setattr(git_history, "MAX_BYTES", 50)
    assert since()[8:] == [("old.md", 17), ("other.md", 3)]


def test_a_git_that_hangs_is_reported(lint, old, monkeypatch):
    def hang(*_):
        raise subprocess.TimeoutExpired("git", 60)

    monkeypatch.setattr(git_history.Git, "run", hang)
    assert "git gave no answer" in lint("--since", "HEAD", ".").err


def test_standard_input_stands_for_a_named_file(lint, old):
    options = ("--since", "HEAD", "--json", "-")
    ran = lint(*options, "--stdin-filename", "old.md", stdin=NINE_ERRORS + NEW_ERROR)
    assert places(ran) == [("old.md", 19)]
    ran = lint(*options, stdin=NEW_ERROR)
    assert ran.code == 2 and "--stdin-filename" in ran.err


def test_only_new_lines_are_fixed(lint, old):
    append(old, NEW_ERROR)
    assert lint("--since", "HEAD", "--fix", "--dry-run", ".").out.count("@@ -") == 1
    ran = lint("--since", "HEAD", "--fix", "--json", ".")
    assert (ran.code, ran.json["fixed"]) == (0, 1)
    assert old.read_text("utf-8") == NINE_ERRORS + "새 알림도 보입니다.\n"


def test_it_works_for_bernese(sprag, old, project):
    write(old, f"{BERNESE}\n{ZURICH}\n")
    commit(project)
    append(old, f"Aber {ZURICH}")
    assert set(places(sprag("bern", "lint", "--since", "HEAD", "--json", "."))) == {("old.md", 5)}
