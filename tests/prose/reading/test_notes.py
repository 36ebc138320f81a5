import pytest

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
