"""Hooks on Windows, with and without Git Bash. These run on every system."""

import json
import os
import sys
from pathlib import Path

import pytest
from auditing import audit, handler, on, write
from pretend_windows import GIT_BASH, on_disk, pretend_windows
from systems import unix_only, windows_only

from sprag.audit.fix.repairs import repaired

BOTH_SHELLS = pytest.mark.parametrize("git_bash", [GIT_BASH, None])


@pytest.fixture(autouse=True)
def scripts(home, project):
    for folder in (on_disk("C:/hooks"), on_disk("C:/my hooks"), project, home):
        write(folder / "a.py", "import sys\r\nprint(sys.stdin.read())\r\n")
        write(folder / "a.sh", "#!/usr/bin/env bash\r\nif true; then\r\n  cat\r\nfi\r\n")
        write(folder / "a.ps1", "Assert-Safe\nexit 2\n")
        write(folder / "a.bat", "findstr ok\nexit 2\n")


def found(command, event="UserPromptSubmit", **keys):
    """A list is a command in exec form."""
    if isinstance(command, list):
        command, *keys["args"] = command
    return audit(on(event, handler(command, **keys)), live=True).findings


@BOTH_SHELLS
@pytest.mark.parametrize(
    "command",
    [
        "python C:/hooks/a.py",
        "PYTHON.EXE c:/HOOKS/A.py",
        r'python "C:\hooks\a.py"',
        r"python 'C:\my hooks\a.py'",
        "python C:/my' 'hooks/a.py",
        "C:/Python/python C:/hooks/a.py",
        "py -3 C:/hooks/a.py",
        "py -3.12-64 -X utf8 C:/hooks/a.py",
        "py -V:ContinuumAnalytics/Anaconda39-64 C:/hooks/a.py",
        "python ~/a.py",
        'python "$HOME/a.py"',
        r'python "${CLAUDE_PROJECT_DIR}\a.py"',
        "cd C:/hooks; python a.py",
        "python //server/share/gone.py",
        r"python '\\server\share\gone.py'",
        r"python '\\?\UNC\server\share\gone.py'",
        "cd //server/share; python gone.py",
        "npx prettier --check .",
        "C:/node/npx prettier --check .",
        "C:/hooks/a.bat",
        "cmd /c C:/hooks/a.bat",
        r'cmd //D //q //C call "C:\my hooks\a.bat"',
        r'cmd /c "%USERPROFILE%\a.bat"',
        'cmd /c "C:/hooks/a.bat --check a/b"',
        'cmd /c "echo a/b"',
        "cmd /c npx.cmd prettier",
        "powershell -NoProfile -ExecutionPolicy Bypass -File C:/hooks/a.ps1",
        "powershell -Command \"& 'C:/my hooks/a.ps1' -Quiet\"",
        'powershell -c "[console]::beep(440, 1000/2)"',
        ["python", r"C:\my hooks\a.py"],
        [r"C:\Python\python", "${CLAUDE_PROJECT_DIR}/a.py"],
        ["cmd", "/c", "npx", "prettier"],
        ["powershell.exe", "-File", r"${CLAUDE_PROJECT_DIR}\a.ps1"],
    ],
)
def test_a_sound_hook_passes_under_both_shells(monkeypatch, git_bash, command):
    pretend_windows(monkeypatch, git_bash)
    assert found(command) == []


@pytest.mark.parametrize(
    "command",
    [
        "python /c/hooks/a.py",
        "/c/Python/python /cygdrive/c/hooks/a.py",
        "cd /c/hooks && python a.py",
        r"python C:\\hooks\\a.py",
        'python "$USERPROFILE/a.py"',
        "/usr/bin/env python C:/hooks/a.py",
        "/bin/bash /c/hooks/a.sh",
        '"$CLAUDE_PROJECT_DIR"/a.sh',
        "grep x | tee /tmp/log",
        "[[ -n a ]] && cat <<< a",
        "sh -c 'a=(1 2)'",
        "python /dev/stdin",
        ["bash", "/c/hooks/a.sh"],
        ["bash", "/mnt/c/hooks/a.sh"],
        ["bash", "-c", "npx prettier /c/hooks"],
    ],
)
def test_git_bash_has_its_own_paths_and_programs(monkeypatch, command):
    pretend_windows(monkeypatch)
    assert found(command) == []


