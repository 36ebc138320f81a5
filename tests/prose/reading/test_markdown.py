import pytest
from reading import blocks, texts


def test_each_block_has_its_kind():
    text = "# 제목 #\n\n첫 줄\n둘째 줄\n\n- [x] 항목\n  이어짐\n1. 번호\n\n"
    text += "> 인용\n> - 안쪽\n\n밑줄\n===\n"
    assert blocks(text, "a.md") == [
        ("heading", "제목"),
        ("paragraph", "첫 줄 둘째 줄"),
        ("item", "항목 이어짐"),
        ("item", "번호"),
        ("quote", "인용"),
        ("quote", "안쪽"),
        ("heading", "밑줄"),
    ]


@pytest.mark.parametrize(
    "code",
    [
        "```js\n코드\n```",
        "~~~\n코드\n```\n~~~",
        "````md\n```\n코드\n```\n````",
        "    코드\n\n    코드",
        "\t코드",
        "> ```\n> 코드\n> ```",
        "- ```\n  코드\n\n  ```",
        "1.\t```\n\t코드\n\t```",
        "$$\n\\text{코드}\n$$",
        "<pre>\n코드\n\n코드\n</pre>",
        "<script>\nlet a = '코드'\n</script>",
        "[이름]: https://example.org/코드 '코드'",
    ],
)
def test_code_blocks_are_left_out(code):
    assert texts(f"앞\n\n{code}\n\n뒤\n", "a.md") == ["앞", "뒤"]


def test_an_indented_paragraph_in_a_list_is_not_code():
    assert texts("10. 항목\n\n    둘째 문단\n\n        코드\n", "a.md") == ["항목", "둘째 문단"]


def test_a_fence_ends_with_its_quotation():
    assert blocks("> ```\n> 코드\n본문\n", "a.md") == [("paragraph", "본문")]


@pytest.mark.parametrize(
    ("line", "prose"),
    [
        ("보여**집니다** 또 *보여*집니다", "보여집니다 또 보여집니다"),
        ('**"강조"**는 _기울임_은 ~~취소~~다', '"강조"는 기울임은 취소다'),
        ("***둘 다*** **굵게 *함께***", "둘 다 굵게 함께"),
        ("2 * 3과 snake_case_name, *.md, 3~5일", "2 * 3과 snake_case_name, *.md, 3~5일"),
        ("`코드`와 ``a ` b``를, 홀로 ` 하나", "_와 _를, 홀로 ` 하나"),
        ("`줄을\n넘는 코드` 뒤", "_ 뒤"),
        ('[글](주소.md "제목")과 ![그림](a_(1).png)', "글과 그림"),
        ("[![배지](a.svg)](b) [`a]`](c)", "배지 _"),
        ("[필수][중요] 항목[^1]", "[필수][중요] 항목"),
        ("https://example.org/a_b를 열고 <https://example.org> <a@b.kr>", "_를 열고 _ _"),
        ("(https://example.org/wiki/한글).", "(_)."),
        ("\\*별\\* &lt;값&gt; &mdash; &#44032; A&B", "*별* <값> — 가 A&B"),
        ("\\ub204\\ub974 그대로", "\\ub204\\ub974 그대로"),
        ("$x^2$은 식, $5와 $10은 값", "_은 식, $5와 $10은 값"),
        ("보여<b>집니다</b> <code>코드</code> <name>을 <이름>", "보여집니다 _ _을 <이름>"),
        ("{{ user }} 님 {#anchor}", "_ 님"),
        ("않으면\\\n안  \n됩니다", "않으면 안 됩니다"),
    ],
)
def test_inline_markup_is_removed(line, prose):
    assert texts(line, "a.md") == [prose]


def test_reference_links_keep_their_words():
    assert texts("[글][주소]와 [주소]\n\n[주소]: /a\n", "a.md") == ["글와 주소"]


@pytest.mark.parametrize("edge", ["|", ""])
def test_tables_are_split_into_cells(edge):
    rows = ["이름 | 설명", "--- | :-:", "`a|b` | 가 \\| 나"]
    text = "앞 문단\n" + "".join(f"{edge}{row}{edge}\n" for row in rows) + "\n가 | 나\n"
    cells = [("cell", cell) for cell in ("이름", "설명", "_", "가 | 나")]
    assert blocks(text, "a.md") == [("paragraph", "앞 문단"), *cells, ("paragraph", "가 | 나")]


def test_comments_and_attributes_are_blocks_of_their_own():
    text = '<!--\n긴\n\n주석\n-->\n앞 <!-- 짧은 주석 --> 뒤 <img src="그림.png" alt="설명">\n'
    assert blocks(text, "a.md") == [
        ("comment", "긴"),
        ("comment", "주석"),
        ("paragraph", "앞"),
        ("comment", "짧은 주석"),
        ("paragraph", "뒤"),
        ("string", "설명"),
    ]


def test_an_html_table_has_cells():
    text = "<table>\n<tr><td>하나</td><td>둘</td></tr>\n</table>\n"
    assert blocks(text, "a.md") == [("cell", "하나"), ("cell", "둘")]


@pytest.mark.parametrize("matter", ["---\n제목: 새 글\n---", '+++\ntitle = "새 글"\n+++'])
def test_front_matter_gives_its_values(matter):
    assert blocks(f"{matter}\n본문\n", "a.md") == [("string", "새 글"), ("paragraph", "본문")]


def test_a_leading_rule_is_not_front_matter():
    assert texts("---\n\n본문\n\n```\n코드\n```\n\n---\n", "a.md") == ["본문"]


@pytest.mark.parametrize(
    "text",
    ["> [!NOTE]\n> 알림 글", ":::tip\n알림 글\n:::", "!!! note\n\n    알림 글", "[^1]: 알림 글"],
)
def test_admonitions_and_footnotes_are_neither_quotations_nor_code(text):
    [(kind, words)] = blocks(text, "a.md")
    assert words == "알림 글"
    assert kind != "quote"


def test_mdx_has_imports_but_no_indented_code():
    text = 'import A from "./가"\n\n<A title="제목">\n\n    본문 {/* 주석 */}\n\n</A>\n'
    assert texts(text, "a.mdx") == ["제목", "본문", "주석"]


@pytest.mark.parametrize("name", ["-", "A.MD", "docs\\a.Markdown", "a.md.j2"])
def test_names_that_mean_markdown(name):
    assert texts("[글](a)\n\n    코드\n", name) == ["글"]
