import json
import os
import subprocess
import sys
import unicodedata

import pytest
from capped import capped_tool
from checking import (
    BERNESE,
    HABIT,
    PASSIVE,
    PLAIN,
    ZURICH,
    break_state_folder,
    lines_in,
    new_call,
    plan_of,
)
from running import hook_command, payload, run_hook
from systems import make_fifo, native, run_bash

from sprag.clients.claude.adapter import CLAUDE
from sprag.config import paths
from sprag.core import failures, folders, ledger
from sprag.hooks.writes import write_check

OTHER_PASSIVE = "이 값은 밤에 처리되어집니다.\n"


def use(tool, given, response=None, name="PostToolUse.Write", **options):
    call = new_call(name, tool_name=tool, tool_input=given, tool_response=response, **options)
    write_check.check(call)
    return call.answer


def is_silent(answer):
    return not (answer.context or answer.blocks or answer.notices)


def write(text, earlier=None, path="a.md", **options):
    given = {"file_path": os.path.abspath(path), "content": text}
    return use("Write", given, {"originalFile": earlier}, **options)


def edit(earlier, old, new, *, everywhere=False, **options):
    given = {"file_path": "a.md", "old_string": old, "new_string": new, "replace_all": everywhere}
    return use("Edit", given, {"originalFile": earlier}, **options)


def bash(command, name="PostToolUse.Bash", **options):
    run_bash(command, check=False)
    return use("Bash", {"command": command}, name=name, **options)


def test_an_error_blocks_with_line_match_and_fix_and_advice_is_context():
    call = write(f"{PLAIN}\n{PASSIVE}\n{HABIT}")
    [block] = call.blocks
    assert 'a.md:\n- line 3: "보여집니다" -> "보입니다" [double-passive]' in block
    assert "confirm" in block
    assert lines_in(call.context) == [5]


def test_warn_gives_everything_as_context_every_time():
    for _ in range(2):
        call = write(f"{PASSIVE}\n{HABIT}", packs=[plan_of(lint="warn")])
        assert (call.blocks, lines_in(call.context)) == ([], [1, 3])


def test_off_is_silent():
    assert is_silent(write(PASSIVE, packs=[plan_of(lint="off")]))


def test_strict_blocks_on_a_habit():
    assert lines_in(edit(PLAIN, PLAIN, PLAIN + HABIT, packs=[plan_of(strict=True)]).blocks) == [2]


def test_clean_text_leaves_no_trace():
    assert is_silent(write(PLAIN)) and is_silent(write("Hello.\n"))
    assert not os.path.exists(folders.state())


def test_a_finding_blocks_once_a_session_wherever_it_moves():
    assert write(PASSIVE).blocks
    again = write(f"{PLAIN}\n{PASSIVE}\n{OTHER_PASSIVE}")
    assert (lines_in(again.blocks), lines_in(again.context)) == ([5], [3])
    assert write(PASSIVE, path="b.md").blocks
    assert write(PASSIVE, session_id="session-2").blocks


def test_advice_is_told_twice():
    assert [bool(write(HABIT).context) for _ in range(3)] == [True, True, False]


def test_without_a_ledger_nothing_blocks(home):
    break_state_folder(home)
    call = write(f"{PASSIVE}\n{HABIT}")
    assert (call.blocks, lines_in(call.context)) == ([], [1, 3])


def test_of_two_handlers_one_answers():
    first, second = (write(PASSIVE, tool_use_id="same", entry=entry) for entry in "ab")
    assert first.blocks
    assert is_silent(second)


def test_feedback_is_bounded_and_never_blocks_again():
    text = "".join(
        f"값{chr(0xAC00 + n)}되어집니다. 가{chr(0xAC00 + n)}·나다\n\n" for n in range(900)
    )
    first, second = write(text), write(text)
    assert " more\n" in first.blocks[0]
    assert CLAUDE.size("".join(first.blocks + first.context)) < 5000
    assert not second.blocks