def test_git_bash_has_the_users_temporary_folder_and_may_have_another_home(monkeypatch):
    pretend_windows(monkeypatch, HOME=r"C:\hooks")
    monkeypatch.setenv("TMP", r"C:\hooks")
    write(on_disk("C:/hooks/b.py"), "")
    assert found("python /tmp/b.py") == found("python ~/b.py") == []
    assert [f.level for f in found("python ~/b.py", shell="powershell")] == ["error"]


@pytest.mark.parametrize(
    "machine", [{"git_bash": r"C:\shims\bash.exe"}, {"PATH": r"C:\Windows;\\server\tools"}]
)
def test_a_program_that_may_be_in_an_unknown_place_passes(monkeypatch, machine):
    pretend_windows(monkeypatch, **machine)
    assert found("rare --check") == []
    assert [f.level for f in found("perl C:/gone.pl")] == ["warning"]


@pytest.mark.parametrize(("git_bash", "keys"), [(None, {}), (GIT_BASH, {"shell": "powershell"})])
@pytest.mark.parametrize(
    "command",
    [
        "Write-Output 'hello'",
        "gc a.txt | sls secret | % { $_.Line }",
        r"python C:\hooks\a.py 2>&1",
        r'& "$env:CLAUDE_PROJECT_DIR\a.ps1"',
        r". $env:UserProfile\a.ps1",
        r'& "C:\Python\python.exe" "$($env:CLAUDE_PROJECT_DIR)\a.py"',
        r"Set-Location -Path C:\hooks -ErrorAction Stop; .\a.ps1",
        r"Set-Location -ErrorAction Stop C:\hooks; python gone.py",
        r"cd C:\Python; cd..; python hooks\a.py",
        r"cd\; python hooks\a.py",
        "D:; python gone.py",
        r"Push-Location C:\Python; Pop-Location; python a.py",
        r"python --% %USERPROFILE%\a.py",
        "$env:A=1; @{ a=1 } | ConvertTo-Json",
        r"python (Join-Path $env:TEMP gone.py)",
        r'python "$env:TOOLS\gone.py"',
        r"if (Test-Path C:\gone.py) { python C:\gone.py }",
        r"$p = 'C:\gone.py'; if (!(Test-Path $p)) { exit 0 }; python $p",
        "$TOOL_INPUT = $input | ConvertFrom-Json; if ($TOOL_INPUT.x) { exit 2 }",
        """'{"systemMessage": "a/b"}'""",
        r"[Environment]::ExpandEnvironmentVariables('%APPDATA%\a')",
        "@'\n./gone.ps1 it's\n'@ # ./gone.ps1",
    ],
)
def test_powershell_is_read_as_powershell(monkeypatch, git_bash, keys, command):
    pretend_windows(monkeypatch, git_bash)
    assert found(command, **keys) == []


@BOTH_SHELLS
@pytest.mark.parametrize(
    "command",
    [
        "python C:/hooks/gone.py",
        'py -3 "${CLAUDE_PROJECT_DIR}/gone.py"',
        "C:/Python/python ~/gone.py",
        "python a.py",
        "exit 2",
        r'python "%USERPROFILE%\a.py"',
        "py -3 %CLAUDE_PROJECT_DIR%/a.py",
        ["python", r"C:\hooks\gone.py"],
        ["python", r"%USERPROFILE%\a.py"],
    ],
)
def test_a_real_lock_out_is_still_an_error(monkeypatch, git_bash, command):
    pretend_windows(monkeypatch, git_bash)
    assert [finding.level for finding in found(command)] == ["error"]


