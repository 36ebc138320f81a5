import subprocess
import sys

import pytest
from reading import blocks

from sprag.prose.reading import languages
from sprag.prose.reading.lexers import _CORRECTIONS, lexer_for


@pytest.mark.parametrize(
    ("name", "text", "language"),
    [
        ("a.h", "", "cpp"),
        ("a.f90", "", "fortran"),
        ("a.s", "; Several lexers claim this name.", languages.ANY),
        (".zshrc", "", "bash"),
        ("gemfile", "", "ruby"),
        ("cmakelists.txt", "", "cmake"),
        ("build", "#!/bin/sh\n", "bash"),
        ("run", "#!/usr/bin/env -S deno run\n", "javascript"),
        ("run", "#!/usr/bin/unheard\n", languages.ANY),
        ("go", "Some words.", None),
        ("a.patch", "Some words.", None),
    ],
)
def test_a_file_has_the_language_of_its_name_or_first_line(name, text, language):
    assert languages.language_of(name, text) == language


def test_a_language_that_only_pygments_knows_is_read():
    assert blocks("print *, '하나' ! 둘", "a.f90") == [("string", "하나"), ("comment", "둘")]


def test_a_lone_word_is_a_name_only_where_text_must_be_quoted():
    assert blocks("이름", "a.java") == []
    assert blocks("h1 제목", "a.slim") == [("string", "제목")]


@pytest.mark.parametrize("language", sorted(languages._NAMES.keys() - {languages.DATA}))
def test_each_listed_language_has_a_lexer(language):
    alias = languages.JAVASCRIPT if language == languages.TYPESCRIPT else language
    assert lexer_for(language).aliases[0] == alias


@pytest.mark.parametrize(("listed", "state"), _CORRECTIONS)
def test_each_correction_finds_its_state_in_the_lexer(listed, state):
    for language in listed.replace("*", "cpp" if state == "if0" else "javascript").split():
        assert _CORRECTIONS[listed, state][0] in lexer_for(language).tokens[state]


@pytest.mark.parametrize(
    ("name", "text", "unwanted"),
    [
        ("a.md", '+++\na = "값"\n+++\n글\n```py\n# 주석\n```\n', "pygments"),
        ("a.json", '["값"]', "pygments"),
        ("a.rs", "// 주석", "importlib.metadata"),
        ("a.unknown", "// 주석", "importlib.metadata"),
    ],
)
def test_finding_a_reader_imports_little(name, text, unwanted):
    code = "import sys; from sprag.prose.reading.extract import extract;"
    code += f"assert extract({text!a}, {name!r}).text; print(*sys.modules)"
    ran = subprocess.run([sys.executable, "-P", "-c", code], capture_output=True, check=True)
    assert unwanted not in ran.stdout.decode().split()
