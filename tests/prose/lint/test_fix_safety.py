"""Where a plain --fix may write. In these texts, § stands for the phrase that has a fix."""

import ast
import configparser
import csv
import json
import random
import tomllib
import unicodedata
from xml.etree.ElementTree import canonicalize

import pytest
from linting import findings

from sprag.prose.lint.fixing import apply_fixes

WRONG, RIGHT = "보여지는", "보이는"

SAFE = [
    ("a.md", "화면에 § 값입니다.\n"),
    ("a.md", "# 제목\n§ 값\n\n## 다음\n"),
    ("a.md", "- 화면에 § 값\n  - § 값\n\n1.  § 값\n\n- [x] § 값\n"),
    ("a.md", "[문서](a.md)와 `a[0]`에 **§** 값(§ 것)은 config.yaml에 있다.\n"),
    ("a.md", "\"인용\"과 '인용' 뒤에, a < b일 때 입력/출력 값이 § 곳.  다음 문장.\n"),
    ("a.md", "---\ntitle: 제목\n---\n§ 값[^1]\n\n[^1]: § 값이다.\n"),
    ("a.md", "> **참고:** § 값이다.\n\n!!! note\n\n    § 값이다.\n"),
    ("a.md", "<!-- § 값 -->\n\n글 <!-- § 값 --> 글\n\n<p>§ 값<br>§ 값</p>\n"),
    ("a.md", "| 가 | 나 |\n|---|---|\n\n§ 값이다.\n\n```\ncode\n```\n§ 값이다.\n"),
    ("-", "§ 값\n"),
    ("README", "§ 값\n"),
    ("notes.txt", "화면에 §\n값입니다.\n"),
    ("a.rst", "제목\n====\n\n``a``\\ 로 § 값::\n\n   code\n\n- § 값이\n  이어진다.\n"),
    ("a.rst", ".. note:: § 값이다.\n\n.. warning::\n\n   § 값이다.\n\n.. § 값\n"),
    ("a.adoc", "= 제목\n\n§ 값이다.\n\n* § 값\n\nNOTE: § 값\n\n// § 값\n"),
    ("a.html", '<html><body><h1>제목</h1><p class="a"><a href="b">글</a>에 § 값</p><ul><li>§ 값'),
    ("a.py", '#!/usr/bin/env python\n# -*- coding: utf-8 -*-\n# § 값\nx = {  # § 값\n"a": 1}\n'),
    ("a.py", "# TODO: § 값\n# FIXME(kim): § 값\n#§ 값\nx  = 1\n"),
    ("a.js", "/**\n * § 값\n * @param {string} a § 값\n * @returns § 값\n */\nf(); // § 값\n"),
    ("a.cs", "/// <summary>§ 값</summary>\n/// <summary>\n/// § 값\n/// </summary>\n"),
    ("a.c", "int a; /* § 값 */\n"),
    ("a.sql", "-- § 값\nselect 1;\n"),
    ("a.sh", "echo a # § 값\n"),
    ("a.yaml", "# § 값\na: b # § 값\n"),
    ("a.toml", "# § 값\na = 1\n"),
    ("a.jsonc", '{"a": 1} // § 값\n'),
    ("a.ini", "; § 값\n"),
    ("a.po", "# § 값\n"),
    ("a.xml", "<a><!-- § 값 --></a>\n"),
    ("a.vue", "<script>\n// § 값\n</script>\n"),
]
UNSAFE = [
    # Programs and data.
    ("a.py", 'T = {"§ 값": "§ 값"}\nassert a == f"{b} § 값"\nre.compile(r"§ 값")\n'),
    ("a.py", '"""§ 값."""\ndef f():\n    """\n    § 값\n\n    # § 값\n    """\n'),
    ("a.py", 'a = "<!-- § 값 --> <li>§ 값</li>"\n'),
    ("a.jsx", "const a = <p>§ 값 <li>§ 값</li></p>;\nconst b = `§ 값`;\n"),
    ("a.sh", "cat <<EOF\n§ 값\n# § 값\nEOF\necho § 값\n"),
    ("a.json", '{"a": "§ 값", "_comment": "§ 값", "//": "§ 값"}'),
    ("a.yaml", "a: § 값\nb: |\n  § 값이다.\n  # § 값\nc: [§ 값]\n"),
    ("a.toml", 'a = "§ 값"\nb = """\n# § 값\n"""\n'),
    ("a.po", '#. § 값\n#: § 값\nmsgid "§ 값"\nmsgstr "§ 값"\n'),
    ("a.properties", "a = § 값 \\\n# § 값\n"),
    ("a.ini", "a = § 값 ; § 값\n"),
    (".env", 'A="첫 줄\n# § 값\n"\n'),
    ("a.csv", "a,§ 값이다.\n"),
    ("a.xml", "<a>§ 값</a>"),
    ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\n§ 값이다.\n"),
    ("a.ipynb", '{"cells": [{"cell_type": "markdown", "source": ["§ 값이다."]}]}'),
    ("a.unknown", "a = 7 % § 값;\n"),
    ("a.log", "§ 값이다.\n"),
    ("list.txt", "§ 값\n다른 값\n"),
    ("list.txt", "1\t§ 값이다.\n\nkey=a § 값이다.\n\n2,a § 값이다.\n"),
    ("expected_1.txt", "§ 값이다.\n"),
    ("data/a.txt", "§ 값이다.\n"),
    ("tests/fixtures/a/b.md", "§ 값이다.\n"),
    ("a.tex", "\\section{§ 값}\n"),
    ("a.org", "* § 값\n"),
    ("a.vue", "<template><p>§ 값</p></template>"),
    ("a.html", "<p>{% blocktrans %}화면에 § 값{% endblocktrans %}</p>"),
    # Headings and terms.
    ("a.md", "## § 값\n\n§ 값\n---\n\n- # § 값\n\n<h2>§ 값</h2>\n\n§ 값\n: 뜻\n"),
    ("a.md", '---\ntitle: § 값\n---\n\n=== "§ 값"\n\n    글\n'),
    ("a.md", "<h2>\n\n§ 값\n\n</h2>\n"),
    ("a.rst", "§ 값\n===========\n\n§ 값\n   뜻\n\n.. rubric:: § 값\n\n.. topic:: § 값\n"),
    ("a.rst", ".. toctree::\n\n   § 값\n\n.. glossary::\n\n   § 값\n\n.. |a| replace:: § 값\n"),
    ("a.adoc", "== § 값\n\n.§ 값\n\n§ 값:: 뜻\n\n§ 값\n~~~~~~\n\n:a: § 값\n"),
    ("a.html", "<title>§ 값</title><h2><b>§ 값</b></h2><dl><dt>§ 값</dt></dl>"),
    ("a.html", '<select><option>§ 값</select><p title="§ 값"><a href="#a">§ 값</a></p>'),
    ("a.txt", "§ 값\n======\n본문이다.\n"),
    ("a.rs", "/// # § 값\nfn a() {}\n"),
    # Links and paths.
    ("a.md", "[§ 값] [화면에\n§ 값][] [글][§ 값]\n\n[§ 값]: a\n[화면에 § 값]: b\n"),
    ("a.md", "[§ 값](#a) ![§ 값](a.png) [글](화면에 § 값) [[a|§ 값]] [화면에 § 값]\n"),
    ("a.md", "#§ 태그, §_값, §-값, 문서/§ 값, §Value\n"),
    ("a.md", "§ 항목.md를 본다.\n\ndocs/화면에 § 항목을 본다.\n\n설정 > § 항목\n"),
    ("a.mdx", "<Trans>§ 값</Trans>\n"),
    ("a.rst", "`§ 값`_ 과 §_ 과 :term:`화면에 § 값` 과 |화면에 § 값| 과 [§]_\n"),
    ("a.adoc", "xref:a[§ 값] <<a,화면에 § 값>> ((화면에 § 값))\n"),
    # Tables.
    ("a.md", "| 가     | 나 |\n|--------|----|\n| § 값 | 다 |\n"),
    ("a.html", "<table><tr><td>§ 값</td></tr></table>"),
    ("a.adoc", "|===\n| § 값 | 나\n|===\n\n,===\n가,화면에 § 값\n,===\n"),
    ("a.txt", "rate  § 값이다.   개\n"),
    ("a.txt", "a    짧다.         개\nrate § 값이다. 개\n"),
    ("a.py", "# rate   § 값   개\n\n# | § 값 |\n\n# │ § 값 │\n"),
    ("a.py", "# a    짧다        개\n# rate § 값 개\n"),
    # What a tool reads in a comment, and code that was commented out.
    ("a.go", "func ExampleA() {\n\t// Output:\n\t// 첫 줄\n\t//\n\t// § 값\n}\n"),
    ("a.go", "//go:generate tool § 값\n\n// @Summary § 값\n\n// CHECK-NEXT: § 값\n"),
    ("a.js", "// #region § 값\n\n// eslint-disable-next-line § 값\n\nf(); // => § 값\n"),
    ("a.js", "/** @param § 값 */\n\n// /^화면에 § 값$/\n"),
    ("a.py", "# %% § 값\n\n# print(f\"화면에 § 값\")\n\n# a = f'화면에 § 값'\n\n# [§ 값] 버튼\n"),
    ("a.sh", "#SBATCH --comment=a § 값\n"),
    ("a.yaml", "# title: § 값\n"),
    ("a.md", "<!-- include: § 값 -->\n"),
]
SAVINGS = {
    "plain": str,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "nfd": lambda text: unicodedata.normalize("NFD", text),
}


