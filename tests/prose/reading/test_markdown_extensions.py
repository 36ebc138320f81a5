"""MDX, and what site generators and note-taking programs add to Markdown."""

import unicodedata

import pytest
from reading import blocks, origin, texts

from sprag.prose.reading.extract import extract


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
    "opening",
    [
        "**참고:** ",
        "**참고**: ",
        "**보안 주의 사항**\n> ",
        "__Note__\n>\n> ",
        "<b>Tip:</b> ",
        "Note: ",
        "주의 : ",
        "[중요] ",
        "### 경고\n> ",
        "Hinweis: ",
        "⚠️ ",
        "**💡 알아 둘 것** ",
        "ℹ️ ",
        "※ ",
        ":warning: ",
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_labelled_note_is_no_quotation(opening, form):
    text = unicodedata.normalize(form, f"> {opening}본문\n>\n> > 인용\n")
    *note, inner = blocks(text, "a.md")
    assert "quote" not in dict(note)
    assert inner == ("quote", "인용")


@pytest.mark.parametrize(
    "opening",
    [
        "",
        "홍길동: ",
        "**김 교수:** ",
        "참고 문헌을 보면 ",
        "**정보**는 ",
        '"주의: ',
        "Note that ",
        "[!quote] ",
        "[참고](a.md) ",
        "[![배지](a.svg)](b) ",
        "> **참고:** ",
        "그가 말했다.\n> 참고: ",
    ],
)
def test_a_quotation_stays_one(opening):
    assert {kind for kind, _ in blocks(f"> {opening}본문\n", "a.md")} == {"quote"}


@pytest.mark.parametrize(
    ("line", "prose"),
    [
        ("[[쪽 이름]]을, [[쪽#절]]을", ["_을, _을"]),
        ("![[그림 이름.png]] ![[그림|삼백]]", ["_ _"]),
        ("[[쪽 이름|**보이는** 글]]을", ["보이는 글을"]),
        ("[[쪽]](덧붙임) [[일]](a.md)", ["_(덧붙임) [일]"]),
        ("| [[쪽\\|글]] | [[쪽|말]] |", ["글", "말"]),
    ],
)
def test_a_wiki_link_is_a_name_and_its_label_is_prose(line, prose):
    assert texts(line, "a.md") == prose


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


def test_mdx_leaves_out_modules_expressions_and_indented_fences():
    text = """\
import {
  이름,
} from "./코드"

export function A() {
  const 코드 = 1

  return 코드
}

<Tabs values={[
  {label: '이름표', value: 코드},

]}>
    <Tab>
        ## 제목

        값은 {코드 + 1}이고 {a ? "참인 글" : b}

        - 항목
          ```js
          코드

            코드
          ```
        > 인용

    </Tab>
</Tabs>

{/* 긴

주석 */}

{a && <p>조건 글</p>}
"""
    assert [block for block in blocks(text, "a.mdx") if not block[1].isascii()] == [
        ("string", "이름표"),
        ("heading", "제목"),
        ("paragraph", "값은 _이고"),
        ("string", "참인 글"),
        ("item", "항목"),
        ("quote", "인용"),
        ("comment", "긴 주석"),
        ("paragraph", "조건 글"),
    ]
    assert origin(text, "a.mdx", "항목") == "항목"


@pytest.mark.parametrize(
    "code",
    [
        "import A from '코드'",
        "export const a = `\n코드\n\n코드`",
        "<Code lang='js'>{`\n코드\n\n<b>코드</b>\n`}</Code>",
    ],
)
def test_mdx_code_may_follow_a_heading_and_hold_blank_lines(code):
    found = texts(f"# 제목\n{code}\n\nimport 문을 쓴다\n", "a.mdx")
    assert [words for words in found if words != "_"] == ["제목", "import 문을 쓴다"]


def test_a_template_comment_is_a_comment():
    assert blocks("글 {# 주석 #}", "a.md") == [("paragraph", "글"), ("comment", "주석")]
