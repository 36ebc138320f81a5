"""A new occurrence blocks, a kept one does not, and the user hears of opt-out lines."""

import pytest
from checking import PASSIVE, PLAIN, lines_in, new_call, plan_of
from systems import run_bash

from sprag.hooks.writes import write_check
from sprag.hooks.writes.delivery import REWORDINGS

OFF = "<!-- korean-lint: off -->\n"
NEXT = "<!-- korean-lint: ignore-next-line -->\n"


def use(tool, given, response=None, **options):
    call = new_call(
        "PostToolUse.Write", tool_name=tool, tool_input=given, tool_response=response, **options
    )
    write_check.check(call)
    return call.answer


def write(text, earlier=None, path="a.md", **options):
    return use("Write", {"file_path": path, "content": text}, {"originalFile": earlier}, **options)


def bash(command):
    run_bash(command)
    return use("Bash", {"command": command})


def heredoc(text, sign=">"):
    return bash(f"cat {sign} a.md <<'E'\n{text}E")


def sentence(number):
    return f"{number}번 표가 화면에 보여집니다.\n\n"


@pytest.mark.parametrize("way", ["write", "replace", "append"])
def test_each_new_occurrence_blocks_and_no_old_one(way):
    text = ""
    for number in range(6):
        earlier, text = text, text + sentence(number)
        if way == "write":
            answer = write(text, earlier)
        else:
            answer = heredoc(text) if way == "replace" else heredoc(sentence(number), ">>")
        assert lines_in(answer.blocks) == [2 * number + 1]


def test_a_new_one_blocks_each_time_the_last_was_mended():
    assert all(write(PLAIN + sentence(number), PLAIN).blocks for number in range(6))


def test_a_further_copy_of_a_sentence_is_new():
    assert write(PASSIVE).blocks
    assert len(lines_in(write(f"{PASSIVE}\n{PLAIN}\n{PASSIVE}", PASSIVE).blocks)) == 1
    assert not heredoc(f"{PASSIVE}\n{PASSIVE}").blocks and not heredoc(PASSIVE).blocks


@pytest.mark.parametrize(
    "kept",
    [
        f"# 제목\n\n{PASSIVE}",
        f"- {PASSIVE}",
        f"{PLAIN.strip()} {PASSIVE.strip()} {PLAIN}",
        PASSIVE.replace("결과가 ", "**결과가**  "),
        PASSIVE.replace("\n", "\r\n"),
    ],
)
def test_a_kept_occurrence_never_blocks_twice(kept):
    assert heredoc(PASSIVE).blocks
    assert not heredoc(kept).blocks


def test_rewording_is_no_endless_loop():
    blocks = [bool(heredoc(sentence(number)).blocks) for number in range(6)]
    assert blocks == [True] * REWORDINGS + [False] * (6 - REWORDINGS)
    assert write(sentence(9), prompt_id="the next turn").blocks


@pytest.mark.parametrize(
    ("path", "text", "line"),
    [
        ("a.md", OFF + PASSIVE, "korean-lint: off"),
        ("a.md", OFF, "korean-lint: off"),
        ("a.md", "<!-- Sprag-Lint: ignore-file -->\n", "Sprag-Lint: ignore-file"),
        ("a.md", NEXT + PASSIVE, "korean-lint: ignore-next-line"),
        ("a.py", "x = 1  # sprag-lint: off\n", "sprag-lint: off"),
    ],
)
def test_the_user_hears_of_an_opt_out(path, text, line):
    answer = write(text, path=path, packs=[plan_of(), {**plan_of(), "name": "other"}])
    [notice] = answer.notices
    assert notice.startswith(f"sprag: the model wrote `{line}` in {path}.") and not answer.blocks


def test_by_any_tool(project):
    edit = {"file_path": "e.md", "old_string": PLAIN, "new_string": OFF + PLAIN}
    assert use("Edit", edit, {"originalFile": PLAIN}).notices
    cell = {"notebook_path": "n.ipynb", "new_source": OFF, "edit_mode": "insert"}
    assert use("NotebookEdit", cell).notices
    assert heredoc(OFF).notices
    (project / "b.md").write_text(NEXT + PASSIVE, "utf-8")
    [notice] = bash(f"printf '%s' '{NEXT}{PASSIVE}' >> b.md").notices
    assert "times" not in notice
    assert bash(f"echo '{OFF}' >> b.md").notices


def test_not_of_a_line_that_was_there_before(project):
    assert not write(OFF + PASSIVE, OFF + PLAIN).notices
    assert not heredoc(OFF + PLAIN).notices  # The session has seen that line.
    assert not write(PLAIN + NEXT + PASSIVE, NEXT + PLAIN, path="b.md").notices
    assert not write(NEXT + PLAIN, OFF + NEXT + PLAIN, path="c.md").notices
    (project / "d.md").write_text(OFF, "utf-8")
    assert not bash(f"echo '{PASSIVE}' >> d.md").notices
    assert not bash("cat d.md > e.md").notices


def test_of_each_further_line():
    [notice] = write((NEXT + PASSIVE) * 3, NEXT + PASSIVE).notices
    assert "2 times" in notice


@pytest.mark.parametrize("text", [f"```\n{OFF}```\n", "`korean-lint: off`를 적습니다.\n"])
def test_not_of_a_line_without_effect(text):
    assert not write(text).notices


def test_not_where_nothing_is_checked_and_not_twice(project):
    (project / ".sprag.toml").write_text('ignore = ["old.md"]')
    assert not write(OFF, path="old.md").notices
    assert not write(OFF, packs=[plan_of(lint="off")]).notices
    answers = [write(OFF, PLAIN, entry=entry, tool_use_id="same") for entry in "ab"]
    assert [len(answer.notices) for answer in answers] == [1, 0]


def test_a_mended_sentence_that_comes_back_blocks_but_not_for_ever():
    assert write(PASSIVE).blocks
    assert not write(PLAIN, PASSIVE).blocks
    assert write(PASSIVE, PLAIN).blocks
    assert not write(PASSIVE, PLAIN).blocks
    blocks = [bool(write(PASSIVE, f"{n}. {PLAIN}").blocks) for n in range(2 * REWORDINGS)]
    assert sum(blocks) < REWORDINGS
