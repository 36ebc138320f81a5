import unicodedata

import pytest
from reading import blocks

from sprag.prose.reading.notes import is_note


@pytest.mark.parametrize("opening", ["★★★★★", "○ 제3조", "㈜한국", "😀", "예!", "**홍길동:**"])
def test_a_review_a_statute_or_a_speaker_stays_a_quotation(opening):
    text = f"> {opening} 결과가 보입니다.\n"
    assert not is_note(text, 0, len(text))


@pytest.mark.parametrize(
    "opening", ["⚠️", "주의!", "**주의할 점:**", "**역주:**", "**Good to know**:", "**알아두세요:**"]
)
def test_a_sign_or_a_label_makes_a_note(opening):
    text = f"> {opening} 결과가 보입니다.\n"
    assert is_note(text, 0, len(text))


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
