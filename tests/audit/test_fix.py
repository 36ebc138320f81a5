import json
from pathlib import Path

import pytest
from auditing import group, handler, on
from hypothesis import given
from hypothesis import strategies as st

from sprag.audit.fix.repairs import repaired


def fixed(text):
    return repaired(text.encode(), Path("settings.json")).decode()


def fixed_value(settings):
    return json.loads(fixed(json.dumps(settings, indent=2)))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('{"a": [1, 2,],}', '{"a": [1, 2]}'),
        ('{\r\n  // note\r\n  "a": 1, // why\r\n}\r\n', '{\r\n  "a": 1\r\n}\r\n'),
        ('/* a\n b */\n{"a": /* c */1 # d\n}', '{"a": 1\n}'),
        ('\ufeff{"a": "http://x/*,]*/ \\"//",}', '{"a": "http://x/*,]*/ \\"//"}'),
        ('{"hooks":  {"stop" :[]}, "n": 1.0}', '{"hooks":  {"Stop" :[]}, "n": 1.0}'),
    ],
)
def test_nothing_but_the_fault_changes(before, after):
    assert fixed(before) == after


@pytest.mark.parametrize(
    "text",
    [
        '{"a": 1 "b": 2,}',
        '{"a": [1,,]}',
        '{"a": [,]}',
        '{"a": 1/**/2}',
        '{"a": 1} /* open',
        '{"hooks": {"PreCommit": [{"command": "true"}]}}',
        '{"hooks": {"pretooluse": "would drop the file once it is an event"}}',
        '{"hooks": {"Stop": [{"command": "true", "enabled": false}]}}',
        '{"hooks": {"Stop": [{"command": 3}]}}',
        '{"hooks": {"stop": [{"hooks": []}], "stop": []}}',
        '{"hooks": {"PreToolUse": [{"hooks": [{}]}]}, "hooks": {"Stop": []}}',
        '{"hooks": {"Stop": []}, "hooks": null}',
        '{"env": {"A": "1"}, "env": {"B": "2"}}',
    ],
)
def test_what_has_no_one_right_answer_stays(text):
    assert fixed(text) == text


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le"])
@pytest.mark.parametrize("text", ['{"model": "opus"}\n', '{\r\n\t"a":"한\ufeff"}', ""])
def test_a_byte_order_mark_goes_and_the_text_stays(text, codec):
    assert repaired(f"\ufeff{text}".encode(codec), Path("settings.json")) == text.encode()


def test_a_byte_that_is_not_utf8_outlasts_the_mark():
    assert repaired(b'\xef\xbb\xbf{"a": "\xe9"}', Path("settings.json")) == b'{"a": "\xe9"}'


def test_a_flat_handler_gets_a_group_that_keeps_its_matcher():
    flat = {"hooks": {"pre_tool_use": [{"matcher": "Bash", "command": "a", "timeout": 5}]}}
    assert fixed_value(flat) == on("PreToolUse", handler("a", timeout=5), matcher="Bash")


def test_a_misspelt_event_joins_the_right_one():
    a, b = group(handler("a")), group(handler("b"))
    assert fixed_value({"hooks": {"stop": [b, a], "Stop": [a]}}) == {"hooks": {"Stop": [a, b]}}


def test_a_second_hooks_key_is_merged_into_the_first():
    a, b, c = (json.dumps(group(handler(name))) for name in "abc")
    before = f'{{"hooks": {{"Stop": [{a}]}}, "n": 1.0, "hooks": {{"Setup": [{b}], "Stop": [{c}]}}}}'
    assert fixed(before) == f'{{"hooks": {{"Stop": [{a},{c}],"Setup": [{b}]}}, "n": 1.0}}'


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_merged_file_keeps_its_layout(newline):
    a, b = group(handler("a")), group(handler("b"))
    twice = json.dumps({"hooks": {"Stop": [a], "Again": [b]}}, indent=2).replace("Again", "Stop")
    once = json.dumps({"hooks": {"Stop": [a, b]}}, indent=2)
    assert fixed(twice.replace("\n", newline)) == once.replace("\n", newline)


@given(st.lists(st.lists(st.sampled_from(["Stop", "Setup"]), max_size=3), min_size=1, max_size=3))
def test_merging_keeps_every_hook_in_its_order(blocks):
    expected, written = {}, []
    for number, events in enumerate(blocks):
        members = [(e, group(handler(f"echo {number} {n}"))) for n, e in enumerate(events)]
        written.append(", ".join(f'"{event}": [{json.dumps(one)}]' for event, one in members))
        for event, one in members:
            expected.setdefault(event, []).append(one)
    text = "{" + ", ".join(f'"hooks": {{{block}}}' for block in written) + "}"
    assert json.loads(fixed(text)) == {"hooks": expected}


def test_only_exact_duplicates_go():
    distinct = [group(), group(matcher="Bash"), group(handler(timeout=5)), group(handler("true "))]
    before = {"hooks": {"PostToolUse": [*distinct, group(matcher="*")], "Stop": [group()]}}
    assert fixed_value(before) == {"hooks": {"PostToolUse": distinct, "Stop": [group()]}}


@given(st.dictionaries(st.text('/*#,]}"\\ a'), st.text('/*#,]}"\\\n a'), min_size=1))
def test_strings_are_never_touched(value):
    text = json.dumps(value, indent=1)
    assert fixed('// "\n' + text[:-2] + ", /* ] */\n}") == text
