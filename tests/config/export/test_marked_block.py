import pytest
from hypothesis import given
from hypothesis import strategies as st

from sprag.config.export.marked_block import created_by_us, find_block, with_block, without_block
from sprag.errors import SpragError

texts = st.text("a \r\n", max_size=8)
fenced = st.lists(st.sampled_from(["```", "```sh", "````", "~~~", "a"]), max_size=4).map("\n".join)
PACKS = ["bern", "bern-old", "korean"]


def remove(text, pack):
    return without_block(text, find_block(text, pack))


@given(texts, st.permutations(PACKS))
def test_blocks_leave_in_any_order_without_a_trace(original, order):
    text = original
    for pack in PACKS:
        text = with_block(text, pack, "one\n\ntwo", 0)
    for pack in order:
        assert with_block(text, pack, "one\n\ntwo", 0) == text
        text = remove(text, pack)
    assert text == original


@pytest.mark.parametrize(
    ("original", "added", "left"),
    [
        ("a\n", "b\n", "a\nb\n"),
        ("a\r\n", "\r\nb", "a\r\n\r\nb"),
        ("a", "\nb\n", "a\nb\n"),
        ("a", "b\n", "a\nb\n"),
        ("", "b\n", "b\n"),
    ],
)
def test_text_added_after_the_block_stays(original, added, left):
    text = with_block(original, "bern", "old", 0) + added
    assert with_block(text, "bern", "new", 0) == text.replace("old", "new")
    assert remove(text, "bern") == left


def test_a_marker_quoted_in_a_sentence_is_the_users_text():
    assert find_block("It ends at `<!-- sprag:end bern -->`.", "bern") is None


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("fence", ["```", "````", "~~~", "  ```"])
@pytest.mark.parametrize("end", ["", "<!-- sprag:end bern -->\n"])
def test_markers_in_a_code_block_are_the_users_example(fence, newline, end):
    example = f"{fence}md\n<!-- sprag:begin bern v1 created=1 -->\nmine\n{end}{fence}\n"
    example = example.replace("\n", newline)
    assert (find_block(example, "bern"), created_by_us(example)) == (None, 0)
    text = with_block(example, "bern", "rules", 0)
    assert with_block(text, "bern", "rules", 0) == text
    assert remove(text, "bern") == example


def test_a_block_between_two_code_blocks_is_found():
    code = "1. ```sh\n   make\n   ```\n"
    assert remove(with_block(code, "bern", "rules", 0) + code, "bern") == code * 2


@given(fenced, fenced, st.permutations(PACKS))
def test_no_fence_in_the_text_or_the_rules_hides_a_block(original, rules, order):
    text = original
    for pack in PACKS:
        text = with_block(text, pack, rules, 0)
    for pack in order:
        text = remove(text, pack)
    assert text == original


@pytest.mark.parametrize(
    "text",
    [
        "<!-- sprag:begin bern v1 -->\nmine",
        "mine\n<!-- sprag:end bern -->",
        "<!-- sprag:end bern -->\n<!-- sprag:begin bern v1 -->",
        "<!-- sprag:begin bern -->\n<!-- sprag:end bern -->",
        "<!-- sprag:begin bern v1 -->\n<!-- sprag:end bern -->\n" * 2,
        "<!-- sprag:begin bern v1 -->\n<!-- sprag:begin korean v1 -->\n<!-- sprag:end bern -->",
    ],
)
def test_damaged_markers_are_refused(text):
    with pytest.raises(SpragError, match="damaged"):
        find_block(text, "bern")


def test_a_newer_block_is_refused():
    with pytest.raises(SpragError, match="newer"):
        find_block("<!-- sprag:begin bern v2 -->", "bern")


def test_rules_cannot_bring_their_own_marker():
    with pytest.raises(SpragError, match="contain a sprag marker"):
        with_block("", "bern", "a\n<!-- sprag:end bern -->", 0)