@pytest.mark.parametrize("room", [0, 200, 700])
def test_context_respects_the_room_left(room):
    given = {"file_path": "a.md", "content": f"{PASSIVE}\n{HABIT}\n{OTHER_PASSIVE}"}
    call = new_call("PostToolUse.Write", [plan_of(lint="warn")], tool_input=given)
    call.answer.context.append("x" * (CLAUDE.max_context - room))
    write_check.check(call)
    assert CLAUDE.size("\n\n".join(call.answer.context)) <= CLAUDE.max_context
    assert len(call.answer.context) == (2 if room == 700 else 1)


@pytest.mark.parametrize(
    ("earlier", "text", "lines"),
    [
        (PASSIVE, f"{PASSIVE}\n{OTHER_PASSIVE}", [3]),
        (PASSIVE + PLAIN, f"{PLAIN}\n# 제목\n\n{PASSIVE}", []),
        (PLAIN + PASSIVE, PASSIVE + PLAIN + PASSIVE, [1]),
        (PASSIVE, "결과가 새 창에 보여집니다. 확인하세요.\n", []),
        (PASSIVE, "결과가\n화면에\n보여집니다.\n", []),
        (PASSIVE, "목록도 보여집니다.\n결과가 새 화면에 보여집니다.\n", [1]),
        ("빌드가 멈췄다 — 디스크가 찼다.\n", "어제 빌드가 멈췄다 — 디스크가 찼다.\n", []),
        ("빌드가 멈췄다 — 디스크가 찼다.\n", "배포는 끝났다 — 내일 확인한다.\n", [1]),
        ("\ufeff" + PASSIVE.replace("\n", "\r\n") * 2, PASSIVE * 2 + OTHER_PASSIVE, [3]),
        (unicodedata.normalize("NFD", PASSIVE), PASSIVE, []),
    ],
)
def test_a_rewrite_answers_only_for_new_text(earlier, text, lines):
    call = write(text, earlier)
    assert lines_in(call.blocks) == lines


@pytest.mark.parametrize(
    ("earlier", "old", "new", "lines"),
    [
        (f"{PASSIVE}\n{PLAIN}", PLAIN, OTHER_PASSIVE, [3]),
        (PASSIVE, PASSIVE, PASSIVE + PLAIN, []),
        (PASSIVE, "결과가", "출력이", []),
        ("밤에 처리됩니다.\n", "됩", "되어집", [1]),
        ("```\nx\n```\n", "x", PASSIVE, []),
        ("<!-- korean-lint: off -->\n\nx\n", "x", PASSIVE, []),
        ("a\r\n\r\nb\r\n", "a\n\nb", f"a\n\nb\n\n{PASSIVE}", [5]),
    ],
)
def test_an_edit_is_judged_in_its_file(earlier, old, new, lines):
    assert lines_in(edit(earlier, old, new).blocks) == lines


def test_replace_all_reports_every_place():
    call = edit(f"값이 X.\n\n{PASSIVE}\n표가 X.\n", "X", "보여집니다", everywhere=True)
    assert lines_in(call.blocks) == [1, 5]


def test_multi_edit_applies_in_order():
    edits = [
        {"old_string": "X", "new_string": "Y\n\nZ"},
        {"old_string": "Z", "new_string": PASSIVE},
    ]
    call = use(
        "MultiEdit", {"file_path": "a.md", "edits": edits}, {"originalFile": f"{PASSIVE}\nX"}
    )
    assert lines_in(call.blocks) == [5]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize(
    "response", [None, "done", {"originalFile": 3, "structuredPatch": [{"lines": 1}, None]}]
)
def test_an_edit_without_the_earlier_text_is_found_in_the_file(project, encoding, response):
    (project / "a.md").write_text(f"{PASSIVE}\n{OTHER_PASSIVE}", encoding, newline="\r\n")
    given = {"file_path": "a.md", "old_string": PLAIN, "new_string": OTHER_PASSIVE}
    assert lines_in(use("Edit", given, response).blocks) == [3]


@pytest.mark.parametrize("encoding", ["utf-16", "cp949"])
def test_an_edit_of_a_file_in_another_encoding_is_checked_on_its_own(project, encoding):
    (project / "a.md").write_text(f"{PASSIVE}\n{OTHER_PASSIVE}", encoding)
    given = {"file_path": "a.md", "old_string": PLAIN, "new_string": OTHER_PASSIVE}
    [block] = use("Edit", given).blocks
    assert 'a.md, the new text:\n- line 1: "처리되어집니다"' in block


