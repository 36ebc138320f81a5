import os
import time

import pytest
from settings_samples import document, save
from systems import make_fifo, make_link

from sprag.config.settings import document as module
from sprag.config.settings.document import SettingsSyntaxError, read_document
from sprag.config.settings.splices import Splice
from sprag.config.settings.syntax import position
from sprag.errors import SpragError

LIMIT = 5 * 1024 * 1024


@pytest.mark.parametrize(
    ("raw", "value"),
    [
        (b"", {}),
        (b" \r\n\t", {}),
        (b"\xef\xbb\xbf", {}),
        (b"\xff\xfe", {}),
        (b'\xef\xbb\xbf{"a": 1}', {"a": 1}),
        (b"\xff\xfe" + '{"a": "한😀"}'.encode("utf-16-le"), {"a": "한😀"}),
        (b"\xff\xfe" + "{}".encode("utf-16-le") + b"\n", {}),
        (b'{"a": "caf\xe9"}', {"a": "caf\udce9"}),
        (b'{"a": 1, "a": 2}', {"a": 2}),
        (b'{"a": 12345678901234567890123}', {"a": 12345678901234567890123}),
        (b'{"a": ' + b"9" * 5000 + b"}", {"a": float("inf")}),
        (b'{"a": "' + b"[" * 200 + b'\\"{"}', {"a": "[" * 200 + '"{'}),
    ],
    ids=range(12),
)
def test_reads_what_the_client_reads_and_can_write_the_same_bytes(raw, value):
    read = document(raw)
    assert read.value == value
    assert read.encoding.encode(read.text) == raw


@pytest.mark.parametrize(
    ("text", "line", "column", "problem"),
    [
        ('{\n  "a": 1,\n}', 2, 9, "JSON does not allow a trailing comma"),
        ('{"a": [1, ]}', 1, 9, "JSON does not allow a trailing comma"),
        ("{\r\n  // note\r\n}", 2, 3, "JSON does not allow comments"),
        ("{} /* note */", 1, 4, "JSON does not allow comments"),
        ('{"한": 1 "b": 2}', 1, 9, "a comma or a closing bracket is missing"),
        ('{"a" 1}', 1, 6, "a colon is missing"),
        ("{'a': 1}", 1, 2, "a key in double quotes is missing"),
        ('{"a": True}', 1, 7, "a value is missing"),
        ('{"a": 1', 1, 8, "the file ends before the JSON does"),
        ('{"a": "x', 1, 7, "a string is never closed"),
        ("{}{}", 1, 3, "text follows the closing brace"),
        ('{"NaN": -1, "b": NaN}', 1, 18, "JSON does not allow NaN"),
        ('{"a": -Infinity}', 1, 7, "JSON does not allow -Infinity"),
        ("\n []", 2, 2, "the settings are not a JSON object"),
        ("{}".encode("utf-16-le"), 1, 1, "the file is UTF-16 without a byte order mark"),
        ("{}".encode("utf-16-be"), 1, 1, "the file is UTF-16 without a byte order mark"),
        ("\ufeff{}".encode("utf-16-be"), 1, 1, "the file is big-endian UTF-16"),
        (b"\0\0\0\0", 1, 1, "JSON does not allow this character (U+0000)"),
        ("{\r\u00a0}", 2, 1, "JSON does not allow this character (no-break space)"),
        (
            "{\u201ca\u201d: 1}",
            1,
            2,
            "JSON does not allow this character (left double quotation mark). "
            'Use a straight quote (")',
        ),
        ('{\n<<<<<<< HEAD\n"a": 1\n=======\n>>>>>>> b\n}', 2, 1, "a merge conflict starts here"),
        ("```json\n{}", 1, 1, "JSON does not allow this character (grave accent)"),
    ],
)
def test_names_the_place_and_the_cause_of_a_syntax_error(text, line, column, problem):
    with pytest.raises(SettingsSyntaxError) as caught:
        document(text)
    error = caught.value
    assert (error.line, error.column, error.problem) == (line, column, problem)
    assert error.cause.startswith(f"settings.json, line {line}, column {column}: {problem}. ")
    assert ("Save it as UTF-8." if "UTF-16" in problem else "sprag restore") in error.remedy


