"""MDX, and what site generators and note-taking programs add to Markdown."""

import re
import textwrap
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
        "📌 ",
        "주의! ",
        "예: ",
        "🚀 **Tip** ",
        "**주의할 점:** ",
        "**참고하세요:** ",
        "**알아두세요:** ",
        "**참고(Windows):** ",
        "**역주:** ",
        "**문제점**: ",
        "**사용자 설정** : ",
        "<b>바뀐 점</b>: ",
        "__왜 필요한가:__ ",
        "**Good to know**: ",
        "![icon](a.png) **참고:** ",
        '<img src="a.png"> **덧붙임:** ',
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
        "★★★★★ ",
        "○ 제3조 ",
        "㈜한국 ",
        "😀 ",
        ":smile: ",
        "예! ",
        "![사진](a.png) ",
        "**김철수:** ",
        "**홍길동(기획):** ",
        "**Steve Jobs**: ",
        "**사용자:** ",
        "**화자 2:** ",
        "**Q1:** ",
        "**오류 메시지:** ",
        "**제3조(목적):** ",
        '**잡스:** "',
        "**철수:** 가\n> **영희:** 나\n> **철수:** ",
        "**첫째 계명:** 가\n>\n> — ",
    ],
)
def test_a_quotation_stays_one(opening):
    assert {kind for kind, _ in blocks(f"> {opening}본문\n", "a.md")} == {"quote"}


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("> 본문\n{: .prompt-tip }", "paragraph"),
        ("{: .note }\n> 본문", "paragraph"),
        ("> 본문\n>\n> ```\n> a\n> ```\n{: .notice--info}", "paragraph"),
        ("> 본문\n{: .pull-quote }", "quote"),
        ("{: .note }\n\n> 본문\n\n{: .note }", "quote"),
    ],
)
def test_a_jekyll_class_makes_a_note(text, kind):
    assert blocks(text, "a.md") == [(kind, "본문")]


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


@pytest.mark.parametrize("margin", ["", "    "])
@pytest.mark.parametrize(
    "fence",
    [
        "```md\n- 코드\n\n    ```js\n    코드\n    ```\n코드\n```",
        "~~~\n\t\t~~~\n\t\t코드\n\n\t\t~~~\n~~~",
        "```md\n    - ```js\n      코드\n      ```\n```",
        "```js\n코드\n    ```",
        "10. ```\n    코드\n    ```",
    ],
)
def test_an_mdx_fence_ends_at_its_own_closing_mark(fence, margin):
    text = textwrap.indent(f"{fence}\n\n본문\n\n```\n코드\n```\n끝\n", margin)
    assert texts(text, "a.mdx") == ["본문", "끝"]


@pytest.mark.parametrize("marker", ["- ", "1. ", "> * ", "## ", "\n"])
@pytest.mark.parametrize("price", ["가격: $$", "$$ 정도", "가격 $$$"])
def test_prices_in_two_blocks_are_no_formula(price, marker):
    text = f"{marker}값 {price}\n{marker}본문\n{marker}값 {price}\n"
    assert texts(text, "a.md") == [f"값 {price}", "본문", f"값 {price}"]


@pytest.mark.parametrize("formula", ["식 $$\n코드\n\n- 코드\n$$", "$$ 코드\n+ 코드 $$"])
def test_a_formula_may_hold_what_looks_like_an_item(formula):
    found = " ".join(texts(f"{formula}\n\n본문\n\n$$\n코드\n$$\n", "a.md"))
    assert "본문" in found
    assert "코드" not in found


@pytest.mark.parametrize(
    ("line", "prose"),
    [
        ("[[쪽 이름]]을, [[쪽#절]]을", ["_을, _을"]),
        ("![[그림 이름.png]] ![[그림|삼백]]", ["_ _"]),
        ("[[쪽 이름|**보이는** 글]]을", ["보이는 글을"]),
        ("[[[초안] 쪽]] [[쪽 [둘]]] [[쪽|[새] 글]]", ["_ _ [새] 글"]),
        ("| [[[초안] 쪽|글]] | [[1, 2], 말 [3]] |", ["글", "[[1, 2], 말 [3]]"]),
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
