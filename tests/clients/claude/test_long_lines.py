import json

from hypothesis import given
from hypothesis import strategies as st

from sprag.clients.claude.long_lines import with_short_strings

TEXTS = st.text('a"\\\nü', max_size=12)


def in_pieces(value, size):
    raw = json.dumps(value).encode()
    return [raw[start : start + size] for start in range(0, len(raw), size)]


@given(st.dictionaries(TEXTS, TEXTS | st.lists(TEXTS | st.integers())), st.integers(1, 9))
def test_short_strings_stay_wherever_the_pieces_end(value, size):
    assert json.loads(with_short_strings(in_pieces(value, size))) == value


@given(TEXTS.filter(bool), st.integers(500, 509))
def test_a_long_string_keeps_its_start(text, size):
    long, after = json.loads(with_short_strings(in_pieces([text * 5000, "after"], size)))
    assert (text * 5000).startswith(long)
    assert (600 < len(long) <= 4000, after) == (True, "after")
