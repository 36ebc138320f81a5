import os
import posixpath
import random
import shutil
import stat
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from capped import capped_sprag
from checking import PASSIVE
from systems import WINDOWS, needs_fifos, needs_modes, needs_sh, needs_symlinks, unix_only

from sprag.cli.commands.lint.folders import git_listing
from sprag.cli.commands.lint.folders.folder_files import walk
from sprag.core.links import following_links


@pytest.fixture(autouse=True)
def no_inherited_git_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")


@pytest.fixture
def repository():
    git("init")


@pytest.fixture(params=["repository", "plain folder"])
def anywhere(request):
    if request.param == "repository":
        git("init")


def git(*arguments, check=True):
    if not shutil.which("git"):
        pytest.skip("needs git")
    who = ["-c", "user.name=A", "-c", "user.email=a@example.invalid"]
    return subprocess.run(["git", *who, *arguments], capture_output=True, check=check).stdout


def commit(folder="."):
    git("-C", folder, "add", "--force", ".")
    git("-C", folder, "commit", "-m", "Add files")


def files(*names, **texts):
    for name, text in {**dict.fromkeys(names, PASSIVE), **texts}.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")


def ignore(text, folder="."):
    files(**{f"{folder}/.gitignore": text})


def outcome(root="."):
    errors = []
    found = walk(root, lambda folder, error: errors.append(error.cause))
    return [p.replace(os.sep, "/") for p in found if not Path(p).name.startswith(".git")], errors


def walked(root="."):
    found, errors = outcome(root)
    assert errors == []
    return found


@needs_fifos
@needs_symlinks
def test_a_walk_skips_what_is_not_the_projects_text(anywhere, sprag, project):
    files("a.md", "dist/a.md", "node_modules/x/a.md", ".git/a.md", "uv.lock")
    (project / "blob").write_bytes(b"\0\1\2" * 4_000_000)
    (project / "dist" / "loop").symlink_to(project)
    (project / "self").symlink_to("self")
    os.mkfifo(project / "pipe.md")
    ran = sprag("korean", "lint", ".", "a.md", "--json")
    flagged = [finding["path"] for finding in ran.json["findings"]]
    assert (flagged, ran.json["errors"]) == (["a.md", "dist/a.md"], [])


def test_a_walk_honours_nested_and_parent_gitignore_files(anywhere):
    files("docs/a.md", "docs/a.log", "docs/keep.log", "docs/out/a.md", "docs/out/b.log", "x/a.md")
    files("docs/gen/a.md", "docs/gen/keep.md")
    files(**{".gitignore": "*.log\nout/\n\\\n", ".git/info/exclude": "/x\n"})
    ignore("\ufeff!keep.log\r\ngen/**\r\n!gen/keep.md\r\n", "docs")
    assert walked() == walked("docs/") == ["docs/a.md", "docs/keep.log", "docs/gen/keep.md"]
    assert walked("docs/out") == ["docs/out/a.md"]


@pytest.mark.parametrize("freed", ["!docs", "!*/", "!/docs/", "!**/docs"])
def test_freeing_a_folder_does_not_free_its_ignored_files(repository, freed):
    files("x/docs/a.md", "x/docs/a.log", **{".gitignore": "*.log", "x/.gitignore": freed})
    assert walked() == ["x/docs/a.md"]


def test_a_list_of_what_to_keep_reaches_into_folders(anywhere):
    files("a.txt", "docs/a.md", **{".gitignore": "*\n!*/\n!*.md\n"})
    assert walked() == ["docs/a.md"]


def test_tracked_files_count_and_all_of_gits_rules_apply(repository, home):
    files("kept.log", "out/kept.md", "vendor/a.md")
    commit()
    files("a.md", "a1.md", "new.log", "out/new.md", "mine.md")
    ignore("*.log\nout/\n*[[:digit:]].md")
    files(**{f"{home}/.config/git/ignore": "mine.md"})
    assert walked() == ["a.md", "kept.log", "out/kept.md"]
    assert walked("out") == ["out/kept.md", "out/new.md"]


@pytest.mark.parametrize("pattern", ["out", "out/", "/out/*", "out/**", "**/out/**", "*"])
@pytest.mark.parametrize(
    "root", ["out/sub", "out/[a]/deeper" if WINDOWS else "out/[a] *\\ /deeper"]
)
def test_a_named_folder_is_read_though_ignored(anywhere, pattern, root):
    files(f"{root}/a.md", f"{root}/a.log", f"{root}/b/a.md")
    ignore(f"{pattern}\n*.log")
    assert walked(root) == [f"{root}/a.md", f"{root}/b/a.md"]