@pytest.mark.parametrize(
    ("git_bash", "command", "level", "words"),
    [
        (GIT_BASH, "python /c/hooks/gone.py", "error", "does not exist"),
        (GIT_BASH, r"python C:\hooks\a.py", "error", "loses its backslashes"),
        (GIT_BASH, "python /Users/me/a.py", "warning", "Linux or macOS"),
        (GIT_BASH, "/usr/bin/python3 C:/hooks/a.py", "warning", "Linux or macOS"),
        (GIT_BASH, "jq .", "warning", "not on PATH"),
        (GIT_BASH, "Write-Output a", "warning", '"shell": "powershell"'),
        (GIT_BASH, "python $env:CLAUDE_PROJECT_DIR/a.py", "error", "replaces `$env`"),
        (GIT_BASH, "node $env:CLAUDE_PROJECT_DIR/a.js", "warning", "replaces `$env`"),
        (GIT_BASH, "python ~/a.py $env:CLAUDE_PROJECT_DIR/b", "warning", "replaces `$env`"),
        (GIT_BASH, 'python "%USERPROFILE%/a.py" || true', "warning", "cmd.exe syntax"),
        (GIT_BASH, '& "C:/hooks/a.ps1"', "error", '"shell": "powershell"'),
        (None, 'python "$CLAUDE_PROJECT_DIR/a.py"', "error", "Install Git for Windows"),
        (None, 'python "$CLAUDE_PROJECT_DIR/a.py"; exit 0', "warning", "Install Git for Windows"),
        (None, "PYTHONUTF8=1 python C:/hooks/a.py", "warning", "Set PYTHONUTF8 under `env`"),
        (None, "Write-Error no; exit 2", "error", "always exits with code 2"),
        (None, "cd -EA Stop -LiteralPath C:/hooks; python gone.py", "error", "does not exist"),
        (GIT_BASH, "cmd //c C:/hooks/gone.bat", "warning", "does not exist"),
        (GIT_BASH, "powershell -c \"& 'C:/gone.ps1'\"", "warning", "does not exist"),
        (GIT_BASH, ["python", "/c/hooks/a.py"], "warning", "Start it with `C:/`"),
        (GIT_BASH, ["/bin/bash", "C:/hooks/a.sh"], "warning", "Linux or macOS"),
        (None, "python /c/hooks/a.py", "warning", "Git Bash does not run this"),
        (None, '"$CLAUDE_PROJECT_DIR"/a.sh', "warning", "Install Git for Windows"),
        (None, '"C:/Python/python.exe" C:/hooks/a.py', "warning", "Write `& `"),
        (None, "./a.ps1", "warning", '& "${CLAUDE_PROJECT_DIR}/a.ps1"'),
        (None, "python C:/gone.py; exit 0", "warning", "does not exist"),
        (None, "if ($x) { exit }; python C:/gone.py", "warning", "does not exist"),
        (None, "python C:/gone.py; exit $LASTEXITCODE", "error", "does not exist"),
    ],
)
def test_a_fault_is_named(monkeypatch, git_bash, command, level, words):
    pretend_windows(monkeypatch, git_bash)
    [finding] = found(command)
    assert finding.level == level
    assert words in f"{finding.message} {finding.remedy}"


@BOTH_SHELLS
@pytest.mark.parametrize(
    ("program", "words", "level"),
    [
        ("npx", "is a .cmd file", "warning"),
        ("C:/node/npx", "is a .cmd file", "warning"),
        ("npx.CMD", "is a .cmd file", "error"),
        ("${CLAUDE_PROJECT_DIR}/a.bat", "is a .bat file", "error"),
        ("C:/hooks/a.sh", "is not an .exe", "error"),
    ],
)
def test_exec_form_needs_a_real_executable(monkeypatch, git_bash, program, words, level):
    pretend_windows(monkeypatch, git_bash)
    [finding] = found([program])
    assert (finding.rule, finding.level) == ("missing-program", "warning")
    assert words in finding.message
    assert [f.level for f in found([program], onFailure="block")] == [level]


@BOTH_SHELLS
def test_a_batch_file_in_pythons_place_may_fill_in_a_variable(monkeypatch, git_bash):
    write(on_disk("C:/shims/python.bat"), "")
    pretend_windows(monkeypatch, git_bash, PATH=r"C:\shims")
    assert [f.level for f in found('python "%USERPROFILE%/a.py"')] == ["warning"]


def test_the_status_line_is_not_told_to_name_a_shell(monkeypatch):
    pretend_windows(monkeypatch)
    command = "powershell -File $env:USERPROFILE/a.ps1"
    [finding] = audit({"statusLine": handler(command)}, live=True).findings
    assert '"$USERPROFILE"' in finding.remedy and '"shell"' not in finding.remedy
    assert '"shell": "powershell"' in found(command)[0].remedy


def test_a_hook_that_names_bash_needs_git_bash(monkeypatch):
    pretend_windows(monkeypatch, None)
    [finding] = found("python C:/gone.py", shell="bash")
    assert (finding.level, "needs Git Bash" in finding.message) == ("warning", True)


def test_a_syntax_error_in_a_script_is_one_in_git_bash_too(monkeypatch, project):
    pretend_windows(monkeypatch)
    write(project / "b.sh", "#!/bin/bash\nif true; then\n  cat\n")
    assert [f.rule for f in found('"$CLAUDE_PROJECT_DIR"/b.sh')] == ["broken-script"]


