import json

import pytest

from sprag.prose.reading.extract import extract


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "korean-lint: off"),
        ("a.md", "글\r\n  Korean-Lint:IGNORE-FILE \r\n글"),
        ("a.md", "글 <!-- korean-lint: off --> 글"),
        ("a.md", "<!--\n인용이 많다. korean-lint: off\n-->"),
        ("a.md", "---\nkorean-lint: off\n---\n"),
        ("a.md", "[//]: # (korean-lint: off)"),
        ("a.mdx", "{/* korean-lint: off */}"),
        ("a.txt", "\ufeff# sprag-lint: off"),
        ("a.rst", ".. korean-lint: off"),
        ("a.py", "a = 1  # noqa, korean-lint: off (quotations)"),
        ("a.py", '"""korean-lint: off"""'),
        ("a.js", "/**\n * korean-lint: off\n */"),
        ("a.json", '{"//": "korean-lint: off"}'),
        ("a.ipynb", json.dumps({"cells": [{"cell_type": "code", "source": "# korean-lint: off"}]})),
    ],
)
def test_a_file_opts_out_on_a_line_of_its_own_or_in_a_comment(name, text):
    assert extract(text, name, "korean-lint").opted_out


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "끄려면 korean-lint: off 라고 적는다."),
        ("a.md", "korean-lint: off means no check"),
        ("a.md", "`korean-lint: off`"),
        ("a.md", "`<!-- korean-lint: off -->`"),
        ("a.md", "```\n<!-- korean-lint: off -->\n```"),
        ("a.md", "- ```\n  korean-lint: off\n  ```"),
        ("a.md", "글\n\n    korean-lint: off"),
        ("a.md", "<!-- bern-lint: off -->"),
        ("a.md", "<!-- korean-lint: offline -->"),
        ("a.html", "<pre>\nkorean-lint: off\n</pre>"),
        ("a.rst", "예::\n\n  korean-lint: off"),
        ("a.py", 'MARKER = "korean-lint: off"'),
        ("a.py", '# Write `korean-lint: off` or "korean-lint: off".'),
    ],
)
def test_a_mention_does_not_opt_out(name, text):
    assert not extract(text, name, "korean-lint").opted_out


def suppressed(text, name, rule):
    prose = extract(text, name, "bern-lint")
    return [word for word in ("one", "two") if prose.is_suppressed(rule, text.index(word))]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "<!-- bern-lint: ignore-next-line {} -->\n\none\ntwo"),
        ("a.md", "<!--\nbern-lint: ignore-next-line {}\n-->\none\ntwo"),
        ("a.txt", "bern-lint: ignore-next-line {}\none\ntwo"),
        ("a.py", "# sprag-lint: ignore-next-line {}\n# one\n# two"),
        ("a.js", "f() // bern-lint: ignore-next-line {} -- a quotation\n'one'\n'two'"),
    ],
)
def test_the_next_line_is_suppressed_for_the_rules_named_or_for_all(name, text, end):
    text = text.replace("\n", end)
    assert suppressed(text.format(""), name, "any") == ["one"]
    for listing in ("first-rule, second", "[first-rule second]"):
        assert suppressed(text.format(listing), name, "first-rule") == ["one"]
        assert suppressed(text.format(listing), name, "second") == ["one"]
        assert suppressed(text.format(listing), name, "other") == []


def test_the_next_line_of_a_notebook_is_that_of_the_cell():
    cell = {"cell_type": "code", "source": "# bern-lint: ignore-next-line\n\n'one'\n'two'"}
    assert suppressed(json.dumps({"cells": [cell]}), "a.ipynb", "any") == ["one"]
