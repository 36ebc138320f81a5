"""Lets the tests whose hooks are written for sh run on Windows, with or without Git."""

import pytest
from systems import WINDOWS

_PROGRAMS = "bash sh env cat grep head jq mkdir python3 rm sed sleep tail tee touch true wc xargs"


@pytest.fixture(scope="session")
def git_folder(tmp_path_factory):
    """Its programs are empty files, which is enough for what only reads a command."""
    folder = tmp_path_factory.mktemp("Git")
    for file in ("bin/bash", *(f"usr/bin/{name}" for name in _PROGRAMS.split())):
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / f"{file}.exe").touch()
    return folder


@pytest.fixture(autouse=True)
def with_git_bash(home, git_folder, monkeypatch):
    if WINDOWS:
        monkeypatch.setenv("CLAUDE_CODE_GIT_BASH_PATH", str(git_folder / "bin" / "bash.exe"))
