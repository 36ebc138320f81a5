from markdown_it import MarkdownIt

from sprag.cli.output.markdown_text import as_markdown
from sprag.cli.output.result import Fields, Say, Verbatim


def test_only_backticks_are_markup_and_examples_stay_as_they_are():
    blocks = [
        Say("Title", "heading"),
        Fields([("Level", "*a* <b> `*c*` [d](e) _f_")]),
        Verbatim("  ```\n  *g*\n  ```"),
    ]
    assert MarkdownIt().render(as_markdown(blocks)) == (
        "<p><strong>Title</strong></p>\n"
        "<p><strong>Level:</strong> *a* &lt;b&gt; <code>*c*</code> [d](e) _f_</p>\n"
        "<pre><code>```\n*g*\n```\n</code></pre>\n"
    )