def test_a_named_folder_of_ignored_files_is_empty(repository):
    files("docs/a1.md", **{".gitignore": "*[0-9].md"})
    assert walked("docs") == []


@needs_symlinks
@pytest.mark.parametrize("root", ["d", "d/", "./d", "d/../d", "link", "{project}/d", "vendor"])
def test_paths_keep_the_spelling_of_the_root_and_files_come_first(anywhere, project, root):
    names = ["B.md", "a.md", "z.md", "a/z.md", "a/b/a.md", "a-b/a.md"]
    files(*(f"{folder}/{name}" for name in names for folder in ("d", "vendor")))
    Path("link").symlink_to("d")
    root = root.format(project=project.as_posix())
    assert walked(root) == [posixpath.join(root.removeprefix("./"), name) for name in names]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_odd_names_survive(anywhere):
    names = ['"q".md', "-a.md", ":(top)a.md", "a\n.md", "a\r.md", "\u1112\u1161.md", "\udcff/한.md"]
    files(*names)
    assert walked() == names
    assert walked("\udcff") == names[-1:]


def test_each_inner_repository_has_its_own_rules(anywhere):
    for name in ("one", "two", "out/three"):
        git("init", name)
        files(f"{name}/kept.log")
        commit(name)
        files(f"{name}/a.md", f"{name}/a.log", **{f"{name}/.gitignore": "*.log"})
    ignore("out/")
    assert walked() == ["one/a.md", "one/kept.log", "two/a.md", "two/kept.log"]


def test_submodules_and_worktrees_are_read(repository, home):
    git("init", home / "origin")
    files(f"{home}/origin/kept.log", **{f"{home}/origin/.gitignore": "*.log"})
    commit(home / "origin")
    git("-c", "protocol.file.allow=always", "submodule", "add", home / "origin", "module")
    git("-C", home / "origin", "worktree", "add", home / "project/tree")
    files("module/a.md", "module/a.log", "tree/a.log")
    assert walked() == ["module/a.md", "module/kept.log", "tree/kept.log"]
    os.remove("module/.git")
    assert walked() == ["module/a.md", "tree/kept.log"]
    assert walked("module") == ["module/a.md"]
    files("module/docs/a.md")
    assert walked("module/docs") == ["module/docs/a.md"]


@needs_symlinks
def test_only_what_is_on_the_disk_is_listed(repository, home):
    files("a.md", "deleted.md", "linked/a.md", "now-a-folder", "sparse/a.md")
    commit()
    git("sparse-checkout", "set", "--sparse-index", "linked")
    os.remove("deleted.md")
    os.remove("now-a-folder")
    files("now-a-folder/a.md")
    Path("linked").rename(home / "elsewhere")
    Path("linked").symlink_to(home / "elsewhere")
    Path("link.md").symlink_to("a.md")
    assert walked() == ["a.md", "link.md", "now-a-folder/a.md"]


def test_a_file_in_conflict_is_listed_once(repository):
    for text in ("base", "theirs"):
        files(**{"a.md": text})
        commit()
    git("branch", "theirs")
    git("reset", "--hard", "HEAD~")
    files(**{"a.md": "ours"})
    commit()
    git("merge", "theirs", check=False)
    assert (git("ls-files").split(), walked()) == ([b"a.md"] * 3, ["a.md"])


def test_the_variables_of_a_git_hook_do_not_mislead(repository, home, monkeypatch):
    git("init", home / "other")
    files("docs/kept.log", **{".gitignore": "*.log"})
    commit()
    monkeypatch.setenv("GIT_DIR", f"{home}/other/.git")
    monkeypatch.setenv("GIT_WORK_TREE", f"{home}/other")
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/other-index")
    assert walked() == walked("docs") == ["docs/kept.log"]


@needs_sh
@pytest.mark.parametrize("fault", ["missing", "exit 128", "exit 1", "broken index"])
def test_without_gits_help_the_ignore_files_still_apply(repository, home, monkeypatch, fault):
    files("a.md", "a.log", **{".gitignore": "*.log"})
    commit()
    if fault == "broken index":
        files(**{".git/index": "nonsense"})
    else:
        monkeypatch.setenv("PATH", str(home))
    if fault.startswith("exit"):
        (home / "git").write_text(f"#!/bin/sh\n{fault}\n")
        (home / "git").chmod(0o755)
    assert walked() == ["a.md"]