def fixed(text, name, *, unsafe=False, pack="korean"):
    found = findings(text, name, pack)
    return apply_fixes(text, [finding for finding in found if finding.is_fixable(unsafe=unsafe)])


@pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)
@pytest.mark.parametrize(("name", "text"), SAFE)
def test_running_prose_is_fixed(name, text, save):
    assert fixed(save(text.replace("§", WRONG)), name) == save(text.replace("§", RIGHT))


@pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)
@pytest.mark.parametrize(("name", "text"), UNSAFE)
def test_other_text_needs_unsafe_fixes(name, text, save):
    wrong = save(text.replace("§", WRONG))
    assert fixed(wrong, name) == wrong
    assert fixed(wrong, name, unsafe=True) != wrong


def test_a_comment_is_a_guess_in_a_file_too_long_for_the_lexer(monkeypatch):
    monkeypatch.setattr("sprag.prose.reading.lexing._LONGEST", 10)
    text = f'a = b % """\n# {WRONG} 값\n"""\n'
    assert findings(text, "a.py")
    assert fixed(text, "a.py") == text


def test_an_ascii_source_file_stays_ascii():
    text = "# \\ud55c\\uae00 \\uc124\\uc815\n"
    assert fixed(text, "a.properties") == text
    assert fixed(text, "a.properties", unsafe=True) == "# 한글 설정\n"


