import pytest
from settings_samples import CHIP, THEIRS, document, group, ours, slot, stop, wrap

from sprag.config.settings.entries import add_entries, lost_entries


def allow(*rules):
    return {"permissions": {"allow": list(rules)}}


@pytest.mark.parametrize(
    ("before", "after", "lost", "merged"),
    [
        ({"a": 1, "b": 1}, {"b": 2, "c": 3}, ["a"], {"a": 1, "b": 2, "c": 3}),
        (allow("A", "B"), allow("C", "B"), ["permissions.allow: A"], allow("C", "B", "A")),
        (allow("A"), {"permissions": None}, ["permissions.allow: A"], allow("A")),
        (allow("A"), {"permissions": "x"}, ["permissions.allow: A"], {"permissions": "x"}),
        ({"env": {"A": "1"}}, {"env": {"B": "2"}}, ["env.A"], {"env": {"A": "1", "B": "2"}}),
        ({"env": {"A": ["x"]}}, {}, ["env.A: ***"], {"env": {"A": ["x"]}}),
        ({"x": [{"y": 1}]}, {"x": []}, ["x: an item"], {"x": [{"y": 1}]}),
        ({"a": 1}, {"a": {"b": 2}}, ["a"], {"a": {"b": 2}}),
        (slot("mine", padding=1), slot(CHIP), ["statusLine"], slot("mine", padding=1)),
        (slot(wrap("mine")), {}, ["statusLine"], slot(wrap("mine"))),
        (
            stop(group(THEIRS, ours(), matcher="x")),
            stop(group(ours())),
            ["hooks.Stop: lint.sh"],
            stop(group(ours()), group(THEIRS, matcher="x")),
        ),
    ],
)
def test_lost_entries_are_named_and_can_be_put_back(before, after, lost, merged):
    entries = lost_entries(document(before), document(after))
    assert list(map(str, entries)) == lost
    assert add_entries(document(after), entries).value == merged


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (stop(group(ours())) | slot(CHIP), {}),
        (allow("A", "B"), allow("B", "A")),
        (allow() | {"env": {}}, {}),
        (slot("mine"), slot(wrap("mine"))),
        (stop(group(THEIRS | {"tag": 1}, matcher="*")), stop(group(THEIRS | {"timeout": 5}))),
    ],
)
def test_a_rewrite_or_our_own_entry_is_no_loss(before, after):
    assert lost_entries(document(before), document(after)) == []


def test_the_name_of_an_entry_is_masked_before_it_is_cut():
    command = "x" * 50 + " ghp_" + "a1" * 18 + " and much more"
    (entry,) = lost_entries(document(stop(group({"command": command}))), document({}))
    assert str(entry) == "hooks.Stop: " + "x" * 50 + " *** and m..."