@pytest.mark.parametrize("encoding", ["utf-16", "cp949"])
def test_a_shell_may_write_another_encoding(project, encoding):
    (project / "source").write_text(f"\n{PASSIVE}", encoding)
    assert lines_in(bash("cat source > a.txt").blocks) == [2]


@pytest.mark.parametrize(
    "command",
    [
        "cat > a.py <<'E'\nx\nE\ncat source > b.md",
        "cat source > b.md && cat <<'E' > a.py\nx\nE",
        "cat > b.md <<E\n$(cat source)\nE",
        "cat source > b.md <<'E'\nx\nE",
        ": \"\ncat > a.py <<'E'\n\"\ncat source > b.md",
    ],
)
def test_a_heredoc_in_english_hides_no_other_write(project, command):
    (project / "source").write_text(PASSIVE, "utf-8")
    assert lines_in(bash(command).blocks) == [1]


def test_utf_8_appended_to_a_cp949_file_is_checked_and_an_unreadable_file_is_logged(project):
    (project / "a.txt").write_text(PLAIN, "cp949")
    assert lines_in(bash(f"echo '{PASSIVE.strip()}' >> a.txt").blocks) == [2]
    assert is_silent(bash("cat a.txt > b.txt"))
    assert lines_in(bash(f"cat a.txt > c.txt; echo '{OTHER_PASSIVE}' >> c.txt").blocks) == [3]
    assert "b.txt is not a text file" in (paths.state_folder() / failures.LOG).read_text()


def test_a_response_about_other_text_gives_way_to_the_file(project):
    (project / "a.md").write_text(f"{PLAIN}\n{PASSIVE}", "utf-8")
    given = {"file_path": "a.md", "old_string": "x", "new_string": PASSIVE}
    assert lines_in(use("Edit", given, {"originalFile": "x", "newString": "y"}).blocks) == [3]


@pytest.mark.parametrize("tool", ["Edit", "Write"])
def test_the_patch_tells_which_of_two_equal_lines_is_new(project, tool):
    (project / "a.md").write_text(text := f"{PASSIVE}\n{PASSIVE}", "utf-8")
    given = {"file_path": "a.md", "old_string": "x\n", "new_string": PASSIVE, "content": text}
    patch = [{"newStart": 1, "lines": ["-x", f"+{PASSIVE[:-1]}", " "]}]
    assert lines_in(use(tool, given, {"structuredPatch": patch}).blocks) == [1]


def test_an_edit_of_a_file_that_is_gone_is_judged_by_itself():
    [block] = edit(None, PLAIN, PASSIVE).blocks
    assert "a.md, the new text:\n- line 1:" in block


def notebook(*sources, kind="markdown"):
    cells = [{"cell_type": kind, "id": f"c{n}", "source": s} for n, s in enumerate(sources)]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4})


@pytest.mark.parametrize(
    ("kind", "old", "new", "lines"),
    [
        ("markdown", PLAIN, f"{PLAIN}\n{PASSIVE}", [3]),
        ("markdown", PASSIVE, f"{PASSIVE}\n{OTHER_PASSIVE}", [3]),
        ("markdown", PLAIN, f"```\n{PASSIVE}```", []),
        ("code", "x = 1", f"x = 1\n# {PASSIVE}", [2]),
    ],
)
def test_a_notebook_edit_answers_for_its_cell(kind, old, new, lines):
    given = {"notebook_path": "n.ipynb", "cell_id": "c1", "new_source": new}
    response = {
        "original_file": notebook([PASSIVE], [old], kind=kind),
        "updated_file": notebook([PASSIVE], new, kind=kind),
    }
    call = use("NotebookEdit", given, response)
    assert lines_in(call.blocks) == lines
    assert all("n.ipynb, cell c1:" in block for block in call.blocks)


def test_an_inserted_cell_is_checked_and_a_deleted_one_is_not():
    given = {"notebook_path": "n.ipynb", "new_source": PASSIVE, "cell_type": "markdown"}
    assert is_silent(use("NotebookEdit", {**given, "edit_mode": "delete"}))
    assert lines_in(use("NotebookEdit", {**given, "edit_mode": "insert"}).blocks) == [1]


