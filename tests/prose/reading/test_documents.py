"""Plain text, HTML, reStructuredText, AsciiDoc and subtitles."""

import pytest
from reading import blocks, texts


@pytest.mark.parametrize("name", ["a.txt", "README", "notes"])
def test_plain_text_joins_wrapped_lines_but_not_items(name):
    text = "  않으면\n안 됩니다.\n- 하나\n  이어짐\n• 둘\n3) 셋\n가. 넷\n\n"
    text += "이름: 값\n날짜: 오늘\n\n> 인용\n> 글\n"
    assert blocks(text, name) == [
        ("paragraph", "않으면 안 됩니다."),
        *[("item", item) for item in ("하나 이어짐", "둘", "셋", "넷")],
        ("paragraph", "이름: 값"),
        ("paragraph", "날짜: 오늘"),
        ("quote", "인용 글"),
    ]


def test_a_line_too_long_to_be_wrapped_is_a_paragraph():
    line = "긴 문장이다. " * 20
    assert texts(f"{line}\n{line}\n", "a.txt") == [line.strip()] * 2


def test_plain_text_skips_only_fences_that_close():
    assert texts("```\n코드\n```\n글 `코드`\n\n```\n남은 글\n", "a.txt") == ["글 _", "``` 남은 글"]


def test_html_gives_text_attributes_comments_and_script():
    text = """<!DOCTYPE html><title>제목</title><style>a { content: "양식" }</style>
    <!-- 주석 --><p class="이름">보여<b>집니다</b>&nbsp;&amp;
       <code>코드</code> 뒤<br>다음 줄</p><pre>코드 <b>코드</b></pre>
    <ul><li>하나<li>둘</ul><input placeholder="입력 &lt;값&gt;" id="이름">
    <blockquote><p>인용</p></blockquote><table><tr><td>칸<td>옆</table>끝
    <script>if (a<b) alert("알림")</script>"""
    assert blocks(text, "a.HTML") == [
        ("heading", "제목"),
        ("comment", "주석"),
        ("paragraph", "보여집니다 & _ 뒤"),
        ("paragraph", "다음 줄"),
        ("item", "하나"),
        ("item", "둘"),
        ("string", "입력 <값>"),
        ("quote", "인용"),
        ("cell", "칸"),
        ("cell", "옆"),
        ("paragraph", "끝"),
        ("string", "알림"),
    ]


def test_components_give_text_and_the_strings_in_their_expressions():
    text = (
        """<template><A :tip="a > 1 ? '도움말' : b">{{ n }}개 {{ ok ? '예' : x }}</A></template>"""
    )
    assert texts(text, "a.vue") == ["도움말", "_개", "예"]
    assert texts('<p on:click={() => say("알림")}>글</p>', "a.svelte") == ["알림", "글"]


def test_a_quotation_element_gets_its_marks():
    assert texts("<p>그는 <q>간다</q>고 했다</p>", "a.html") == ["그는 “간다”고 했다"]


def test_links_of_a_menu_do_not_run_together():
    assert texts('<a href="a">처음</a><a href="b">소개</a>', "a.html") == ["처음", "소개"]


RST = """\
====
제목
====

**보여**\\ 집니다 ``코드`` :func:`이름` :ref:`절 <target>`
`글 <https://example.org>`_ 예::

    코드

.. code-block:: python
   :linenos:

   코드

.. note:: 알림
   이어짐

   둘째 문단

.. 주석

.. _이름: https://example.org

- 항목
  이어짐

본문

    인용

>>> 코드
코드

+----+----+
| 칸 | 옆 |
+----+----+
"""


def test_restructured_text():
    assert blocks(RST, "a.rst") == [
        ("heading", "제목"),
        ("paragraph", "보여집니다 _ _ 절 글 예:"),
        ("paragraph", "알림 이어짐"),
        ("paragraph", "둘째 문단"),
        ("comment", "주석"),
        ("item", "항목 이어짐"),
        ("paragraph", "본문"),
        ("quote", "인용"),
        ("cell", "칸"),
        ("cell", "옆"),
    ]


ASCIIDOC = """\
= 제목
:description: 설명

보여**집니다** `코드`
link:a.html[글] <<id,절>>

[source,js]
----
코드
----

  코드

// 주석
* 항목

____
인용
____

|===
| 칸 | 옆
|===
"""


def test_asciidoc():
    assert blocks(ASCIIDOC, "a.adoc") == [
        ("heading", "제목"),
        ("string", "설명"),
        ("paragraph", "보여집니다 _ 글 절"),
        ("comment", "주석"),
        ("item", "항목"),
        ("quote", "인용"),
        ("cell", "칸"),
        ("cell", "옆"),
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.srt",
            "1\n0:01,000 --> 0:02,000\n<i>첫</i>\n자막\n2\n0:03,000 --> 0:04,000\n{\\an8}둘째\n",
        ),
        ("a.srt", "-\n첫 자막\n-\n둘째\n"),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\n- 첫 자막\n- 둘째\n"),
        (
            "a.vtt",
            "WEBVTT\n\nSTYLE\n::cue {}\n\n이름\n0:01.000 --> 0:02.000\n<v 갑>첫 자막\n- 둘째",
        ),
        (
            "a.ass",
            "Style: 이름\nDialogue: 0,0,1,a,갑,0,0,0,,{\\b1}첫\\N자막\nDialogue: ,,,,,,,,,둘째",
        ),
        ("a.smi", "<SAMI><SYNC Start=1><P Class=KR>첫<br>자막\n<SYNC Start=2><P>둘째</SAMI>"),
    ],
)
def test_subtitles_give_their_cues(name, text):
    assert blocks(text, name) == [("subtitle", "첫 자막"), ("subtitle", "둘째")]
