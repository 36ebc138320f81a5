import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sprag.core import fast_json

values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e9, 1e9) | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=10,
)


@given(values)
def test_agrees_with_the_json_module(value):
    assert fast_json.loads(json.dumps(value, indent=1)) == value
    assert fast_json.dumps(value) == json.dumps(value, ensure_ascii=False)


@pytest.mark.parametrize("text", ["", "{", "{} x", '{"a": 1,}', "[" * 100_000], ids=len)
def test_bad_input_is_a_value_error(text):
    with pytest.raises(ValueError):
        fast_json.loads(text)
