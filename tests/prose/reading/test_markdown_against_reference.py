"""Our scanner and markdown-it-py must agree on which words are prose and which are code."""

import itertools
import re

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from sprag.prose.reading.extract import extract

REFERENCE = MarkdownIt("commonmark")
PREFIXES = ["> ", ">", "- ", "* ", "1. ", "2) ", " ", "  ", "   ", "    ", "-   "]
MARKERS = ["", "", "```", "````", "~~~", "``` W", "# W", "## W #", "---", "===", "* * *", "-"]
INLINES = ["W", "W", "`W`", "``W ` W``", "`", "*W*", "**W**", "_W_", "[W](W)", "![W](W)", "\\`W"]

contents = st.sampled_from(MARKERS) | st.lists(st.sampled_from(INLINES), max_size=3).map(" ".join)
prefixes = st.lists(st.sampled_from(PREFIXES), max_size=3).map("".join)
# markdown-it-py departs from CommonMark where a marker follows four spaces: it lets `>` continue a
# quotation, and other markers end a lazily continued paragraph.
DISPUTED = re.compile(r"^[ >]*? {4}(?:[-#>=]|\* |\d|```|~~~)")
lines = st.tuples(prefixes, contents).map("".join).filter(lambda line: not DISPUTED.match(line))


def numbered(template):
    """Every W becomes a word that occurs only once."""
    numbers = itertools.count()
    return re.sub("W", lambda _: f"말{next(numbers)}", template)


def reference_prose(tokens):
    for token in tokens:
        if token.children:
            yield from reference_prose(token.children)
        elif token.type == "text":
            yield token.content


def words(text):
    return re.findall(r"말\d+", text)


def check(text):
    expected = words(" ".join(reference_prose(REFERENCE.parse(text))))
    assert words(extract(text, "a.md").text) == expected


@settings(max_examples=600)
@given(st.lists(lines, max_size=8))
def test_the_same_words_are_prose(document):
    check(numbered("앞\n\n" + "\n".join(document)))
