"""A repository with faults in its history, and the lint that is run on it."""

import subprocess

import pytest
from repositories import git

THINGS = ("결과가", "목록이", "그림이", "제목이", "날짜가", "이름이", "가격이", "주소가", "상태가")
NINE_ERRORS = "".join(f"{thing} 보여집니다.\n\n" for thing in THINGS)
NEW_ERROR = "새 알림도 보여집니다.\n"
CLEAN = "설정을 저장했습니다.\n"


def habits(number, start=0):
    """From four on, they are machine voice, and so errors."""
    return "".join(f"하지만, {thing} 없습니다.\n\n" for thing in THINGS[start : start + number])


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def append(path, text):
    path.write_bytes(path.read_bytes() + text.encode())


def commit(folder):
    git(folder, "add", "-A")
    git(folder, "commit", "--allow-empty", "-m", "a")
    return commit_id(folder)


def commit_id(folder, ref="HEAD"):
    return subprocess.check_output(["git", "-C", folder, "rev-parse", ref], text=True).strip()


def places(ran):
    assert ran.json["errors"] == []
    return [(finding["path"], finding["line"]) for finding in ran.json["findings"]]


@pytest.fixture
def lint(sprag):
    return lambda *arguments, **options: sprag("korean", "lint", *arguments, **options)


@pytest.fixture
def old(project):
    """old.md, committed on main, with nine errors in 18 lines."""
    git(project, "init", "-b", "main")
    path = write(project / "old.md", NINE_ERRORS)
    commit(project)
    return path
