import pytest
from editing import offset, span
from hypothesis import given
from hypothesis import strategies as st

from sprag.config.settings import splices
from sprag.editor.positions import Counting, Positions
from sprag.editor.text_edits import edits_between

PIECES = ["a", "é", "한", "😀", "\n", "\r", "\r\n", "\f", "\x85", "\u2028", "\ufffd", "가😀" * 150]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
@given(text=TEXTS, mark=st.sampled_from(["", "\ufeff"]), share=st.floats(0, 1))
def test_an_offset_has_the_position_that_the_protocol_gives_it(encoding, text, mark, share):
    at = round(len(text) * share)
    at -= text[:at].endswith("\r") and text[at:].startswith("\n")
    positions = Positions(text, Counting(encoding), has_mark=bool(mark))
    position = positions.position(at)
    assert offset(mark + text, position, encoding) == at + len(mark)
    assert positions.offset(**position) == at


@given(text=TEXTS, offsets=st.lists(st.integers(0, 400)))
def test_a_position_does_not_depend_on_those_asked_for_before(text, offsets):
    positions = Positions(text, Counting())
    for at in offsets:
        assert positions.position(at) == Positions(text, Counting()).position(at)


def test_a_position_past_an_end_means_that_end():
    positions = Positions("ab\r\ncd", Counting())
    assert [positions.offset(0, 99), positions.offset(1, 99), positions.offset(9, 0)] == [2, 6, 6]


def test_some_editors_keep_a_stray_cr_in_its_line():
    counting = Counting(breaks_at_stray_cr=False)
    assert Positions("a\rb\r\nc", counting).position(2) == {"line": 0, "character": 2}
    assert Positions("a\rb\rc", counting).position(2) == {"line": 1, "character": 0}


@given(old=TEXTS, new=TEXTS)
def test_edits_lead_to_the_new_text_and_have_positions(old, new):
    edits, positions = edits_between(old, new), Positions(old, Counting())
    assert splices.apply(old, edits) == new
    assert [span(old, positions.range(*edit[:2])) for edit in edits] == [e[:2] for e in edits]


def test_an_edit_covers_only_what_changes():
    assert edits_between("one\ntwo\nthree\n", "one\ntoo\nthr33\n") == [(5, 6, "o"), (11, 13, "33")]


def test_no_edit_reaches_across_a_byte_that_is_not_utf_8():
    assert edits_between("a\ufffdb", "x\ufffdy") == [(0, 1, "x"), (2, 3, "y")]
    assert edits_between("a\n\ufffdb", "\ufffdy") == [(0, 2, ""), (3, 4, "y")]
