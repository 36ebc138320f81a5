"""Checks of one file's structure and keys, and what a finding shows."""

import json

import pytest
from auditing import audit, group, handler, on, rules
from hypothesis import given
from hypothesis import strategies as st

from sprag.audit.rule_docs import RULES


@pytest.mark.parametrize("rule", [rule for rule in RULES.values() if rule.example[0] == "{"])
def test_each_rules_example_sets_it_off(rule):
    assert rule.id in rules(rule.example)


@pytest.mark.parametrize(
    ("settings", "rule", "level"),
    [
        ({"hooks": "x"}, "bad-shape", "error"),
        ({"hooks": [group()]}, "bad-shape", "error"),
        ({"hooks": {"Stop": {"Write": "true"}}}, "bad-shape", "error"),
        (on("Stop", "true"), "bad-shape", "error"),
        (on("Stop", {"command": "true"}), "bad-shape", "error"),
        (on("Stop", {"type": "mcp_tool", "tool": "a"}), "bad-shape", "error"),
        (on("Stop", handler(timeout="5")), "wrong-type", "error"),
        (on("SessionStart", {"type": "http", "url": "http://a"}), "bad-shape", "warning"),
        ({"Stop": [group()]}, "bad-shape", "warning"),
        ({"hooks": {"Future": [{"new": "form"}]}}, "unknown-event", "warning"),
        (on("PreToolUse", handler(future=1)), "unknown-key", "warning"),
        ({"statusline": handler()}, "unknown-key", "warning"),
        ({"hook": {}}, "unknown-key", "warning"),
        ({"statusLine": handler(args=[])}, "unknown-key", "warning"),
        (on("Stop", handler(once=True)), "unknown-key", "advice"),
        ({"permissions": {"deny": [3]}}, "wrong-type", "warning"),
        (on("Stop", handler(timeout=1000)), "timeout-ms", "warning"),
    ],
)
def test_a_fault_gets_one_finding_at_its_level(settings, rule, level):
    assert [(f.rule, f.level) for f in audit(settings).findings] == [(rule, level)]


@pytest.mark.parametrize(
    "settings",
    [
        "",
        {"futureKey": 1, "feedbackSurveyState": {}, "_comment": "x"},
        on("Stop", handler(timeout=600), {"type": "prompt", "prompt": "$ARGUMENTS"}, matcher=""),
        {"hooks": {"PostToolUse": [group(matcher="Edit"), group(matcher="Write")]}},
    ],
)
def test_a_sound_file_has_no_findings(settings):
    assert rules(settings) == []


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_lines_are_counted_as_an_editor_does(newline):
    [finding] = audit(newline.join(["{", '"a": 1,', '"model": 3', "}"])).findings
    assert (finding.line, finding.column, finding.match) == (3, 10, "3")


def test_positions_count_characters_after_the_bom():
    text = '\ufeff{"한글": 1,\r\n "a": {"한글": 1, "한글": 2}}'
    places = [(f.rule, f.line, f.column) for f in audit(text).findings]
    assert places == [("bom", 1, 1), ("duplicate-key", 2, 17)]


def test_a_comment_does_not_hide_other_faults():
    found = audit('{\n// mine\n"model": 3}').findings
    assert [(f.rule, f.line) for f in found] == [("invalid-json", 2), ("wrong-type", 3)]


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ('{\n<<<<<<< HEAD\n"a": 1\n=======\n>>>>>>> b\n}', "Keep one side"),
        ('{"a" 1}', "Correct the JSON"),
    ],
)
def test_the_remedy_for_invalid_json_fits_its_cause(text, remedy):
    (finding,) = audit(text).findings
    assert finding.remedy.startswith(remedy)


def test_masking_moves_no_other_text():
    page = audit('{"env": {"A": "a long secret", "B": 7}, "model": 3}').files[0].page
    assert page.masked == '{"env": {"A": ***************, "B": *}, "model": 3}'


WORDS = ["hooks", "Stop", "PreToolUse", "stop", "matcher", "type", "command", "args", "if", "env"]
WORDS += ["timeout", "statusLine", "enabledPlugins", "shell", "powershell", "http", "", "\0"]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(WORDS),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=4)
    ),
    max_leaves=8,
)
PIECES = [*"$(){}[]<>|&;'\"\\~*?#=\n\0\ud800 한", "sh -c ", "cd ", "python3 ", "uv run ", "a/b"]
PIECES += ["--directory", "${CLAUDE_PROJECT_DIR}", "<<", "if ", "function ", "env ", "pwsh "]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@given(VALUES, VALUES, TEXTS, TEXTS)
def test_any_settings_get_a_report(one, other, text, more):
    handlers = [one, handler(text), handler(text, args=[more]), handler(more, args=other)]
    groups = [other, group(*handlers, matcher=more)]
    settings = {"hooks": {"Stop": one, "PostToolUse": groups}, "env": other, "statusLine": one}
    for finding in audit(settings, live=True).findings:
        assert finding.rule in RULES
        assert finding.line >= 1 <= finding.column
        assert finding.remedy


@pytest.mark.parametrize(
    "text", ['{"a": [{"b": {"c": 1, "c": 1}}]}', r'{"a": {"c": 1, "c": "\u003a"}}']
)
def test_a_repeated_key_is_found_at_any_depth(text):
    assert rules(text) == ["duplicate-key"]


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ('{"hooks": {"Stop": [GROUP]}, "hooks": {}}', "error"),
        ('{"hooks": {"Stop": [GROUP], "Stop": []}}', "error"),
        ('{"hooks": {}, "hooks": {"Stop": [GROUP]}}', "warning"),
        ('{"hooks": {"Stop": [GROUP], "Stop": [GROUP]}}', "warning"),
    ],
)
def test_a_repeated_key_is_an_error_if_it_costs_a_hook(text, level):
    found = audit(text.replace("GROUP", json.dumps(group()))).findings
    assert [(f.rule, f.level) for f in found] == [("duplicate-key", level)]