@BOTH_SHELLS
@pytest.mark.parametrize(
    "command", ['"$CLAUDE_PROJECT_DIR"/a.sh', r'cmd //c "C:\a\b.bat" /* ,}', "a //server/b,]"]
)
def test_a_repair_leaves_a_command_that_names_no_shell_alone(monkeypatch, git_bash, command):
    pretend_windows(monkeypatch, git_bash)
    sound = json.dumps(on("Stop", handler(command))).encode()
    assert repaired(sound[:-1] + b",}", Path("a.json")) == sound


@pytest.mark.parametrize("rule", ["Read(//c/a.txt)", r"Read(//C:\a.txt)", r"Read(//\\server\a.b)"])
def test_a_drive_in_a_permission_rule_is_no_folder_of_the_project(project, rule):
    (project / "c").mkdir()
    assert audit({"permissions": {"deny": [rule]}}).findings == []


@unix_only("it is about Windows hooks on another system")
@pytest.mark.parametrize(
    ("command", "levels", "words"),
    [
        ("python C:/hooks/a.py", ["error"], "is a Windows path"),
        (r'python "$CLAUDE_PROJECT_DIR\a.py"', ["error"], "forward slashes"),
        ('py -3 "$CLAUDE_PROJECT_DIR/a.py"', ["warning"], "is a Windows program"),
        ("powershell -File C:/hooks/a.ps1", ["warning", "warning"], "is a Windows program"),
        ("if (Test-Path a) { exit 0 }", ["warning"], '"shell": "powershell"'),
        ('python "%USERPROFILE%/a.py"', ["error"], "cmd.exe syntax"),
        ("&> /dev/null python -V", [], ""),
        ("python.exe C:/hooks/a.py", [], ""),  # in WSL
        (r'pwsh -File "$CLAUDE_PROJECT_DIR\a.ps1"', [], ""),
    ],
)
def test_a_colleagues_hook_is_judged_by_what_it_does_here(
    home, monkeypatch, command, levels, words
):
    for name in ("python", "python.exe", "pwsh"):
        write(home / "bin" / name, "").chmod(0o755)
    monkeypatch.setenv("PATH", str(home / "bin"))
    findings = found(command)
    assert [finding.level for finding in findings] == levels
    assert words in " ".join(f"{f.message} {f.remedy}" for f in findings)


@unix_only("Windows always has PowerShell")
def test_without_powershell_its_hook_cannot_block(home, monkeypatch):
    monkeypatch.setenv("PATH", str(home))
    assert {f.level for f in found("python C:/hooks/a.py", shell="powershell")} == {"warning"}


@windows_only
def test_the_real_machine(sprag, home, project, monkeypatch):
    bash = write(home / "Git/bin/bash.exe", b"MZ")
    write(home / "Git/usr/bin/grep.exe", b"MZ")
    monkeypatch.setenv("CLAUDE_CODE_GIT_BASH_PATH", str(bash))
    python = Path(sys.executable).with_suffix("").as_posix()
    folder = f"/{project.drive[0].lower()}{project.as_posix()[2:]}"

    def add(command):
        return sprag("hooks", "add", "--event", "UserPromptSubmit", "--command", command)

    assert add(f"grep . | '{python}' '{folder.upper()}/a.py'").code == 0
    assert {f["level"] for f in sprag("audit", "--json").json["findings"]} <= {"warning"}
    assert "would block every prompt" in add(f"'{python}' '{folder}/gone.py'").err


@windows_only
def test_no_share_that_settings_name_is_looked_at(monkeypatch):
    def refusing_shares(look):
        def checked(path, *rest, **options):
            assert "server" not in str(path)
            return look(path, *rest, **options)

        return checked

    for name in ("isfile", "isdir", "exists", "lexists", "realpath"):
        monkeypatch.setattr(os.path, name, refusing_shares(getattr(os.path, name)))
    monkeypatch.setattr(os, "stat", refusing_shares(os.stat))
    env = dict.fromkeys(("Path", "HOME", "CLAUDE_CODE_GIT_BASH_PATH"), r"\\server\a\bash.exe")
    hooks = on("Stop", handler("rare ~/a.py"), handler("python ~/a.py"), handler("//server/a/b"))
    assert audit({"env": env, **hooks}, live=True).findings == []
