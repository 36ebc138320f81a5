"""The bytes are those that Windows PowerShell 5.1 is documented to write."""

import pytest
from checking import PLAIN, break_state_folder, new_call, plan_of

from sprag.hooks.writes import write_check
from sprag.hooks.writes.shell.damage import LOST, MIXED

OLD = "# 설치 안내\n\n먼저 프로그램을 내려받습니다.\n"
ADD = f"Add-Content a.md '{PLAIN}'"
GONE = PLAIN.encode("cp1252", "replace")


def answer(project, command, raw, tool="PowerShell", **choice):
    (project / "a.md").write_bytes(raw)
    call = new_call(f"PostToolUse.{tool}", [plan_of(**choice)], tool_input={"command": command})
    write_check.check(call)
    return call.answer.blocks, call.answer.context


def told(damage):
    return [f"sprag (korean lint): a.md {damage}"]


@pytest.mark.parametrize(
    ("command", "raw"),
    [
        (f"Set-Content a.md '{PLAIN}'; Write-Host '완료'", GONE),
        (ADD, OLD.encode() + GONE),
        (f'sc a.md "# 안내`n{PLAIN}"', b"# ??\n" + GONE),
        ("sc a.md '설정을 저장할까요?'", b"??? ??????"),
        (f"(gc a.md) -replace '설치 안내', '{PLAIN}' | sc a.md", GONE),
        (f"@'\nopen('a.md', 'w').write('{PLAIN.strip()}')\n'@ | python -", GONE),
    ],
)
def test_the_model_hears_of_text_that_became_question_marks(project, command, raw):
    assert answer(project, command, raw) == (told(LOST), [])


def test_also_when_bash_starts_the_powershell(project):
    assert answer(project, f'powershell -c "{ADD}"', GONE, "Bash") == (told(LOST), [])


@pytest.mark.parametrize("old", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize("new", ["utf-8", "utf-16-le", "cp949"])
def test_it_hears_of_an_append_in_another_encoding_and_of_no_other(project, old, new):
    is_same = old.removesuffix("-sig") == new.removesuffix("-le")
    blocks, _ = answer(project, ADD, OLD.encode(old) + PLAIN.encode(new))
    assert blocks == ([] if is_same else told(MIXED))


def test_ascii_in_utf16_spoils_a_korean_file_too(project):
    raw = OLD.encode() + "v1.2\r\n".encode("utf-16-le")
    assert answer(project, "'v1.2' >> a.md", raw) == (told(MIXED), [])


def test_so_does_an_edit_that_took_utf8_for_the_code_page(project):
    raw = (OLD.encode().decode("cp949", "replace") + PLAIN).encode("cp949", "replace")
    assert answer(project, f"(gc a.md) + '{PLAIN}' | sc a.md", raw)[0] == told(MIXED)


@pytest.mark.parametrize(
    ("command", "raw"),
    [
        ("./report > a.md; Write-Host '완료됨'", b"status: ???\n"),
        ("./report > a.md; Write-Host '완료했습니다'", b"?" * 40),
        (f"sc a.md '{GONE.decode()}'; Write-Host '{PLAIN}'", GONE),
        (f"{ADD}; Write-Host '작업 완료'", b"?? ??\n" + PLAIN.encode()),
        ("(gc a.md) -replace '설치 안내', 'Setup' | sc a.md", b"Setup\n?? ??\n"),
        (ADD, b"caf\xe9\n" + OLD.encode() + PLAIN.encode()),
        (f"./pack '{PLAIN}' > a.md", b"\xff\xd8\0\0\x90\x91\x92\x93" + PLAIN.encode()),
        (f"'{PLAIN}' >> a.md", PLAIN.encode("utf-16-le")),
        ("'v1.2' >> a.md", f"{OLD}v1.2\r\n".encode("utf-16")),
    ],
)
def test_no_alarm_without_damage_by_the_command(project, command, raw):
    assert answer(project, command, raw) == ([], [])


def test_two_packs_tell_it_once(project, monkeypatch):
    monkeypatch.setattr(write_check, "lint_applies", lambda *_, **__: True)
    (project / "a.md").write_bytes(GONE)
    packs = [plan_of("bern"), plan_of()]
    call = new_call("PostToolUse.PowerShell", packs, tool_input={"command": ADD})
    write_check.check(call)
    assert (call.answer.blocks, call.answer.context) == (told(LOST), [])


def test_it_blocks_once_a_turn(project):
    assert answer(project, ADD, GONE) == (told(LOST), [])
    assert answer(project, ADD, GONE) == ([], told(LOST))


def test_it_does_not_block_if_that_cannot_be_remembered(project, home):
    break_state_folder(home)
    assert answer(project, ADD, GONE) == ([], told(LOST))


def test_it_follows_the_users_settings(project):
    assert answer(project, ADD, GONE, lint="warn") == ([], told(LOST))
    assert answer(project, ADD, GONE, lint="off") == ([], [])
    (project / ".sprag.toml").write_text('ignore = ["a.md"]')
    assert answer(project, ADD, GONE) == ([], [])