def test_a_windows_path_is_told_to_double_its_backslashes():
    with pytest.raises(SettingsSyntaxError, match="a backslash is not part of a valid escape"):
        document(r'{"a": "C:\Users"}')


def nested(depth):
    return '{"a":' + "[" * (depth - 1) + "]" * (depth - 1) + "}"


@pytest.mark.parametrize(
    "text", [nested(101), nested(500_000), nested(101)[:-1] + ',"a":1}'], ids=range(3)
)
def test_refuses_nesting_past_100(text):
    assert document(nested(100)).value
    with pytest.raises(SpragError, match="limit is 100 levels"):
        document(text)


def test_refuses_more_than_100_000_values():
    assert len(document('{"a":[' + "0," * 99_998 + "0]}").value["a"]) == 99_999
    with pytest.raises(SpragError, match="100,000 values"):
        document('{"a":[' + "0," * 99_999 + "0]}")


def test_what_is_inside_a_string_counts_towards_no_limit():
    filler = '\\\\\\"[{,' * 100_001
    assert list(document(f'{{"a\\\\": "{filler}"}}').value) == ["a\\"]


def test_refuses_a_file_past_5_mb(settings_path):
    save(settings_path, b"{}".ljust(LIMIT))
    assert len(read_document(settings_path).raw) == LIMIT
    save(settings_path, b"{}".ljust(LIMIT + 1))
    with pytest.raises(SpragError, match="5 MB"):
        module.read_content(settings_path)


def test_only_a_missing_file_counts_as_empty(settings_path):
    missing = read_document(settings_path)
    assert (missing.exists, missing.content, missing.value) == (False, None, {})
    make_link(settings_path, settings_path)
    with pytest.raises(SpragError, match="Cannot read"):
        read_document(settings_path)


@pytest.mark.parametrize("make", [os.mkdir, make_fifo, lambda path: make_link(path, os.devnull)])
def test_refuses_what_is_not_a_file(settings_path, make):
    make(settings_path)
    with pytest.raises(SpragError, match="not a regular file"):
        read_document(settings_path)


@pytest.mark.parametrize("half", [b"", b'{"a"'])
def test_waits_for_a_half_written_file(settings_path, monkeypatch, half):
    monkeypatch.setattr(module, "SETTLE_SECONDS", 60)
    monkeypatch.setattr(time, "sleep", lambda _: settings_path.write_text('{"a": 1}'))
    settings_path.write_bytes(half)
    assert read_document(settings_path).value == {"a": 1}


def test_gives_up_on_a_file_that_stays_broken(settings_path, monkeypatch):
    pauses = []
    monkeypatch.setattr(module, "SETTLE_SECONDS", 60)
    monkeypatch.setattr(time, "sleep", pauses.append)
    save(settings_path, "{")
    for expected in ([], [12] * 10):
        with pytest.raises(SettingsSyntaxError):
            read_document(settings_path)
        assert pauses == expected
        settings_path.touch()


