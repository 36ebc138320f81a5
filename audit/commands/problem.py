"""Something wrong in a command. How much it matters depends on where the command is used."""

from __future__ import annotations

from typing import NamedTuple


class CommandProblem(NamedTuple):
    rule: str
    statement: str  # without a full stop, so that the consequence can follow
    remedy: str
    part: str = ""  # the piece of the command to point at
    fails: bool = False  # the whole command fails because of it
    exits_two: bool = False  # and with the exit code that blocks