@pytest.mark.parametrize(
    ("pack", "name", "text"),
    [
        ("korean", "a.rst", "+-------------+\n| 보여지는 값 |\n+-------------+\n"),
        ("korean", "a.rst", "===========  ==\n보여지는 값  개\n===========  ==\n"),
        ("korean", "a.hs", "a = (그러나, 둘째 값)\n"),
        ("bern", "a.rst", "Das isch nonig guet gsi\n=======================\n"),
    ],
)
def test_even_an_unsafe_fix_keeps_the_syntax(pack, name, text):
    assert findings(text, name, pack)
    assert fixed(text, name, unsafe=True, pack=pack) == text


PHRASES = ["결과가 보여집니다.", "그러나, 늦었다", "저장되어진 값", "화면에 보여지는 값"]
NOISE = [*"#'\"\\{}[]<>%;|,=:`\n\t", " # ", " // ", "/* ", " */", "<!-- ", " -->", "<li>", "\n# "]


def phrase(chance):
    pieces = [*chance.choices(NOISE, k=chance.randrange(4)), *chance.choices(PHRASES, k=2)]
    chance.shuffle(pieces)
    return " ".join(pieces)


def remark(chance, mark="#"):
    return f"{mark} {chance.choice(PHRASES)}"


def python(chance):
    a, b = phrase(chance), phrase(chance)
    long = '"""' + a.replace("\\", "\\\\").replace('"', '\\"') + '"""'
    in_braces = b.replace("{", "{{").replace("}", "}}")
    statements = [
        f"x = {{{a!r}: {b!r}}}  {remark(chance)}",
        f"def f():\n    {long}\n    return x // 2 == {b!r}",
        f"class A:\n    {b!r}",
        f"y = x % {long}",
        f"z = f{in_braces + ' {x!r:#>9}'!r}",
        f"w = (\n    {a!r}  {remark(chance)}\n    {b!r}\n)",
        "보여지는 = 그러나, 하지만 = 1, 2",
        remark(chance),
    ]
    return "\n".join(chance.choices(statements, k=5)) + "\n"


