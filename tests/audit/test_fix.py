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


def test_only_exact_duplicates_go():
    distinct = [group(), group(matcher="Bash"), group(handler(timeout=5)), group(handler("true "))]
    before = {"hooks": {"PostToolUse": [*distinct, group(matcher="*")], "Stop": [group()]}}
    assert fixed_value(before) == {"hooks": {"PostToolUse": distinct, "Stop": [group()]}}


@given(st.dictionaries(st.text('/*#,]}"\\ a'), st.text('/*#,]}"\\\n a'), min_size=1))
def test_strings_are_never_touched(value):
    text = json.dumps(value, indent=1)
    assert fixed('// "\n' + text[:-2] + ", /* ] */\n}") == text
