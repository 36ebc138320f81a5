"""How a hook is written in a table or a sentence, with its secrets masked."""

from collections.abc import Sequence
from functools import lru_cache

from ...audit.client_facts import EVENTS
from ...audit.hook_list import State
from ...core.own_command import MODULE
from ...core.secrets import mask
from .result import Grid

_LONGEST_CELL = 120
WHY_NOT = {
    State.DUPLICATE: "duplicate",
    State.NEVER_MATCHES: "never matches",
    State.DISABLED: "hooks are disabled",
    State.SKIPPED: "not valid",
    State.FILE_IGNORED: "file is ignored",
}
# The same, for the end of a sentence.
BECAUSE = {
    State.DUPLICATE: "it is a copy of another hook",
    State.NEVER_MATCHES: "its matcher or its `if` never matches",
    State.DISABLED: "a setting disables hooks",
    State.SKIPPED: "it is not valid",
    State.FILE_IGNORED: "its whole file is ignored",
}

# Events and matchers repeat, and masking is the slowest part of a long table.
masked = lru_cache(maxsize=256)(mask)


def cell(text: str) -> str:
    line = " ".join(masked(text).split("\n"))
    return line if len(line) <= _LONGEST_CELL else line[: _LONGEST_CELL - 3] + "..."


def short_action(action: str, owner: str) -> str:
    """Our own command is the same long one in every row. The JSON has it whole."""
    _, is_ours, arguments = action.partition(f" -m {MODULE} ")
    return f"{MODULE} {arguments}" if is_ours and owner == "sprag" else action


def grid_without(hidden: Sequence[str], headers: Sequence[str], rows: list[list[str]]) -> Grid:
    """A column that says nothing takes room that the commands need in a narrow terminal."""
    shown = [n for n, header in enumerate(headers) if header not in hidden]
    return Grid([headers[n] for n in shown], [[row[n] for n in shown] for row in rows])


def event_order(event: str) -> int:
    return EVENTS.index(event) if event in EVENTS else len(EVENTS)
