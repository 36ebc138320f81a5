import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import origin

from sprag.prose.reading.extract import extract

SAMPLES = {
    "a.md": "---\na: 값\n---\n# 제목\n\n> - 하지 않으면\n>   안 됩니다 `a`\n\n```\n코드\n```\n",
    "a.txt": "제목\n\n하지 않으면\n  안 됩니다\n",
    "a.py": "a = '값'\n# 하지 않으면\n# 안 됩니다\n",
    "a.html": "<p title='값'>하지 않으면\n  <b>안</b> 됩니다</p>\n",
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\n하지 않으면\n안 됩니다\n",
}
SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "nfd": lambda text: unicodedata.normalize("NFD", text),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "no final line end": lambda text: text[:-1],
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", SAMPLES)
def test_every_saving_gives_the_same_prose_and_true_spans(name, saving):
    clean, save = SAMPLES[name], SAVINGS[saving]
    assert extract(save(clean), name).text == extract(clean, name).text
    wrapped = origin(clean, name, "않으면 안 됩니다")
    assert wrapped == clean[clean.index("않으면") : clean.index("됩니다") + 3]
    expected = wrapped if saving in ("bom", "no final line end") else save(wrapped)
    assert origin(save(clean), name, "않으면 안 됩니다") == expected


def test_a_span_holds_the_markup_inside_it_but_none_around_it():
    assert origin("**보여**_집니다_ [글](a)", "a.md", "글") == "글"
    assert origin("**보여***집니다*", "a.md", "보여집니다") == "보여***집니다"
    assert origin("가 &mdash; `코드`", "a.md", "— \ufffc") == "&mdash; `코드`"


def test_invisible_characters_do_not_hide_a_word():
    assert origin("보여\u200b집니다\xa0끝", "a.md", "보여집니다 끝") == "보여\u200b집니다\xa0끝"


def test_every_syllable_of_a_long_decomposed_line_is_traced():
    text = unicodedata.normalize("NFD", "값이 grün 닭과 " * 40).strip()
    prose = extract(text, "a.txt")
    for offset, character in enumerate(prose.text):
        start, end = prose.source_span(offset, offset + 1)
        assert text[start:end] == unicodedata.normalize("NFD", character)


NAMES = ["md", "mdx", "txt", "js", "py", "sh", "html", "xml", "yaml", "rst", "adoc", "srt", "ini"]
NAMES += ["properties", "po", "csv", "ipynb", "json", "unknown"]
PIECES = [*"`*_[]()<>{}$\\&#|:-=\"'/;, \t\r", "\n", "\n", "가", "나 ", "a", "```", "<!--", "-->"]
PIECES += ["<a b=", "://", "/*", "*/", "${", "<<A", "A", "..", '{"cells":[{"source":"', "\\n"]
PIECES += ["[[", "]]", "$$", "!!! ", '=== "', ":::", "[!a]", "{% code %}", "{% endcode %}", "    "]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.sampled_from(NAMES))
def test_any_text_gives_tidy_prose_that_traces_back_in_order(text, extension):
    prose = extract(text, f"a.{extension}", "korean-lint")
    assert all(line and line == line.strip() for line in prose.text.splitlines())
    done = 0
    for offset, character in enumerate(prose.text):
        if character in "가나":
            start, end = prose.source_span(offset, offset + 1)
            assert text[start:end].lstrip("\\") == character
            assert start >= done
            done = end
