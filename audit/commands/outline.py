"""The ways in which a hook's code ends, whatever its language."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

BLOCKING_CODE = 2
_DECISION = re.compile(r"""permissionDecision|\bdecision\\?["']?\s*[:=\]]|\bcontinue\\?["']?\s*:""")
_REFUSING_DECISION = re.compile(r"""[dD]ecision\\?["']?\s*:\s*\\?["'](deny|block|ask)""")


class Exit(NamedTuple):
    code: int | None  # None if it is worked out when the hook runs
    line: int
    condition: str = ""  # the test that leads here, as it is written
    stdout: str = ""  # the code that prints there, just before
    stderr: str = ""
    only_prints: bool = True  # nothing else runs just before, which might give a reason
    is_on_error: bool = False  # in a handler for exceptions, or the like
    is_nested: bool = False  # it ends only a subshell, whose code may be turned into another


class Pipe(NamedTuple):
    """A pipeline whose exit code counts, and is that of a filter."""

    head: str  # the commands before the filter
    filter: str
    line: int
    leads_to_block: bool  # `exit 2` follows if it fails


@dataclass
class Outline:
    exits: list[Exit] = field(default_factory=list)
    pipes: list[Pipe] = field(default_factory=list)


def may_answer_in_json(text: str) -> bool:
    return _DECISION.search(text) is not None


def refuses_in_json(text: str) -> bool:
    return _REFUSING_DECISION.search(text) is not None
