"""Our reader and markdown-it-py must agree on which words are prose and which are code."""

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

# Inside HTML we read Markdown's blocks as such, unlike CommonMark, so none are generated there.
TAGS = ["<div>", "</div>", "<p>W</p>", '<img alt="W">', "<td>W", "<details>W"]
ENCLOSED = ["<!-- W -->", "<!-- W --> W", "<!--\nW\n-->", "<script>\nW\n</script>", "<pre>W</pre>"]
indents = st.sampled_from(["", "  ", "    ", "      ", "\t"])
html_lines = st.tuples(indents, st.sampled_from([*TAGS, *ENCLOSED, "W", "<b>W</b>"])).map("".join)


@st.composite
def html_blocks(draw):
    first = draw(st.sampled_from(TAGS))
    block = "\n".join([first, *draw(st.lists(html_lines, max_size=5))])
    block = draw(st.sampled_from([block, block, *ENCLOSED]))
    opener, margin = draw(st.sampled_from([("", ""), ("> ", "> "), ("- ", "  ")]))
    return "\n" + opener + block.replace("\n", "\n" + margin) + "\n"


def numbered(template):
    """Every W becomes a word that occurs only once."""
    numbers = itertools.count()
    return re.sub("W", lambda _: f"말{next(numbers)}", template)


def reference_prose(tokens):
    for token in tokens:
        if token.children:
            yield from reference_prose(token.children)
        elif token.type in ("text", "html_inline"):
            yield token.content
        elif token.type == "html_block":
            yield re.sub(r"(?s)<(script|pre)>.*?</\1>", "", token.content)


def words(text):
    return re.findall(r"말\d+", text)


def check(text):
    expected = words(" ".join(reference_prose(REFERENCE.parse(text))))
    assert words(extract(text, "a.md").text) == expected


@settings(max_examples=600)
@given(st.lists(lines, max_size=8))
def test_the_same_words_are_prose(document):
    check(numbered("앞\n\n" + "\n".join(document)))


@settings(max_examples=400)
@given(st.lists(html_blocks() | lines, max_size=5))
def test_the_same_words_are_prose_in_and_around_html(document):
    check(numbered("앞\n\n" + "\n".join(document)))
