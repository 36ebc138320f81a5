import pytest
from hypothesis import given
from hypothesis import strategies as st

from sprag.clients.claude import own_entries
from sprag.config import hook_commands
from sprag.core import own_command
from sprag.core.shell import quoting


@pytest.mark.parametrize(
    "handler",
    [
        {"command": "/old/python3.11", "args": ["-E", "-P", "-m", "sprag.hooks", "Stop"]},
        {"command": "C:\\Tools\\sprag.EXE", "args": ["hook", "Stop"]},
        {"command": "'/a b/python' -m sprag.hooks Stop # mine"},
        {"command": "sprag hook Stop --with korean"},
        {"command": "python -m sprag hook Stop"},
    ],
)
def test_ours_in_any_path_and_form(handler):
    assert own_entries.is_our_handler(handler)


@pytest.mark.parametrize(
    "command",
    [
        "echo sprag hook",
        "notsprag hook Stop",
        "sprag korean --hook",
        "python tool.py -m sprag.hooks",
        "python -m sprag.hooks_extra",
        "sprag hook Stop && notify-send done",
        "sprag hook 'unclosed",
        "sprag",
    ],
)
def test_not_ours(command):
    assert not own_entries.is_our_handler({"command": command})


LINES = st.lists(st.sampled_from([*"ab '\"\\$`|;#!\n한’%/:", "%22", "%escaped "])).map("".join)


@given(LINES, st.booleans(), st.booleans())
def test_a_wrapped_command_is_read_back_exactly(monkeypatch, inner, portable, is_windows):
    monkeypatch.setattr(quoting, "IS_WINDOWS", is_windows)
    assert own_entries.wrapped_command(hook_commands.status_line(inner, portable=portable)) == inner


def test_the_plugins_command_is_ours_until_it_is_edited():
    handler = {"command": own_command.plugin_hook("hook Stop --with bern")}
    assert own_entries.offered_packs(handler) == ["bern"] and not own_entries.is_portable(handler)
    assert not own_entries.is_our_handler({"command": handler["command"] + "; other"})