@needs_fifos
def test_a_git_that_hangs_is_reported(repository, monkeypatch):
    monkeypatch.setattr(git_listing, "TIMEOUT_SECONDS", 0.2)
    os.mkfifo(".git/index")
    [error] = outcome()[1]
    assert "git could not list" in error


@needs_sh
def test_a_strangers_repository_runs_nothing_and_is_not_changed(repository, home):
    files("a.md", "docs/a.md", **{".gitignore": "*.log"})
    commit()
    # Git wants to fetch an ignore file that is neither checked out nor stored.
    blob = git("rev-parse", "HEAD:.gitignore").decode().strip()
    git("update-index", "--skip-worktree", ".gitignore")
    os.remove(".gitignore")
    os.remove(f".git/objects/{blob[:2]}/{blob[2:]}")
    program = f"touch '{home}/ran'; false"
    for setting in {
        "remote.origin.url": str(home),
        "remote.origin.promisor": "true",
        "remote.origin.partialCloneFilter": "blob:none",
        "remote.origin.uploadpack": program,
        "core.untrackedCache": "true",
        "core.fsmonitor": program,
        "core.worktree": str(home),
    }.items():
        git("config", *setting)
    before = {path: path.stat().st_mtime_ns for path in home.rglob("*")}
    assert (outcome()[0], outcome("docs")[0]) == (["a.md", "docs/a.md"], ["docs/a.md"])
    assert {path: path.stat().st_mtime_ns for path in home.rglob("*")} == before


@needs_modes
def test_an_unreadable_folder_is_reported_unless_it_is_ignored(anywhere):
    locked = ["new/locked", "out", "node_modules"]
    files("a.md", "new/a.log", *(f"{name}/a.md" for name in locked))
    ignore("out/\n*.log")
    code = "from sprag.cli.commands.lint.folders.folder_files import walk\n"
    code += "print(*walk('.', lambda _, error: print('new/locked' in error.cause)))"
    command = [sys.executable, "-P", "-c", code]
    if os.geteuid() == 0:
        if not shutil.which("setpriv"):
            pytest.skip("root reads every folder")
        command = ["setpriv", "--bounding-set=-dac_override,-dac_read_search", *command]
    for name in locked:
        os.chmod(name, 0)
    ran = subprocess.run(command, capture_output=True, text=True)
    for name in locked:
        os.chmod(name, 0o700)
    assert (ran.stdout, ran.stderr) == ("True\n.gitignore a.md\n", "")


@unix_only("Windows refuses so long a path")
def test_folders_nested_too_deeply_are_reported():
    files("z/a.md")
    nested = ["d/" * depth for depth in range(1, 1201)]
    for folder in nested:
        os.mkdir(folder)
    try:
        found, [error] = outcome()
    finally:
        for folder in reversed(nested):
            os.rmdir(folder)
    assert (found, "over 100 folders deep" in error) == (
        ["z/a.md"],
        True,
    )


@needs_fifos
@needs_symlinks
@pytest.mark.parametrize("fault", ["huge", "pipe", "endless", "outside"])
def test_an_unusable_ignore_file_is_refused_and_the_rest_is_checked(anywhere, home, fault):
    files("a.md", "bad/a.md", **{f"{home}/secret": "hunter2"})
    path = Path("bad/.gitignore")
    if fault == "huge":
        path.touch()
        os.truncate(path, 2**30)
    elif fault == "pipe":
        os.mkfifo(path)
    else:
        path.symlink_to(target := "/dev/zero" if fault == "endless" else f"{home}/secret")
    reason = {"huge": "too large", "pipe": "not a regular file"}.get(fault) or target
    ran = capped_sprag("korean", "lint", ".", "--json")
    [error] = ran.json["errors"]
    assert "bad/.gitignore" in error["message"] and reason in error["message"]
    assert [found["path"] for found in ran.json["findings"]] == ["a.md"]
    assert "hunter2" not in ran.out + ran.err


@needs_fifos
def test_an_unusable_ignore_file_in_an_ignored_folder_does_not_matter(anywhere):
    files("a.md", "out/a.md", **{".gitignore": "out"})
    os.mkfifo("out/.gitignore")
    assert walked() == ["a.md"]


