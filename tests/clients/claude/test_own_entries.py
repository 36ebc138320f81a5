import pytest
from hypothesis import given
from hypothesis import strategies as st

from sprag.clients.claude import own_entries
from sprag.config import hook_commands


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


@given(st.text("ab '\"\\$`|;#!\n한", min_size=1), st.booleans())
def test_a_wrapped_command_is_read_back_exactly(inner, portable):
    assert own_entries.wrapped_command(hook_commands.status_line(inner, portable=portable)) == inner
