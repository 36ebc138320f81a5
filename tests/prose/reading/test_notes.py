import pytest

from sprag.prose.reading.notes import is_note


@pytest.mark.parametrize("opening", ["★★★★★", "○ 제3조", "㈜한국", "😀", "예!", "**홍길동:**"])
def test_a_review_a_statute_or_a_speaker_stays_a_quotation(opening):
    assert not is_note(f"> {opening} 결과가 보입니다.\n", 0)


@pytest.mark.parametrize(
    "opening", ["⚠️", "주의!", "**주의할 점:**", "**역주:**", "**Good to know**:", "**알아두세요:**"]
)
def test_a_sign_or_a_label_makes_a_note(opening):
    assert is_note(f"> {opening} 결과가 보입니다.\n", 0)
