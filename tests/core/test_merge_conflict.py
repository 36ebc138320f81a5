import pytest

from sprag.core.merge_conflict import conflict_line

CONFLICT = "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("above", range(3))
def test_the_first_conflict_is_found_by_its_line(line_end, above):
    assert conflict_line(("x\n" * above + CONFLICT * 2).replace("\n", line_end)) == above + 1


@pytest.mark.parametrize("text", ["", "a <<<<<<< b\n>>>>>>> c", "<<<<<<< a\n", ">>>>>>> a\n"])
def test_other_text_has_no_conflict(text):
    assert conflict_line(text) is None
