"""The template tags that site generators add to Markdown."""

import pytest
from reading import blocks, texts

from sprag.prose.reading.extract import extract


@pytest.mark.parametrize("body", ["코드", "코드\n\n> 코드", "```\n코드", "<!--\n{{ 코드 }}"])
@pytest.mark.parametrize(
    ("opener", "closer"),
    [
        ("{% highlight python linenos %}", "{% endhighlight %}"),
        ("{%- codeblock lang:js -%}", "{%- endcodeblock -%}"),
        ('{{< highlight go "linenos=table" >}}', "{{< / highlight >}}"),
        ("{{% code %}}", "{{% /code %}}"),
    ],
)
def test_the_body_of_a_template_block_for_code_is_left_out(opener, body, closer):
    text = f"앞\n{opener}\n{body}\n{closer}\n뒤 {opener}코드{closer} 끝 <!-- 주석 -->\n"
    assert blocks(text, "a.md") == [
        ("paragraph", "앞"),
        ("paragraph", "뒤 _ 끝"),
        ("comment", "주석"),
    ]


@pytest.mark.parametrize(
    ("opener", "closer"),
    [
        ("{% if 조건 %}", "{% endif %}"),
        ("{% note %}", "{% endnote %}"),
        ('{% hint style="info" %}', "{% endhint %}"),
        ("{{< hint info >}}", "{{< /hint >}}"),
        ("{% code-tabs %}", "{% endcode-tabs %}"),
        ("`{% highlight %}`", "`{% endhighlight %}`"),
    ],
)
def test_the_body_of_any_other_template_block_is_prose(opener, closer):
    assert texts(f"{opener}\n\n본문\n\n{closer}\n", "a.md") == ["_", "본문", "_"]


def test_a_tag_that_a_fence_shows_opens_nothing():
    text = "```\n{% highlight c %}\n$$\n```\n본문\n```\n$$\n{% endhighlight %}\n```\n끝\n"
    assert texts(text, "a.md") == ["본문", "끝"]


def test_a_directive_in_a_template_block_for_code_is_an_example():
    text = "{% highlight text %}\nkorean-lint: off\n{% endhighlight %}\n"
    assert not extract(text, "a.md", "korean-lint").opted_out


def test_a_template_comment_is_a_comment():
    assert blocks("글 {# 주석 #}", "a.md") == [("paragraph", "글"), ("comment", "주석")]
