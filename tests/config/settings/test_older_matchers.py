"""Entries of an earlier release, whose matchers lack the PowerShell tool."""

import os

import pytest

from sprag.config.apply import find_drift
from sprag.config.settings.document import read_document
from sprag.config.settings.registration import misses_powershell
from sprag.core.shell import git_bash
from sprag.daemon.worker import make_pass

ORIGINAL = b'\xef\xbb\xbf{\r\n\t"model": "opus"\r\n}\r\n'


def make_older(path):
    current = path.read_bytes()
    assert current.count(b'Bash|PowerShell"') == 2
    path.write_bytes(current.replace(b'Bash|PowerShell"', b'Bash"'))
    return current


@pytest.fixture(params=[False, True], ids=["elsewhere", "on Windows"])
def on_windows(request, monkeypatch):
    monkeypatch.setattr(git_bash, "ON_WINDOWS", request.param)
    return request.param


def test_they_are_a_suggestion_only_on_windows_and_apply_updates_them(
    sprag, settings_path, on_windows
):
    sprag("korean", "on")
    current = make_older(settings_path)
    ran = sprag("status", "--json")
    assert (ran.code, ran.json["drift"], ran.json["problems"]) == (0, False, [])
    assert ["PowerShell" in said for said in ran.json["advice"]] == [True] * on_windows
    assert sprag("apply").code == 0
    assert settings_path.read_bytes() == current


@pytest.mark.parametrize("is_portable", [False, True])
def test_the_watcher_updates_them_on_windows_unless_they_may_be_shared(
    sprag, settings_path, on_windows, is_portable
):
    sprag("korean", "on", "--portable" if is_portable else "--no-portable")
    current = make_older(settings_path)
    os.utime(settings_path, (1, 1))  # at rest
    for _ in range(2):
        make_pass()
    assert (settings_path.read_bytes() == current) == (on_windows and not is_portable)


@pytest.mark.parametrize("options", [["--portable"], ["--scope", "project"]])
def test_entries_that_another_machine_may_share_are_no_drift(
    sprag, settings_path, project, on_windows, options
):
    sprag("korean", "on", *options)
    path = project / ".claude" / "settings.json" if "project" in options else settings_path
    current = make_older(path)
    assert find_drift() == []
    assert misses_powershell(read_document(path)) == on_windows
    assert sprag("apply").code == 0
    assert path.read_bytes() == current
    assert not misses_powershell(read_document(path))


def test_no_command_fails_over_them_in_a_read_only_file(sprag, settings_path, on_windows):
    sprag("korean", "on")
    make_older(settings_path)
    settings_path.chmod(0o444)
    assert find_drift() == []
    assert (sprag("apply").code, sprag("korean", "on").code) == (0, 0)
    assert b"PowerShell" not in settings_path.read_bytes()
    assert misses_powershell(read_document(settings_path)) == on_windows


@pytest.mark.parametrize("is_updated", [False, True])
def test_uninstall_gives_back_the_original_bytes(sprag, settings_path, is_updated):
    settings_path.write_bytes(ORIGINAL)
    sprag("korean", "on")
    make_older(settings_path)
    if is_updated:
        sprag("apply")
    assert sprag("uninstall").code == 0
    assert settings_path.read_bytes() == ORIGINAL
