import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from managing import GUARDED, handler
from settings_samples import document, group, stop

from sprag.config.settings.handlers import all_handlers, remove_placed
from sprag.config.settings.hook_place import place_of, put_back

A, B, C, D = map(handler, "abcd")
STYLES = [
    {"indent": 2},
    {"indent": "\t"},
    {"separators": (",", ":")},
    {},
    {"indent": 4, "separators": (",", " : ")},
]


def take_out(before, command):
    placed = next(p for p in all_handlers(before.value) if p.handler["command"] == command)
    return remove_placed(before, [placed], lambda _: None), place_of(before, placed)


@st.composite
def settings_files(draw):
    names = iter(f"echo {n} 한" for n in range(100))
    shapes = st.lists(st.lists(st.integers(1, 3), min_size=1, max_size=3), min_size=1, max_size=3)
    hooks = {
        event: [group(*(handler(next(names)) for _ in range(n)), matcher="Bash") for n in sizes]
        for event, sizes in zip(("PreToolUse", "Stop", "Setup"), draw(shapes), strict=False)
    }
    members = draw(st.permutations([("hooks", hooks), ("model", "opus"), ("env", {"A": "b"})]))
    others = draw(st.sets(st.sampled_from(["model", "env"])))
    value = {key: inner for key, inner in members if key == "hooks" or key in others}
    text = json.dumps(value, ensure_ascii=draw(st.booleans()), **draw(st.sampled_from(STYLES)))
    return document(text.replace("\n", draw(st.sampled_from(["\n", "\r\n"]))))


@given(settings_files(), st.data())
def test_hooks_come_back_byte_for_byte_in_any_order(before, data):
    placed = list(all_handlers(before.value))
    chosen = data.draw(st.lists(st.sampled_from(placed), min_size=1, unique_by=lambda p: p.path))
    now = remove_placed(before, chosen, lambda _: None)
    for each in data.draw(st.permutations(chosen)):
        now = put_back(now, place_of(before, each))
    assert now.raw == before.raw


@pytest.mark.parametrize(
    "text",
    [
        b'{ "hooks":{"Stop":[ {"hooks":[ {"command":"b"} ,\n\t{ "command" :"a", "t":1.50} ]}]} }',
        b'{"x":1 ,\n\n"hooks" : {"Stop":[{"note":"caf\xe9","hooks":[{"command":"a"}]}]}  ,"y":2}',
        b'{"hooks":{"Stop":[{"hooks":[{"command":"z"}]}],"Stop":[{"hooks":[{"command":"a"}]}]}}',
        b'{"hooks":{"Setup":[]},"hooks":{"Stop":[ {"hooks":[{"command":"a"}]} ]}}',
        b'{"hooks":{"Stop":["odd", {"type":"command","command":"a"}, {"hooks":[]}]}}',
        '{\r\n "hooks": {"Stop": [{"hooks": [{"command": "a"}]}]}\r\n}'.encode("utf-16"),
    ],
    ids=["spacing", "stray byte", "hidden event", "hidden hooks", "flat", "utf-16"],
)
def test_an_odd_file_comes_back_byte_for_byte(text):
    before = document(text)
    placed = next(p for p in all_handlers(before.value) if "'a'" in repr(p.handler))
    after = remove_placed(before, [placed], lambda _: None)
    assert put_back(after, place_of(before, placed)).raw == text


@pytest.mark.parametrize(
    ("now", "expected"),
    [
        (stop(group(D), group(D, A, C)), stop(group(D), group(D, A, B, C))),
        (stop(group(D, C)), stop(group(D, B, C))),
        (stop(group(D)), stop(group(B), group(D))),
        ({"theme": "dark"}, {"theme": "dark", **stop(group(B))}),
        ("", stop(group(B))),
    ],
)
def test_after_other_edits_it_joins_the_neighbours_that_are_left(now, expected):
    _, place = take_out(document(stop(group(A, B, C))), "b")
    assert put_back(document(now), place).value == expected


@pytest.mark.parametrize("command", ["echo one", "echo two", "echo three", "echo four"])
@pytest.mark.parametrize("style", STYLES[1:3])
def test_in_a_reformatted_file_it_takes_the_new_style(command, style):
    after, place = take_out(document(GUARDED), command)
    back = put_back(document(json.dumps(after.value, **style)), place)
    assert back.text == json.dumps(GUARDED, **style)


def test_an_outline_holds_no_other_value():
    _, place = take_out(document(GUARDED), "echo two")
    assert "echo two" in place.outline
    assert not any(text in place.outline for text in ("hunter2", "echo one", "echo four", "opus"))
