import io

import pytest

from sprag.cli.output import render
from sprag.cli.output.result import Fields, Grid, Say, Verbatim


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


def shown(block, kind=Terminal, encoding="utf-8"):
    stream = kind(io.BytesIO(), encoding)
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


def test_a_legacy_code_page_loses_only_what_it_lacks():
    assert shown(Say("✍ 한글"), encoding="cp949") == "? 한글\n"


def test_fields_and_grids_line_up_within_the_terminal(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert shown(Fields([("이름", "a\nb"), ("x", "c")])) == "이름  a\n      b\nx     c\n"
    lines = shown(Grid(["A", "B"], [["한글", "x" * 50]])).splitlines()
    assert lines == ["A     B", "한글  " + "x" * 34, "      " + "x" * 16]
