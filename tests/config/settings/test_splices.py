"""Edits land on the right bytes, wherever in the file they fall and whatever stands beside them."""

from dataclasses import FrozenInstanceError

import pytest
from settings_samples import document


@pytest.mark.parametrize("margin", ["", " ", "\n\n\n"])
def test_a_list_left_open_is_filled_at_any_offset(margin):
    edited = document(margin + '{\n "a": [\n ]\n}').extend(("a",), [1])
    assert edited.text == margin + '{\n "a": [\n  1\n ]\n}'


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('{\n "a": {"b": []}\n}', '{\n "a": {"b": [1]}\n}'),
        ('{\n "a": {\n  "b": []\n }\n}', '{\n "a": {\n  "b": [\n   1\n  ]\n }\n}'),
    ],
)
def test_an_empty_list_opens_only_if_its_parent_is_open(before, after):
    assert document(before).extend(("a", "b"), [1]).text == after


@pytest.mark.parametrize(
    ("before", "after"), [("[0,\n 1, 2]", "[0,\n 1, 2, 3]"), ("[0, 1,\n 2]", "[0, 1,\n 2,\n 3]")]
)
def test_a_new_item_is_set_off_like_the_last_one(before, after):
    assert document(f'{{"a": {before}}}').extend(("a",), [3]).text == f'{{"a": {after}}}'


def test_the_first_member_gives_the_colon():
    assert document('{"a":0, "b" : 0}').put(("c",), 1).text == '{"a":0, "b" : 0,"c":1}'


@pytest.mark.parametrize("newline", ["\n", "\r"])
def test_a_margin_is_found_after_a_leading_line_break(newline):
    edited = document(newline + "  {}").put(("a",), 1)
    assert edited.text == '\n  {\n    "a": 1\n  }'.replace("\n", newline)


def test_a_long_blank_file_keeps_its_blanks():
    assert document(" " * 300 + "\n").put(("a",), 1).text == " " * 300 + '\n{\n  "a": 1\n}\n'


def test_every_object_on_the_way_to_a_value_is_made():
    assert document('{"a":{}}').put(("a", "b", "c", "d"), 1).text == '{"a":{"b":{"c":{"d":1}}}}'


def test_a_late_item_goes_alone():
    assert document('{"a":[0,1,2,3,4,5]}').remove(("a", 4)).text == '{"a":[0,1,2,3,5]}'


def test_paths_that_are_removed_together_all_name_the_first_document():
    edited = document('{"a":[0,[1,2],[3,4]]}').remove(("a", 0), ("a", 1, 0))
    assert edited.text == '{"a":[[2],[3,4]]}'


def test_text_and_value_cannot_be_set_apart():
    with pytest.raises(FrozenInstanceError):
        document("{}").text = '{"a": 1}'
