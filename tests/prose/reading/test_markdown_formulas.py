import pytest
from reading import texts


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
