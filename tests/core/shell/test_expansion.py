import subprocess

import pytest
from systems import needs_bash

from sprag.core.shell.expansion import UNKNOWN, as_source, expand, placeholder
from sprag.core.shell.parser import MOST_BARS, ShellTree


def values(word, **options):
    return expand(word, lambda name: {"A": ["x"], "HOME": ["/h"]}.get(name, [UNKNOWN]), **options)


@needs_bash
@pytest.mark.parametrize(
    "word",
    [
        r"""a\ b'c "d'"e 'f" """.strip(),
        r'"\a\$A\"\\"',
        "a\\\nb",
        r"$'a\'b\n$A'",
        '$"a"',
        '"$A.${A}_$A글"',
        "${A:-b}${B:-c/d}${B-e}${A:?no}",
        '"a$"',
        "a$/b",
        "~/a",
        "'~'/a~",
        "a{b,c}{d,}",
        "{}'{a,b}'{a",
        "''",
    ],
)
def test_a_word_has_the_values_that_bash_gives_it(word):
    script = f"A=x HOME=/h; unset B; printf '%s\\0' {word}"
    printed = subprocess.run(["bash", "-c", script], capture_output=True, encoding="utf-8").stdout
    assert values(word) == printed.split("\0")[:-1]


@pytest.mark.parametrize(
    "part",
    ['$(dirname "$(a)")', "`a`", "$((1 + (2)))", "${A%x}", "${#A}", "${B:-${C}}", "$$", "$B"],
)
def test_what_only_the_shell_knows_is_one_unknown_part(part):
    assert values(f'"a/{part}/b"') == [f"a/{UNKNOWN}/b"]


def test_without_patterns_only_a_quoted_glob_is_known():
    assert values("*'*'", patterns=False) == [f"{UNKNOWN}*"]


def test_an_inner_shell_gets_the_variables_back():
    assert as_source(f"cd {placeholder('A')}/{UNKNOWN}") == "cd ${A}/${_}"


def test_values_are_bounded_in_number_and_size():
    assert len(values("{a,b}" * 100)) == 64
    assert len(expand("$A" * 1000, lambda name: ["x" * 1000])[0]) < 10_000


def test_the_tree_gives_words_whole_and_as_written():
    tree = ShellTree("tee $A/$B.md '문서' $A글")
    assert tree.words(tree.root.children[0], "argument") == ["$A/$B.md", "'문서'", "$A글"]


def test_thousands_of_bars_leave_the_pipes_around_them():
    table = "| 가 | 나 |\n" * 3000
    tree = ShellTree(f"cat <<EOF | tee a.md\n{table}EOF\necho 글 | tee b.md")
    first, last = tree.root.named_children
    assert table in tree.text(first) and last.type == "pipeline"


def test_an_unfinished_pipeline_of_any_length_has_a_bounded_number_of_commands():
    assert 0 < str(ShellTree("a | " * 3000).root).count("(command ") <= MOST_BARS
