"""Paths on Windows. All but the last test use Windows' rules on any system."""

import ntpath
import os
from types import SimpleNamespace

import pytest
from checking import PASSIVE, lines_in, new_call

from sprag.clients.events import BASH, POWERSHELL
from sprag.core.shell import git_bash
from sprag.hooks.writes import write_check
from sprag.hooks.writes.shell import trail
from sprag.hooks.writes.shell.written_files import trail_of, written_files


@pytest.mark.parametrize(
    ("shell", "command", "expected"),
    [
        (BASH, "echo > /c/users/홍/a.md", r"C:\users\홍\a.md"),
        (BASH, "cd /d/x && cd /c/users && echo > ../a.md", r"C:\a.md"),
        (BASH, "cd /cygdrive/d; R=$PWD; cd x; tee $R/a.md", r"D:\a.md"),
        (BASH, "D=/c/x; sed -i s/a/b/ $D/a.md", r"C:\x\a.md"),
        (BASH, "echo > ~/a.md", r"H:\me\a.md"),
        (BASH, "cd; echo > a.md", r"H:\me\a.md"),
        (BASH, "echo > /tmp/a.md", r"C:\Temp\a.md"),
        (BASH, r"echo > 'C:\x\a.md'", r"C:\x\a.md"),
        (BASH, "cd /c/x; pwsh -c 'sc d\\a.md 1'", r"C:\x\d\a.md"),
        (POWERSHELL, r"cd D:\x; 1 > \a.md", r"D:\a.md"),
        (POWERSHELL, r"1 > $env:TMP\a.md", r"C:\Temp\a.md"),
        (POWERSHELL, r"sc \\server\share\a.md 1", r"\\server\share\a.md"),
        (POWERSHELL, r"cd d; [IO.File]::WriteAllText('C:\a.md', 1)", r"C:\a.md"),
        (POWERSHELL, r"& 'C:\Program Files\Git\bin\bash.exe' -c 'echo > /c/a.md'", r"C:\a.md"),
    ],
)
def test_a_path_is_the_one_that_windows_knows(shell, command, expected, monkeypatch):
    monkeypatch.setattr(git_bash, "ON_WINDOWS", True)
    monkeypatch.setattr(trail, "os", SimpleNamespace(path=ntpath, sep="\\", curdir="."))
    monkeypatch.setenv("HOME", "/h/me")
    monkeypatch.setenv("TMP", r"C:\Temp")
    assert [path for path, _ in trail_of(command, shell).writes] == [expected]


@pytest.mark.parametrize("shell", [BASH, POWERSHELL])
def test_a_known_start_leaves_nothing_to_guess(project, shell):
    for name in ("a.md", "d/a.md", "d/d/a.md", "d/b.md"):
        (project / name).parent.mkdir(exist_ok=True)
        (project / name).touch()
    command, start = 'cd d; echo 1 > a.md; cd "$(other)"; echo 1 > b.md', str(project / "d")
    found = written_files(
        command, shell=shell, started_in=start, ended_in=start, project=str(project), since=0
    )
    assert list(found) == [str(project / "d" / "d" / "a.md")]


@pytest.mark.skipif(os.name != "nt", reason="needs a drive letter")
@pytest.mark.parametrize(
    ("tool", "given"),
    [
        ("Bash", {"command": "echo 글 > FOLDER/a.md"}),
        ("Bash", {"command": "cd FOLDER && echo 글 > a.md 2>/dev/null"}),
        ("Bash", {"command": "echo 글 > a.md"}),
        ("Write", {"file_path": "FOLDER/a.md", "content": PASSIVE}),
    ],
)
def test_a_write_in_git_bashs_spelling_is_checked(project, tool, given):
    (project / "a.md").write_text(PASSIVE, "utf-8")
    folder = f"/{project.drive[0].lower()}{project.as_posix()[2:]}"
    spelt = f"'{folder}'" if tool == "Bash" else folder
    given = {key: value.replace("FOLDER", spelt) for key, value in given.items()}
    call = new_call("PostToolUse.Bash", tool_name=tool, tool_input=given, cwd=folder)
    write_check.check(call)
    assert lines_in(call.answer.blocks) == [1]
    assert "\na.md:" in call.answer.blocks[0]
