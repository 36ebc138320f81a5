import io
import json

import pytest

from sprag.cli.output import render
from sprag.cli.output.result import Diff, Fields, Grid, Say, Verbatim


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


def shown(block, kind=Terminal, encoding="utf-8"):
    stream = kind(io.BytesIO(), encoding, newline="\n")
    render.write([block], stream)
    return stream.buffer.getvalue().decode(encoding)


@pytest.fixture(autouse=True)
def narrow(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    monkeypatch.setenv("TERM", "xterm")


def test_a_terminal_gets_wrapped_lines_and_a_pipe_gets_whole_ones():
    text = "한글 " * 8 + "then `sprag korean on` now"
    assert shown(Say(text)) == "한글 " * 7 + "한글\nthen `sprag korean on` now\n"
    assert shown(Say(text), io.TextIOWrapper) == f"{text}\n"


def test_colour_is_for_terminals_without_no_color(monkeypatch):
    assert shown(Say("ok", "good")) == "\x1b[32mok\x1b[0m\n"
    assert shown(Say("ok", "good"), io.TextIOWrapper) == "ok\n"
    monkeypatch.setenv("NO_COLOR", "1")
    assert shown(Say("ok", "good")) == "ok\n"


def test_control_characters_are_made_visible():
    assert shown(Verbatim("a\x1b[2J\r\x9b\u202e")) == "a\\x1b[2J\\r\\x9b\\u202e\n"


def test_a_legacy_code_page_spells_out_what_it_lacks():
    assert shown(Say("✍ 한글"), encoding="cp949") == "\\u270d 한글\n"


def test_fields_and_grids_line_up_within_the_terminal(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert shown(Fields([("이름", "a\nb"), ("x", "c")])) == "이름  a\n      b\nx     c\n"
    lines = shown(Grid(["A", "B"], [["한글", "x" * 50]])).splitlines()
    assert lines == ["A     B", "한글  " + "x" * 34, "      " + "x" * 16]


@pytest.mark.parametrize(
    "start", ["", "a\n", "a\n \t", "a\n\u3000\ufeff", "a\r", "a\u2028", "a\x85"]
)
@pytest.mark.parametrize("command", ["::error::x", "x ##[error]x", "###[a]", "##vso[a]"])
def test_no_block_gives_a_ci_runner_a_command(start, command):
    text = start + command
    blocks = [Say(text), Verbatim(text), Diff(text), Fields([(text, text)]), Grid([text], [[text]])]
    for line in "".join(shown(block, io.TextIOWrapper) for block in blocks).splitlines():
        assert not line.lstrip(" \t\u3000\ufeff").startswith("::")
        assert "##[" not in line and "##vso[" not in line


def test_ordinary_colons_and_hashes_stay():
    text = "::: tip\n## [a](b) std::cout"
    assert shown(Verbatim(text)) == f"{text}\n"


def test_a_line_break_in_a_paragraph_is_an_escape():
    assert shown(Say("in d\nerror: x")) == "in d\\nerror: x\n"


def test_json_keeps_its_value_without_a_command(capsys):
    document = {"path": "d\n::error::x\u2028###[error]y\udcff"}
    render.write_json(document, indent=None)
    [line] = capsys.readouterr().out.splitlines()
    assert json.loads(line) == document and "##[" not in line


def test_a_message_names_the_home_folder_briefly_except_in_commands(home):
    file = home / "a.json"
    short = render.short_path(file)
    assert render.with_short_paths(f"{file} is gone ({file}).") == f"{short} is gone ({short})."
    for kept in (f"Run `rm {file}`.", f"{home}2/a.json", f"/mnt{file}"):
        assert render.with_short_paths(kept) == kept


def test_a_table_wraps_at_spaces_before_it_cuts_a_word(monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    row = ["~/dotfiles/bin/check-line-ends.sh", "it never matches any of the known tools"]
    assert row[0] in shown(Grid(("Command", "State"), [row]))


def test_a_table_cuts_a_long_path_after_a_slash(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    path = "~/dotfiles/claude/hooks/before/guard-files.sh"
    assert "guard-files.sh" in shown(Grid(("Command",), [[path]]))
