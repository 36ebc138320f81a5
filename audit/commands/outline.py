"""The ways in which a hook's code ends, whatever its language."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

BLOCKING_CODE = 2
_MOST_CALLS = 20  # of one function
_DEEPEST_CALL = 2
_DECISION = re.compile(r"""permissionDecision|\bdecision\\?["']?\s*[:=\]]|\bcontinue\\?["']?\s*:""")
_REFUSING_DECISION = re.compile(r"""[dD]ecision\\?["']?\s*:\s*\\?["'](deny|block|ask)""")


class Trigger(Enum):
    """What decides whether a piece of code runs."""

    NONE = auto()
    INPUT = auto()  # a test of the hook's input
    CHECK = auto()  # the result of tests, a linter or a build
    OTHER = auto()  # the machine, a server, or something that could not be followed


class Cause(NamedTuple):
    trigger: Trigger
    condition: str = ""  # the test around the code, as it is written


class Exit(NamedTuple):
    code: int | None  # None if it is worked out when the hook runs
    line: int
    cause: Cause = Cause(Trigger.OTHER)
    stdout: str = ""  # the code that prints there, just before
    stderr: str = ""
    only_prints: bool = True  # nothing else runs just before, which might give a reason
    is_on_error: bool = False  # in a handler for exceptions, or the like
    is_nested: bool = False  # it ends only a subshell, whose code may be turned into another
    is_dropped: bool = False  # and nothing looks at that code


class Pipe(NamedTuple):
    """A pipeline whose exit code counts, and is that of a filter."""

    head: str  # the commands before the filter
    filter: str
    line: int
    leads_to_block: bool  # `exit 2` follows if it fails


@dataclass
class Outline:
    text: str  # the code without its comments
    exits: list[Exit] = field(default_factory=list)
    pipes: list[Pipe] = field(default_factory=list)


def called_from(
    exit: Exit, function: str, calls: Mapping[str, list[tuple[str, Exit]]], depth: int = 0
) -> list[Exit]:
    """An exit that its function always takes, once for each call, with that call's cause.

    `calls` gives the calling function and the call, whose `stdout` holds the arguments.
    """
    if not function or exit.cause.trigger is not Trigger.NONE:
        return [exit]
    if not calls.get(function) or depth > _DEEPEST_CALL:
        return [exit._replace(cause=Cause(Trigger.OTHER))]
    found: list[Exit] = []
    for caller, call in calls[function][:_MOST_CALLS]:
        there = exit._replace(
            cause=call.cause,
            stdout=exit.stdout and f"{exit.stdout} {call.stdout}",
            stderr=exit.stderr and f"{exit.stderr} {call.stdout}",
            is_on_error=exit.is_on_error or call.is_on_error,
            is_nested=exit.is_nested or call.is_nested,
            is_dropped=exit.is_dropped or call.is_dropped,
        )
        found += called_from(there, caller, calls, depth + 1)
    return found[:_MOST_CALLS]


def may_answer_in_json(text: str) -> bool:
    return _DECISION.search(text) is not None


def refuses_in_json(text: str) -> bool:
    return _REFUSING_DECISION.search(text) is not None
