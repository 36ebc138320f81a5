"""What makes Codex or Copilot ignore a hook file that is good JSON, as far as it was tried."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from .registry import client

Fault = tuple[tuple[str | int, ...], str]  # where in the file, and what is wrong

# Started in a subfolder of a repository, these read no project file but the one at its root.
ROOT_READERS = ("copilot",)

_CODEX_KEYS = ("description", "hooks")
_CODEX_OTHER_EVENTS = (
    *("PreToolUse", "PermissionRequest", "PreCompact", "PostCompact"),
    *("SubagentStop", "SessionEnd"),
)


class _Object(dict[str, Any]):
    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.keys_written = [key for key, _ in pairs]


def first_fault(agent: str, text: str) -> Fault | None:
    """`text` is blank, or a JSON object."""
    file = json.loads(text.strip() or "{}", object_pairs_hook=_Object, parse_int=_small)
    return next(_in_codex(file) if agent == "codex" else _in_copilot(file), None)


def _in_copilot(file: _Object) -> Iterator[Fault]:
    if file.get("version", 1) != 1:
        yield ("version",), "`version` is not 1"
    if file.get("disableAllHooks") is True:
        yield ("disableAllHooks",), "`disableAllHooks` is set"


def _in_codex(file: _Object) -> Iterator[Fault]:
    for key in file:
        if key not in _CODEX_KEYS:
            yield (key,), f"`{key}` is neither `hooks` nor `description`"
    yield from _repeated(file, (), _CODEX_KEYS)
    if not isinstance(file.get("description"), str | None):
        yield ("description",), "`description` is not a string"
    hooks = file.get("hooks", _Object([]))
    if not isinstance(hooks, _Object):
        yield ("hooks",), "`hooks` is not an object"
        return
    events = [event for event in hooks if event in (*client("codex").events, *_CODEX_OTHER_EVENTS)]
    yield from _repeated(hooks, ("hooks",), events)
    for event in events:
        if not _is_list_of_objects(hooks[event]):
            yield ("hooks", event), f"`hooks.{event}` is not a list of groups"
            continue
        for n, group in enumerate(hooks[event]):
            yield from ((("hooks", event, n, *at), what) for at, what in _in_group(group))


def _in_group(group: _Object) -> Iterator[Fault]:
    if not isinstance(group.get("matcher"), str | None):
        yield ("matcher",), "`matcher` is not a string"
    if not _is_list_of_objects(handlers := group.get("hooks", [])):
        yield ("hooks",), "`hooks` is not a list of handlers"
        return
    for n, handler in enumerate(handlers):
        yield from ((("hooks", n), problem) for problem in _in_handler(handler))


def _in_handler(handler: _Object) -> Iterator[str]:
    if "type" not in handler:
        yield "a handler has no `type`"
    elif handler["type"] == "http":
        yield "a handler has the type `http`"
    elif handler["type"] == "command":
        if not isinstance(handler.get("command"), str):
            yield "a handler has no `command`"
        seconds = handler.get("timeout")
        if seconds is not None and not (type(seconds) is int and seconds >= 0):
            yield "a handler's `timeout` is not a whole number of seconds"
        if not isinstance(handler.get("async", False), bool):
            yield "a handler's `async` is neither true nor false"


def _small(digits: str) -> int:
    """Python refuses to convert thousands of digits, and only the sign matters here."""
    return int(digits[:20])


def _repeated(table: _Object, place: tuple[str, ...], keys: Iterable[str]) -> Iterator[Fault]:
    for key in keys:
        if table.keys_written.count(key) > 1:
            yield (*place, key), f"`{key}` occurs twice"


def _is_list_of_objects(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)
