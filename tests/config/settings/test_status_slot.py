import json

import pytest
from settings_samples import CHIP, OFF, chip, load, save, slot, wanting, wrap

from sprag.config.settings.document import read_document
from sprag.config.settings.registration import drift, register
from sprag.config.settings.snapshot_record import Cause
from sprag.errors import SpragError

OLD = "/old/python -m sprag.hooks statusline"
ODDLY_SPELLED = (
    b'{"statusLine":{"padding":2,"command":"echo \\ud55c \\/ \'\xe9\'","type":"command"}}'
)


def switch(path, line):
    return register(path, wanting(line=line), cause=Cause("statusline"))


@pytest.mark.parametrize(
    ("before", "line", "problem", "after"),
    [
        ({}, chip(), "missing", slot(CHIP)),
        ({}, chip(inherited="mine"), "missing", slot(wrap("mine"))),
        ({}, chip(inherited=OLD), "missing", slot(CHIP)),
        ({}, chip(inherited=wrap("mine")), "missing", slot(wrap("mine"))),
        (slot("mine"), chip(), None, slot("mine")),
        (slot(f"{CHIP} | cat"), None, None, slot(f"{CHIP} | cat")),
        ({"statusLine": None}, chip(), None, {"statusLine": None}),
        (
            slot("a", padding=1),
            chip(take=True, inherited="b"),
            "missing",
            slot(wrap("a"), padding=1),
        ),
        (slot(CHIP), chip(take=True), None, slot(CHIP)),
        (slot(OLD, padding=1), chip(), "out of date", slot(CHIP, padding=1)),
        (slot(f"{OLD} --wrap mine"), chip(), "out of date", slot(wrap("mine"))),
        (slot(wrap(wrap("mine"))), chip(take=True), "out of date", slot(wrap("mine"))),
        ({"statusLine": {"command": CHIP}}, chip(), "out of date", slot(CHIP)),
        (slot(CHIP, padding=1), None, "no longer needed", {}),
        (slot(wrap("mine"), padding=1), None, "no longer needed", slot("mine", padding=1)),
    ],
)
def test_the_slot_converges(settings_path, before, line, problem, after):
    save(settings_path, before)
    expected = [f"sprag's status line is {problem}."] if problem else []
    assert drift(read_document(settings_path), wanting(line=line)) == expected
    assert switch(settings_path, line).changed == bool(problem)
    assert load(settings_path) == after
    assert not switch(settings_path, line).changed


def test_unwrapping_gives_back_the_exact_spelling(settings_path):
    save(settings_path, ODDLY_SPELLED)
    switch(settings_path, chip(take=True))
    register(settings_path, wanting("Stop", line=chip()), cause=Cause("on"))
    register(settings_path, OFF, cause=Cause("off"))
    assert settings_path.read_bytes() == ODDLY_SPELLED


@pytest.mark.parametrize("edited", [wrap("newer"), "newer"])
def test_a_command_that_the_user_changed_since_is_kept(settings_path, edited):
    save(settings_path, slot("older"))
    switch(settings_path, chip(take=True))
    save(settings_path, slot(edited))
    switch(settings_path, None)
    assert load(settings_path) == slot("newer")


def test_a_command_that_the_user_put_into_our_slot_is_kept(settings_path):
    switch(settings_path, chip())
    save(settings_path, slot(wrap("mine")))
    switch(settings_path, None)
    assert load(settings_path) == slot("mine")


def test_a_slot_made_around_an_inherited_line_is_removed(settings_path):
    raw = save(settings_path, {"a": 1})
    switch(settings_path, chip())
    switch(settings_path, chip(inherited="mine"))
    register(settings_path, wanting("Stop", line=chip()), cause=Cause("on"))
    switch(settings_path, None)
    assert settings_path.read_bytes() == raw


def test_a_line_that_the_user_added_above_ours_takes_the_slot(settings_path):
    theirs = json.dumps(slot("mine"))
    save(settings_path, f"{theirs[:-1]}, {json.dumps(slot(CHIP))[1:]}")
    switch(settings_path, None)
    assert settings_path.read_text() == theirs


def test_a_slot_without_a_command_cannot_be_wrapped(settings_path):
    save(settings_path, '{"statusLine": "x"}')
    with pytest.raises(SpragError, match="line 1, column 16: `statusLine` has no command"):
        switch(settings_path, chip(take=True))


def test_the_block_for_a_read_only_file_has_the_chip(settings_path):
    save(settings_path, {})
    settings_path.chmod(0o400)
    with pytest.raises(SpragError) as caught:
        switch(settings_path, chip())
    assert json.loads(caught.value.remedy.partition("\n")[2]) == slot(CHIP)
