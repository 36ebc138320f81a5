"""The bytes are those that each PowerShell writes. Only the last test runs one, of version 7."""

import subprocess

import pytest
from checking import PASSIVE, PLAIN, ZURICH, lines_in, new_call, plan_of

from sprag.config import paths
from sprag.core import failures
from sprag.hooks.writes import write_check

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp949"]
NEW = "이 값은 밤에 처리되어집니다.\n"


def check(command, packs=None, name="PostToolUse.PowerShell"):
    """The lines with an error, and the log."""
    call = new_call(name, packs, tool_input={"command": command})
    write_check.check(call)
    log = paths.state_folder() / failures.LOG
    return lines_in(call.answer.blocks), log.read_text("utf-8") if log.exists() else ""


def saved(text, encoding):
    return text.replace("\n", "\r\n").encode(encoding, "replace")


@pytest.mark.parametrize("encoding", [*ENCODINGS, "utf-32"])
@pytest.mark.parametrize("text", ["보여집니다", "되어진다\n", f"# Notes\n\n{PASSIVE}"])
def test_a_new_file_gives_the_same_finding_in_each_encoding(project, encoding, text):
    (project / "a.md").write_bytes(saved(text, encoding))
    assert check(f"'{text}' > a.md") == ([text.strip().count("\n") + 1], "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_so_does_a_dialect_beside_korean(project, encoding, monkeypatch):
    monkeypatch.setattr(write_check, "lint_applies", lambda *_, **__: True)
    (project / "a.md").write_bytes(saved(ZURICH, encoding))
    lines, log = check(f"sc a.md '{ZURICH}'", [plan_of(), plan_of("bern")])
    assert (set(lines), log) == ({1}, "")


@pytest.mark.parametrize("old", ENCODINGS)
@pytest.mark.parametrize("new", ["utf-8", "utf-16-le", "cp949"])
@pytest.mark.parametrize("added", [NEW, PASSIVE, PLAIN], ids=["other", "same", "none"])
def test_an_append_gives_its_own_finding_or_a_cause(project, old, new, added):
    (project / "a.md").write_bytes(saved(f"{PASSIVE}\n", old) + saved(added, new))
    lines, log = check(f"Add-Content a.md '{added}'")
    is_mixed = old[:6].rstrip("-") != new[:6].rstrip("-")
    assert ("more than one encoding" in log) == is_mixed
    is_unreadable = is_mixed and new == "utf-16-le"
    assert lines == ([] if added == PLAIN or is_unreadable else [3])


def test_one_command_may_mix_two_encodings(project):
    (project / "a.md").write_bytes(saved(f"{PLAIN}\n", "utf-8-sig") + saved(NEW, "cp949"))
    lines, log = check(f"'{PLAIN}' > a.md; ac a.md '{NEW}'")
    assert lines == [3]
    assert "more than one encoding" in log


def test_text_from_a_program_is_read_without_the_commands_help(project):
    (project / "a.md").write_bytes(saved(PASSIVE, "utf-16"))
    assert check("./report > a.md; exit 1", name="PostToolUseFailure.PowerShell") == ([1], "")


def test_an_edit_answers_only_for_its_own_text(project):
    (project / "a.md").write_bytes(saved(f"{PASSIVE}\n{NEW}", "cp949"))
    assert check(f"(gc a.md) -replace '끝', \"`r`n{NEW}\" | sc a.md") == ([3], "")


@pytest.mark.parametrize(
    "command",
    [
        "(gc a.md) -creplace '{old}', '{new}' | sc a.md",
        "$o = '{old}'; $t = gc a.md; if ($t.Contains($o)) {{ $t.Replace($o, '{new}') > a.md }}",
        "(gc a.md) -replace [regex]::Escape('{old}'), '{new}' > a.md",
        "[regex]::Replace((gc a.md), '{old}', '{new}') > a.md",
        "sed -i 's/{old}/{new}/' a.md",
        "bash -c \"sed -i 's|{old}|{new}|' a.md\"",
    ],
)
def test_text_that_is_quoted_to_find_a_place_is_old(project, command):
    old, added = PASSIVE.strip(), NEW.strip()
    (project / "a.md").write_text(f"{old} {PLAIN}", "utf-8")
    assert check(command.format(old=old, new=f"{old} {PLAIN.strip()}")) == ([], "")
    (project / "a.md").write_text(f"{old}\n\n{added}", "utf-8")
    assert check(command.format(old=old, new=f"{old} {added}")) == ([3], "")


@pytest.mark.parametrize(
    "command",
    [
        "if (-not (Test-Path a.md)) { sc a.md '# 새 문서' }",
        "'# 새 문서' | Out-File a.md -NoClobber",
        "New-Item a.md -Value '# 새 문서'",
        "git show HEAD~1:a.md > a.md",
        "'# 새 문서' > \"$(Get-Date).md\"",
    ],
)
def test_a_file_that_may_still_be_a_persons_is_not_the_models(project, command):
    (project / "a.md").write_text(PASSIVE, "utf-8")
    assert check(command) == ([], "")


def test_reads_each_encoding_that_powershell_7_offers(pwsh, project):
    names = "utf8 utf8BOM utf8NoBOM unicode bigendianunicode utf32 bigendianutf32 949 euc-kr"
    commands = [f"sc {name}.md '{PASSIVE}' -Encoding {name}" for name in names.split()]
    script = "\n".join(["Set-Alias sc Set-Content", *commands])
    subprocess.run([pwsh, "-NoProfile", "-Command", script], check=True)
    assert list(map(check, commands)) == [([1], "")] * len(commands)