def test_old_habits_do_not_turn_a_stray_new_one_into_a_block():
    dense = "".join(
        f"{word}, 값이 {n}번 바뀌었습니다.\n\n" for n, word in enumerate(["그러나"] * 12)
    )
    stray = write(dense + HABIT, dense)
    assert (stray.blocks, lines_in(stray.context)) == ([], [25])
    assert write(PLAIN + dense, PLAIN).blocks


@pytest.mark.parametrize(
    ("path", "scope", "is_checked"),
    [
        ("dist/a.md", "all", True),
        ("README", "prose", True),
        ("a.yaml", "all", True),
        ("a.yaml", "prose", False),
        ("node_modules/x/a.md", "all", False),
        ("uv.lock", "all", False),
    ],
)
def test_scope_and_skips(path, scope, is_checked):
    assert bool(write(f"# {PASSIVE}", path=path, packs=[plan_of(scope=scope)]).blocks) == is_checked


@pytest.mark.parametrize("named_by", ["variable", "payload"])
@pytest.mark.parametrize("working_folder", ["project", "."])
def test_a_project_inside_a_vendor_folder_is_checked(home, monkeypatch, named_by, working_folder):
    inner = home / "project" / "vendor" / "app"
    monkeypatch.chdir(home / working_folder)
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(inner) if named_by == "variable" else "")
    answer = write(PASSIVE, path=inner / "a.md", cwd=str(inner if named_by == "payload" else home))
    # Context in place of the block would mean that the ledger could not be written.
    assert (lines_in(answer.blocks), answer.context) == ([1], [])


def test_a_vendor_folder_outside_the_project_is_skipped(home):
    assert is_silent(write(PASSIVE, path=home / "vendor" / "app" / "a.md"))
    assert write(PASSIVE, path=home / "other" / "app" / "a.md").blocks


def test_a_file_over_ten_megabytes_is_a_logged_skip(project):
    assert is_silent(write(PASSIVE * 300_000))
    assert (
        "a.md: it is over the limit of 10 MB" in (paths.state_folder() / failures.LOG).read_text()
    )


@pytest.mark.parametrize(
    "given", [None, [], {"file_path": 3}, {"file_path": "a\0"}, {"command": 3}]
)
@pytest.mark.parametrize("tool", ["Write", "Edit", "MultiEdit", "NotebookEdit", "Bash", "Read"])
def test_odd_input_is_passed_over(tool, given):
    assert is_silent(use(tool, given))


def test_a_fifo_is_never_opened(project):
    make_fifo(project / "a.md")
    assert is_silent(edit(None, "x", PASSIVE))


def test_a_command_answers_for_every_file_that_it_replaced(project):
    (project / "source").write_text(PASSIVE, "utf-8")
    [block] = bash("cat source | tee a.md > b.md").blocks
    assert "a.md:\n- line 1" in block
    assert "b.md:\n- line 1" in block


@pytest.mark.parametrize(
    ("command", "lines"),
    [
        (f"echo '{PLAIN}' >> a.md", []),
        (f"cat >> a.md <<'E'\n\n{PASSIVE}E", [7]),
        ("printf '\\n표가 보여집니다.\\n' >> a.md", [7]),
        ("sed -i 's/X/표가 보여집니다./' a.md", [3, 5]),
        ("sed -i 's/X/끝/' a.md", []),
        (f"echo '{PASSIVE}' >/dev/null", []),
    ],
)
def test_in_a_file_that_a_command_changed_only_its_own_text_counts(project, command, lines):
    (project / "a.md").write_text(f"{PASSIVE}\nX\n\nX\n", "utf-8")
    assert lines_in(bash(command).blocks) == lines


def test_a_command_that_writes_and_fails_is_checked():
    assert bash(f"echo '{PASSIVE}' > a.md; exit 3", name="PostToolUseFailure").blocks


def test_a_write_that_failed_is_not_checked():
    assert is_silent(write(PASSIVE, name="PostToolUseFailure"))


def test_a_file_that_the_command_never_reached_is_not_checked(project):
    (project / "a.md").write_text(PASSIVE, "utf-8")
    os.utime(project / "a.md", (0, 0))
    assert is_silent(bash("false && echo x > a.md", name="PostToolUseFailure"))


