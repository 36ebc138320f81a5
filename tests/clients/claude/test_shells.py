import os
import sys

import pytest

from sprag.clients.claude import shells


@pytest.fixture
def machine(home, monkeypatch):
    """Windows with these programs. Gives an environment whose PATH has each one's folder."""
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(shells, "_USUAL_GIT_BASH", (str(home / "usual/bash.exe"),))

    def make(*on_path, elsewhere=()):
        for name in (*on_path, *elsewhere):
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).touch()
        folders = [".", *(str((home / name).parent) for name in on_path)]
        return {"PATH": os.pathsep.join(folders), "PROGRAMFILES": str(home / "Programs")}

    return make


@pytest.mark.parametrize(
    ("on_path", "elsewhere", "chosen"),
    [
        (["System32/bash.exe", "Git/cmd/git.exe"], ["Git/bin/bash.exe"], "Git/bin/bash.exe"),
        (["Git/mingw64/bin/git.exe", "7/pwsh.exe"], ["Git/bin/bash.exe"], "7/pwsh.exe"),
        (["Git/cmd/git.exe"], ["Git/bin/bash.exe", "usual/bash.exe"], "usual/bash.exe"),
        (["System32/bash.exe", "5/powershell.exe", "7/pwsh.exe"], [], "7/pwsh.exe"),
        (
            ["5/powershell.exe"],
            ["Programs/PowerShell/7/pwsh.exe"],
            "Programs/PowerShell/7/pwsh.exe",
        ),
        (["MinGit/cmd/git.exe", "5/powershell.exe"], ["project/pwsh.exe"], "5/powershell.exe"),
    ],
)
def test_git_bash_comes_first_and_wsl_never(machine, home, on_path, elsewhere, chosen):
    program, *_, command = shells.shell_call("a b", machine(*on_path, elsewhere=elsewhere))
    assert (program, command) == (str(home / chosen), "a b")


@pytest.mark.parametrize(
    ("named", "chosen"),
    [("own/bash.exe",) * 2, ("gone/bash.exe", "usual/bash.exe"), ("own/a.exe", "usual/bash.exe")],
)
def test_the_variable_counts_if_it_names_a_shell(machine, home, named, chosen):
    environment = machine(elsewhere=["own/bash.exe", "own/a.exe", "usual/bash.exe"])
    environment[shells.GIT_BASH_VARIABLE] = str(home / named)
    assert shells.posix_shell(environment) == str(home / chosen)


def test_powershell_may_run_scripts_unless_the_user_says_no():
    assert "Bypass" in shells.powershell_call("a", {})
    strict = {"CLAUDE_CODE_POWERSHELL_RESPECT_EXECUTION_POLICY": "1"}
    assert "Bypass" not in shells.powershell_call("a", strict)