@needs_symlinks
def test_a_linked_ignore_file_applies_if_it_is_inside_or_trusted(anywhere, home):
    files("a.log", "docs/a.log", "docs/b.md", **{f"{home}/rules": "/a.log", "rules": "*.log"})
    Path("docs/.gitignore").symlink_to("../rules")
    assert walked() == ["a.log", "rules", "docs/b.md"]
    Path(".gitignore").symlink_to(home / "rules")
    with following_links():
        assert walked() == ["rules", "docs/b.md"]


@needs_symlinks
def test_links_to_the_outside_are_listed_but_not_entered(anywhere, home):
    files(f"{home}/outside/a.md")
    Path("a.md").symlink_to(home / "outside/a.md")
    Path("docs").symlink_to(home / "outside")
    assert walked() == ["a.md"]
    found, [error] = outcome("docs")
    assert found == [] and str(home / "outside") in error
    with following_links():
        assert walked("docs") == ["docs/a.md"]


@unix_only("needs a path of more than 260 characters")
@pytest.mark.parametrize(
    "pattern",
    ["*a" * 30, "".join(f"*a*a*a*a*a*[{n}]\n" for n in range(3000)), "**/" * 40 + "a"],
    ids=len,
)
def test_wild_patterns_are_matched(anywhere, pattern):
    kept = "b/" * 40 + "a" * 200 + "b"
    files(kept, "a" * 200 + ".log", **{".gitignore": f"*.log\n{pattern}"})
    ran = capped_sprag("korean", "lint", ".", "--json")
    assert ([found["path"] for found in ran.json["findings"]], ran.json["errors"]) == ([kept], [])


def test_tracked_files_count_when_git_cannot_apply_the_ignore_files(repository):
    files("kept.log", "out/kept.md")
    commit()
    files("a.log", "a" * 200 + "b", **{".gitignore": "*.log\nout\n" + "*a" * 30})
    assert walked() == ["a" * 200 + "b", "kept.log", "out/kept.md"]


def test_git_takes_a_larger_ignore_file(repository):
    files("a.md", "a.log", **{".gitignore": "".join(f"n{n}\n" for n in range(50_000)) + "*.log"})
    assert walked() == ["a.md"]


def test_the_ignore_files_above_a_folder_count_together():
    files("a/b/a.md", "a/b/c/a.md")
    for folder in ("a", "a/b", "a/b/c"):
        ignore("x" * 60_000, folder)
    found, [error] = outcome()
    assert found == ["a/b/a.md"] and "128 KB" in error


FOLDERS = ["a", "b", "문서", "c d"]
NAMES = ["x.md", "y1.md", "x.log", "글.md", "#z"]
GLOBS = ["*", "**", "*.md", "*.log", "?.*", "[ab]", "*[[:digit:]].md", "\\#z"]


@pytest.mark.parametrize("seed", range(40))
def test_the_walk_agrees_with_git(repository, seed):
    dice = random.Random(seed)

    def folder():
        return Path(*dice.choices(FOLDERS, k=dice.randrange(4)))

    def pattern():
        parts = dice.choices(FOLDERS + NAMES + GLOBS, k=dice.choice([1, 1, 1, 2, 2, 3]))
        return dice.choice(["", "", "/", "!", "!/"]) + "/".join(parts) + dice.choice(["", "", "/"])

    paths = [str(folder() / dice.choice(NAMES)) for _ in range(40)]
    files(*paths)
    git("add", *dice.sample(paths, 6))
    for place in [".", folder(), folder(), folder()]:
        ignore("\n".join(pattern() for _ in range(5)), place)
    for root in [".", *filter(os.path.isdir, FOLDERS)]:
        if root != "." and git("check-ignore", "--no-index", root, check=False):
            continue
        listed = os.fsdecode(git("ls-files", "-zco", "--exclude-standard", root)).split("\0")[:-1]
        assert sorted(walk(root, pytest.fail)) == sorted(listed)


def test_a_junction_is_not_followed(monkeypatch):
    """Wine makes none, so a folder is given the tag that Windows reports for one."""

    def lstat(path, **options):
        if os.path.basename(path) == "junction":
            return SimpleNamespace(st_mode=stat.S_IFDIR, st_reparse_tag=0xA0000003)
        return real_lstat(path, **options)

    files("a.md", "junction/b.md")
    real_lstat = os.lstat
    monkeypatch.setattr(os, "lstat", lstat)
    assert walked() == ["a.md"]
