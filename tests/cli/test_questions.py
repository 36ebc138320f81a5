import io
import sys
import unicodedata

import pytest
import typer

from sprag.cli.questions import ask


@pytest.fixture
def answered(monkeypatch):
    def run(typed, *, default, encoding="utf-8"):
        raw = typed.encode() if isinstance(typed, str) else typed
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(raw), encoding))
        return ask("Go on?", default=default)

    return run


@pytest.mark.parametrize(
    "word",
    ["y", " YES ", "네", "네.", "예", "응", "ㅛ", "Ja", "ｙ", unicodedata.normalize("NFD", "네")],
)
def test_yes(answered, word):
    assert answered(f"{word}\n", default=False) is True


@pytest.mark.parametrize("word", ["n", "No", "아니요", "아니오", "ㅜ", "ㅜㅐ", "nei", "nein\r"])
def test_no(answered, word):
    assert answered(f"{word}\n", default=True) is False


@pytest.mark.parametrize(("sent", "locale"), [("cp949", "cp949"), ("utf-8", "ascii")])
def test_any_encoding(answered, sent, locale):
    assert answered("네\n".encode(sent), default=False, encoding=locale) is True


@pytest.mark.parametrize("default", [True, False])
def test_an_unknown_answer_is_asked_again_and_none_is_the_default(answered, capsys, default):
    assert answered(b"maybe\n\xeb\x84\n\n", default=default) is default
    assert capsys.readouterr().out.count("Please answer y for yes") == 2


def test_the_end_of_input_is_no_answer(answered):
    with pytest.raises(typer.Abort):
        answered("", default=True)


def test_a_korean_reader_is_asked_again_in_korean(answered, capsys, monkeypatch):
    monkeypatch.setenv("LANG", "ko_KR.UTF-8")
    assert answered("글쎄\n네\n", default=False) is True
    assert "예는 y, 아니요는 n" in capsys.readouterr().out
