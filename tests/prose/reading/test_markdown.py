import pytest
from reading import blocks, origin, texts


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
        "[이름]:\n  코드\n  '코드'",
        "$$\n코드\n\n- 코드\n> 코드\n$$",
        "$$ 코드\n= 코드 $$",
        "> $$\n> 코드\n> $$",
        "<SCRIPT type=module>\n\n코드\n\n</SCRIPT>",
        "<style>\n코드 {}\n</style>",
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
        ("앞 <script>let 코드</script> 뒤", "앞 _ 뒤"),
        ("[필수]: 꼭 적는 값", "[필수]: 꼭 적는 값"),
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


@pytest.mark.parametrize(
    "before", ["<!-- n -->", "<script>a</script>", "<!--\n\nn\n  -->", "# a", "<hr>\n---"]
)
def test_an_indented_line_in_html_is_not_code(before):
    text = f"<div>\n  {before}\n    <p>결과가 보입니다</p>\n</div>\n\n    코드\n"
    assert texts(text, "a.md")[-1].startswith("결과가 보입니다")
    assert origin(text, "a.md", "보입니다") == "보입니다"


def test_markdown_directly_inside_html_is_read_as_markdown():
    text = "<details>\n<summary>요약</summary>\n```\n코드\n\n코드\n```\n- 항목\n\n</details>\n"
    assert blocks(text, "a.md") == [("heading", "요약"), ("item", "항목")]


@pytest.mark.parametrize("name", ["a.md", "a.mdx"])
def test_a_tag_may_end_at_the_start_of_a_line(name):
    text = '<Card\n  title="제목"\n>\n  본문\n</Card>\n'
    assert blocks(text, name) == [("string", "제목"), ("paragraph", "본문")]


@pytest.mark.parametrize(
    "opener", ["<!--", "<script>", "<pre>", "$$", "{% highlight c %}", "<T 형"]
)
def test_what_never_closes_hides_nothing(opener):
    found = blocks(f"{opener}\n\n- 항목\n\n```\n코드\n```\n\n> 인용\n", "a.md")
    assert found[1:] == [("item", "항목"), ("quote", "인용")]


def test_every_link_definition_that_is_a_comment_is_read():
    text = '[//]: # (첫 주석)\n[//]: # "둘째 주석"\n본문\n[comment]: <> (셋째)\n'
    assert blocks(text, "a.md") == [
        ("comment", "첫 주석"),
        ("comment", "둘째 주석"),
        ("paragraph", "본문"),
        ("comment", "셋째"),
    ]


def test_footnotes_and_definitions_with_names_of_one_length_stay_apart():
    text = "[가]와 [나][^가]\n\n[가]: /a\n[나]: /b\n\n[^가]: 첫째\n\n    둘째\n[^나]: 셋째\n"
    assert texts(text, "a.md") == ["가와 나", "첫째", "둘째", "셋째"]


def test_a_row_keeps_the_cells_that_its_header_lacks():
    assert texts("| 가 |\n|---|\n| 나 | 다 |\n", "a.md") == ["가", "나", "다"]


@pytest.mark.parametrize("odd", ["\0", "\ud800", "\udc80", "😀", "\x0c", "\u2028"])
def test_no_character_moves_what_follows_it(odd):
    text = f"{odd}\n\n# {odd}\n\n```\n{odd}코드\n```\n- {odd} 항목\n"
    assert origin(text, "a.md", "항목") == "항목"
    assert "코드" not in "".join(texts(text, "a.md"))


@pytest.mark.parametrize("name", ["a.md", "a.mdx"])
@pytest.mark.parametrize("opener", [">", "> ", "- ", "1. ", "[", "*", "{", "<a ", "[^a]: ", "!!! "])
def test_deep_nesting_loses_no_text(opener, name):
    assert texts(opener * 5000 + "깊은 글\n", name)[-1].endswith("깊은 글")
