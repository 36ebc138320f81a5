import textwrap

import pytest
from reading import blocks, origin, texts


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
