import os
import sys

import pytest
from both_shells import AWKWARD_NAME
from running import spawn
from systems import needs_sh

from sprag.config.removal import removal_command


@pytest.fixture
def environment(home, monkeypatch):
    folder = home / AWKWARD_NAME / "[a]/sprag/env"
    folder.mkdir(parents=True)
    (folder / "sprag").write_text("ours")
    (home / ".local/bin").mkdir(parents=True)
    monkeypatch.setattr(sys, "prefix", str(folder))
    return folder


def test_there_is_none_for_another_way_of_installing(monkeypatch, home):
    monkeypatch.setattr(sys, "prefix", str(home / "pipx/venvs/sprag"))
    assert removal_command() is None


@needs_sh
def test_it_removes_our_links_and_spares_a_namesake(environment, home):
    (home / ".local/bin/sprag").symlink_to(environment / "sprag")
    (home / ".local/bin/bdw").write_text("someone else's")
    assert spawn(["sh", "-c", removal_command()]).code == 0
    assert not environment.exists() and os.listdir(home / ".local/bin") == ["bdw"]


def test_on_windows_it_is_for_powershell(environment, home, pwsh, windows_quoting):
    (home / ".local/bin/sprag.exe").write_bytes(f'MZ#!"{environment}/python.exe"'.encode())
    (home / ".local/bin/bdw.exe").write_text("someone else's")
    assert spawn([pwsh, "-NoProfile", "-Command", removal_command()]).code == 0
    assert not environment.exists() and os.listdir(home / ".local/bin") == ["bdw.exe"]