def test_spans_keep_duplicate_keys_and_the_last_one_counts():
    read = document(' {"a": 1,\n "\\u0061" : [true, {"b": "]"}]}\n')
    first, last = read.root.children
    assert (first.key, first.literal, last.key) == ("a", "1", "a")
    assert read.text[last.key_start : last.key_end] == '"\\u0061"'
    assert position(read.text, read.find(("a", 1, "b")).start) == (2, 26)
    assert read.find(("a", 2)) is read.find(("a", 0, "b")) is read.find(("x", "y")) is None


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", '{\n  "n": [\n    1,\n    2\n  ]\n}\n'),
        ("\r\n", '\r\n{\r\n  "n": [\r\n    1,\r\n    2\r\n  ]\r\n}\r\n'),
        ("{}", '{\n  "n": [\n    1,\n    2\n  ]\n}'),
        ("{\n\n}", '{\n  "n": [\n    1,\n    2\n  ]\n\n}'),
        ('{"a":0}', '{"a":0,"n":[1,2]}'),
        ('{ "a": 0 }\n', '{ "a": 0, "n": [1, 2] }\n'),
        ('{"a" : 0}', '{"a" : 0, "n" : [1, 2]}'),
        ('{\n\t"a":0\n}', '{\n\t"a":0,\n\t"n":[\n\t\t1,\n\t\t2\n\t]\n}'),
        ('{\r "a": 0\r}', '{\r "a": 0,\r "n": [\r  1,\r  2\r ]\r}'),
        ('{\n"a": 0\n}', '{\n"a": 0,\n"n": [\n1,\n2\n]\n}'),
        ('{\n "a": 0, "b": 0\n}', '{\n "a": 0, "b": 0, "n": [1, 2]\n}'),
    ],
)
def test_a_new_member_follows_the_habits_of_the_file(before, after):
    assert document(before).put(("n",), [1, 2]).text == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('{\n "a": []\n}', '{\n "a": [\n  {\n   "b": 1\n  },\n  2\n ]\n}'),
        ('{\n "a": [\n ]\n}', '{\n "a": [\n  {\n   "b": 1\n  },\n  2\n ]\n}'),
        ('{\n "a": [0]\n}', '{\n "a": [0, {"b": 1}, 2]\n}'),
        ('{\n "a": [{\n  "z": 0\n }]\n}', '{\n "a": [{\n  "z": 0\n }, {\n  "b": 1\n }, 2]\n}'),
        ('{"a":[ ]}', '{"a":[ {"b":1},2]}'),
    ],
)
def test_new_items_follow_the_habits_of_the_list(before, after):
    assert document(before).extend(("a",), [{"b": 1}, 2]).text == after


def test_writes_literal_text_and_leaves_existing_escapes():
    edited = document(r'{"a":"\ud55c","n":1.0}').put(("b", "c"), ["한\ud800", "Infinity", 1e999])
    assert edited.text == r'{"a":"\ud55c","n":1.0,"b":{"c":["한\ud800","Infinity",1e999]}}'


def test_replaces_the_duplicate_that_counts():
    assert document('{"a": 1, "a": 2}').put(("a",), [3]).text == '{"a": 1, "a": [3]}'
    assert document('{\n "a": [\n ]\n}').put(("a",), [3]).text == '{\n "a": [\n  3\n ]\n}'


@pytest.mark.parametrize(
    ("indexes", "left"),
    [((0,), "[ 1,  2 ]"), ((1,), "[ 0,  2 ]"), ((2,), "[ 0,1 ]"), ((0, 2), "[ 1 ]"),
     ((1, 0), "[ 2 ]"), ((0, 1, 2), "[]"), ((), "[ 0,1,  2 ]")],
)  # fmt: skip
def test_removes_items_with_their_commas(indexes, left):
    edited = document('{"a":[ 0,1,  2 ]}').remove(*(("a", n) for n in indexes))
    assert edited.text == f'{{"a":{left}}}'


def test_removing_a_key_does_not_uncover_its_duplicate():
    assert document('{"a":1,"b":2,"a":3}').remove(("a",)).text == '{"b":2}'


@pytest.mark.parametrize("text", ["2", "oops"])
def test_a_splice_that_misses_the_intended_value_is_refused(text):
    with pytest.raises(SpragError, match="gave a wrong result"):
        document('{"a":1}').splice([Splice(5, 6, text)], {"a": 3})


def test_an_edit_leaves_the_first_document_as_it_was():
    first = document('{"a":[1]}')
    first.extend(("a",), [2]), first.remove(("a", 0)), first.put(("a", 0), 3)
    assert first.value == {"a": [1]}
    assert first.extend(("a",), []) is first
