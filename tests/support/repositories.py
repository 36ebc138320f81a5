"""Real git repositories with linked worktrees."""

import shutil
import subprocess

import pytest


def git(folder, *words):
    if not shutil.which("git"):
        pytest.skip("needs git")
    who = ("-c", "user.name=a", "-c", "user.email=a@b")
    subprocess.run(["git", *who, "-C", folder, *words], check=True, capture_output=True)


def new_repository(folder):
    """It has the subfolders `api` and `web`."""
    for name in ("api", "web"):
        (folder / name).mkdir(parents=True)
        (folder / name / "README").touch()
    git(folder, "init")
    git(folder, "add", ".")
    git(folder, "commit", "-m", "a")


def add_worktree(repository, folder):
    git(repository, "worktree", "add", folder)
    return folder
