"""The boxes and tabs that site generators add to Markdown."""

import re

import pytest
from reading import blocks, origin, texts


@pytest.mark.parametrize("name", ["a.md", "a.mdx"])
@pytest.mark.parametrize(
    "text",
    [
        '!!! note "제목"\n    본문',
        '!!! info inline end "제목"\n\n\t본문',
        "!!! 제목\n\n    본문",
        '??? note "제목"\n\n    본문',
        '???+ tip "제목"\n\n    본문',
        '=== "제목"\n\n    본문',
        '===+ "제목"\n    본문',
        '- !!! note "제목"\n\n      본문',
        ":::tip 제목\n본문\n:::",
        "::::tip[제목]\n\n본문\n\n::::",
        "/// tab | 제목\n\n    본문\n\n///",
        "//// note | 제목\n본문\n////",
        "> [!NOTE] 제목\n> 본문",
        ">[!my-faq]- 제목\n>\n> 본문",
    ],
)
def test_a_box_or_a_tab_has_a_title_and_a_body(text, name):
    title, body = blocks(text, name)
    assert title == ("heading", "제목")
    assert body in [("paragraph", "본문"), ("item", "본문")]
    assert origin(text, name, "제목\n본문") == text[text.index("제목") : text.index("본문") + 2]


def test_tabs_nest_and_hold_code():
    text = """\
앞
=== "리눅스"

    첫째

    === "데비안"

        ```sh
        코드

        === "코드"
        ```

        !!! note

            둘째

                코드

=== "맥"
    셋째

뒤

    코드
"""
    assert texts(text, "a.md") == ["앞", "리눅스", "첫째", "데비안", "둘째", "맥", "셋째", "뒤"]


@pytest.mark.parametrize(
    "text",
    [
        "/// tab | a\n\n    본문\n\n        코드\n\n///",
        "/// note\n\n본문\n\n    코드\n\n///",
        '<Tabs>\n  <TabItem value="a">\n\n    본문\n\n        코드\n\n  </TabItem>\n</Tabs>',
        "<Tabs>\n  <Tab>\n    ```\n코드\n    ```\n\n    - 본문\n  </Tab>\n</Tabs>",
        "<Tabs>\n<Tab\n  a='b'>\n\n\t본문\n\n</Tab>\n</Tabs>",
        "{% tabs %}\n    {% tab a %}\n\n    본문\n\n    {% endtab %}\n{% endtabs %}",
        "{{< tabs >}}\n  {{< tab >}}\n\n    본문\n  {{< /tab >}}\n{{< /tabs >}}",
        "<div>\n    <h2>a</h2>\n\n    <!-- n -->\n    <p>본문</p>\n</div>",
        "<div>\n  <p>본문</p>\n\n    <pre>\n코드\n</pre>\n</div>",
        "<details>\n  <summary>본문</summary>\n\n    코드\n\n</details>",
        "<p>본문</p>\n\n    <p>코드</p>",
        "<Badge />\n\n    코드\n\n본문",
        "{% raw %}\n    {% if a %}\n\n    코드\n{% endraw %}\n본문",
        "{% tab a %}\n\n    코드\n\n{% endtab %}\n본문",
        "```\n<Tabs>\n    ```\n    코드\n    ```\n</Tabs>\n```\n본문",
    ],
)
def test_an_indent_that_shows_nesting_is_told_from_code(text):
    found = " ".join(texts(f"{text}\n\n    코드\n\n끝\n", "a.md"))
    assert re.findall("[가-힣]+", found) == ["본문", "끝"]