def json_text(chance):
    keys = [phrase(chance), "_comment", "//", "a"]
    value = {chance.choice(keys): chance.choice([text := phrase(chance), [text]]) for _ in keys}
    return json.dumps(value, ensure_ascii=chance.random() < 0.3, indent=chance.choice([None, 1]))


def toml(chance):
    a, b = (json.dumps(phrase(chance), ensure_ascii=False) for _ in "ab")
    literal = phrase(chance).replace("'", "")
    return f"{a} = {b} {remark(chance)}\n_comment = {a}\nb = '''\n{literal}\n'''\n"


def ini(chance):
    a, b = (phrase(chance).replace("\n", "\n  ").replace("%", "%%") for _ in "ab")
    return f"[s]\n{remark(chance, ';')}\na = {a}\nb = {b}\n"


def ini_value(text):
    parser = configparser.ConfigParser()
    parser.read_string(text)
    return dict(parser["s"])


def xml(chance):
    a, b = (phrase(chance).replace("<", "&lt;").replace('"', "&quot;") for _ in "ab")
    data = phrase(chance)
    return f'<a b="{a}">{remark(chance, "<!--")} -->\n<li>{b}</li><c><![CDATA[{data}]]></c></a>'


def csv_text(chance):
    return "\n".join('1,"' + phrase(chance).replace('"', '""') + '"' for _ in range(3))


@pytest.mark.parametrize(
    ("name", "make", "parse", "has_comments"),
    [
        ("a.py", python, lambda text: ast.dump(ast.parse(text)), True),
        ("a.json", json_text, json.loads, False),
        ("a.toml", toml, tomllib.loads, True),
        ("a.ini", ini, ini_value, True),
        ("a.xml", xml, canonicalize, True),
        ("a.csv", csv_text, lambda text: list(csv.reader(text.splitlines(True))), False),
    ],
)
def test_a_program_reads_the_same_after_a_plain_fix(name, make, parse, has_comments):
    chance = random.Random(11)
    changed = changed_unsafely = 0
    for _ in range(100):
        text = make(chance)
        safe, unsafe = fixed(text, name), fixed(text, name, unsafe=True)
        assert parse(safe) == parse(text), text
        changed += safe != text
        changed_unsafely += parse(unsafe) != parse(text)  # which also shows that it still parses
    assert (changed > 50, changed_unsafely > 50) == (has_comments, True)
