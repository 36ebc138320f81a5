import re
import signal
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from time import process_time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pygments.lexer import RegexLexer
from pygments.token import Text
from reading import blocks

from sprag.prose.reading import lexers, lexing
from sprag.prose.reading.extract import extract

CODE = 'val 이름 = "하나" // 둘\n'
READ = [("string", "하나"), ("comment", "둘")]


@pytest.mark.parametrize(
    "rule",
    [
        pytest.param((r"(a+)+b", Text), id="backtracking"),
        pytest.param(("", Text), id="standing still"),
    ],
)
@pytest.mark.skipif(not hasattr(signal, "SIGVTALRM"), reason="needs a CPU timer")
def test_a_lexer_that_never_ends_is_stopped_and_the_text_is_still_read(monkeypatch, rule):
    endless = type("Endless", (RegexLexer,), {"tokens": {"root": [rule]}})
    monkeypatch.setattr(lexers, "lexer_for", lambda _: endless())
    monkeypatch.setattr(lexing, "_deadline", lambda _: process_time() + 0.05)
    assert blocks("a" * 99 + ' "하나" // 둘', "a.kt") == READ
    assert signal.getsignal(signal.SIGVTALRM) == signal.SIG_DFL
    assert signal.getitimer(signal.ITIMER_VIRTUAL) == (0, 0)


def test_a_huge_file_is_read_without_a_lexer(monkeypatch):
    monkeypatch.delattr(lexers, "lexer_for")
    assert blocks("a\n" * 600_000 + '"하나" // 둘', "a.kt") == READ


def test_code_is_read_outside_the_main_thread():
    with ThreadPoolExecutor() as pool:
        assert pool.submit(blocks, CODE, "a.kt").result() == READ


def test_decomposed_names_do_not_mislead_a_lexer():
    assert blocks(unicodedata.normalize("NFD", CODE), "a.kt") == READ


NAMES = ["c", "cs", "go", "java", "kt", "lua", "php", "pl", "rb", "rs", "sql", "swift", "toml"]
PIECES = [*"`*[](){}$\\#=\"'/;%@ \n", "가", "나 ", "a", "f(a) {", "<<A\n", "A\n", '"""', "/*", "*/"]


@settings(max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.sampled_from(NAMES))
def test_whatever_is_read_traces_back_in_order(text, extension):
    prose = extract(text, f"a.{extension}")
    done = 0
    for syllable in re.finditer("[가나]", prose.text):
        start, end = prose.source_span(*syllable.span())
        assert text[start:end] == syllable[0]
        assert start >= done
        done = end