@pytest.mark.parametrize(
    ("config", "blocked", "told"),
    [
        ('[levels]\ndouble-passive = "advice"\nadverb-comma = "error"', [3], [1]),
        ('[levels]\ndouble-passive = "off"', [], [3]),
        ('allow = ["화면에 보여집니다"]', [], [3]),
        ('ignore = ["/docs/"]', [], []),
        ('ignore = ["*.md", "!a.md"]', [1], [3]),
    ],
)
def test_the_project_file_is_followed(project, config, blocked, told):
    (project / ".sprag.toml").write_text(config, "utf-8")
    call = write(f"{PASSIVE}\n{HABIT}", "x", path="docs/a.md")
    assert (lines_in(call.blocks), lines_in(call.context)) == (blocked, told)


def test_a_faulty_project_file_is_reported_once_and_the_check_goes_on(project):
    (project / ".sprag.toml").write_text('command = "touch ran"\nallow = ["보여집니다"]', "utf-8")
    first, second = write(f"{PASSIVE}\n{OTHER_PASSIVE}"), write(PASSIVE)
    assert lines_in(first.blocks) == [3]
    assert "'command' is not a known key" in first.notices[0]
    assert not second.notices
    assert "'command'" in (paths.state_folder() / failures.LOG).read_text()


def test_dialect_rules_hold_only_in_a_dialect_session(monkeypatch):
    bern = {"packs": [plan_of("bern")]}
    assert is_silent(write(ZURICH, **bern))
    ledger.Ledger(folders.state(), "session-1").record("bern", ledger.SURE)
    assert not write(BERNESE, **bern).blocks
    assert '"nöd"' in write(ZURICH, **bern).blocks[0]
    monkeypatch.setenv("BERNDEUTSCH_RULES", "mine.md")
    assert is_silent(write(ZURICH, path="b.md", **bern))


def test_dialect_rules_hold_in_the_first_dialect_turn():
    ledger.Ledger(folders.state(), "session-1").write_note("turn.bern", {"dialect": True})
    assert write(ZURICH, packs=[plan_of("bern")]).blocks


@pytest.fixture
def korean_on():
    paths.config_folder().mkdir(parents=True)
    paths.choices_file().write_text('[packs.korean]\nstate = "on"\n')
    run_hook("SessionStart.startup")


def test_a_long_run_of_combining_marks_does_not_hold_up_the_hook(korean_on):
    content = PASSIVE + "a" + "\u0315" * 200_000 + "\u0316" * 200_000
    assert "보여집니다" in capped_tool("Write", file_path="a.md", content=content)["reason"]


def test_a_very_long_path_leaves_room_for_the_finding():
    [block] = write(PASSIVE, path="d/" * 1200 + "a.md").blocks
    assert native('d/a.md:\n- line 1: "보여집니다"') in block


def test_the_spawned_hook_blocks(korean_on, project):
    (project / "b.md").write_text(PASSIVE, "utf-8")
    answer = run_hook("PostToolUse.Bash").json
    assert answer["decision"] == "block"
    assert "보여집니다" in answer["reason"]


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("PostToolUse.Write.subagent", {}),
        ("PostToolUse.Bash", {"tool_input": {"command": "make 2>&1 >/dev/null"}}),
        ("PostToolUse.Bash", {"tool_input": {"command": "cd . && cat >a.py <<'E'\nif a > b:\nE"}}),
        ("UserPromptSubmit", {}),
        ("Stop", {}),
    ],
)
def test_the_common_path_imports_nothing_heavy(korean_on, name, fields):
    sent = payload(name, **fields)
    argv = [sys.executable, "-X", "importtime", *hook_command(sent["hook_event_name"])[1:]]
    log = subprocess.run(argv, input=json.dumps(sent), capture_output=True, text=True).stderr
    ours = log[log.index("sprag.hooks") :]
    imported = {line.rpartition("|")[2].strip() for line in ours.splitlines()}
    assert not imported & {
        "re",
        "json",
        "typing",
        "enum",
        "tomllib",
        "sprag.core.shell.parser",
    }
