"""The shell and the program that `hooks test` picks."""

import os
import sys

import pytest
from hook_trials import handler, install_hooks
from real_client import QUIET_POWERSHELL
from systems import python_program, windows_only


def tried(sprag, hook, *options, **settings):
    (name,) = install_hooks({"UserPromptSubmit": [hook]}, **settings)
    return sprag("hooks", "test", name, "--json", *options).json


@pytest.mark.client
@pytest.mark.parametrize(
    ("command", "blocks"),
    [
        (f"{sys.executable} gone.py", True),
        (f"{sys.executable} gone.py; exit 0", False),
        (f"{sys.executable} gone.py | Out-Null; Write-Output a", False),
        (f"'{sys.executable}' gone.py", False),
        ("Write-Output no; exit 2", True),
    ],
)
def test_the_client_the_test_and_the_audit_agree_on_powershell(
    sprag, client, pwsh, monkeypatch, command, blocks
):
    monkeypatch.setenv("PATH", str(pwsh.parent), prepend=os.pathsep)
    outcome = tried(sprag, handler(command, shell="powershell"))["outcome"]
    run = client.run(["Hi"], env=QUIET_POWERSHELL, path=f"{pwsh.parent}:{os.defpath}")
    assert (not run.requests, outcome == "blocks", sprag("audit").code == 1) == (blocks,) * 3


@windows_only
def test_git_bash_comes_before_powershell(sprag, home, monkeypatch):
    bash = home / "bash.exe"
    bash.touch()
    monkeypatch.setenv("CLAUDE_CODE_GIT_BASH_PATH", str(bash))
    assert str(bash) in tried(sprag, "a", "--dry-run")["started_as"]
    named = tried(sprag, handler("a", shell="powershell"), "--dry-run")
    assert "-ExecutionPolicy Bypass -Command" in named["started_as"]


@windows_only
def test_a_batch_file_starts_only_without_its_ending(sprag, home):
    python_program(home, "mine", "print('Found')")
    assert tried(sprag, handler("mine", args=[]), env={"Path": str(home)})["context"] == "Found"
    named = tried(sprag, handler("mine.cmd", args=[]), env={"Path": str(home)})
    assert (named["exit_code"], "is a .cmd file" in named["explanation"]) == (None, True)
