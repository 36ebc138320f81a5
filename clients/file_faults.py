"""What makes Codex or Copilot ignore a hook file that is good JSON. Each case was tried."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from .registry import client

Fault = tuple[tuple[str | int, ...], str]  # where in the file, and what is wrong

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
    file = json.loads(text.strip() or "{}", object_pairs_hook=_Object, parse_int=float)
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
            place = ("hooks", event, n, "hooks")
            if not _is_list_of_objects(group.get("hooks", [])):
                yield place, "`hooks` is not a list of handlers"
                continue
            for m, handler in enumerate(group.get("hooks", [])):
                yield from (((*place, m), problem) for problem in _in_handler(handler))


def _in_handler(handler: _Object) -> Iterator[str]:
    if "type" not in handler:
        yield "a handler has no `type`"
    elif handler["type"] == "command":
        if not isinstance(handler.get("command"), str):
            yield "a handler has no `command`"
        seconds = handler.get("timeout")
        if seconds is not None and not (isinstance(seconds, float) and seconds.is_integer()):
            yield "a handler's `timeout` is not a whole number"


def _repeated(table: _Object, place: tuple[str, ...], keys: Iterable[str]) -> Iterator[Fault]:
    for key in keys:
        if table.keys_written.count(key) > 1:
            yield (*place, key), f"`{key}` occurs twice"


def _is_list_of_objects(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)
