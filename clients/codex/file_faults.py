"""What makes Codex ignore a hook file that is good JSON, as far as it was tried."""

from collections.abc import Iterable, Iterator

from ..hook_file import Fault, JsonObject, read_hook_file

_KEYS = ("description", "hooks")
_EVENTS = (
    *("SessionStart", "SessionEnd", "UserPromptSubmit", "Stop", "SubagentStart", "SubagentStop"),
    *("PreToolUse", "PermissionRequest", "PostToolUse", "PreCompact", "PostCompact"),
)


def faults(text: str) -> Iterator[Fault]:
    file = read_hook_file(text)
    for key in file:
        if key not in _KEYS:
            yield (key,), f"`{key}` is neither `hooks` nor `description`"
    yield from _repeated(file, (), _KEYS)
    if not isinstance(file.get("description"), str | None):
        yield ("description",), "`description` is not a string"
    hooks = file.get("hooks", JsonObject([]))
    if not isinstance(hooks, JsonObject):
        yield ("hooks",), "`hooks` is not an object"
        return
    events = [event for event in hooks if event in _EVENTS]
    yield from _repeated(hooks, ("hooks",), events)
    for event in events:
        if not _is_list_of_objects(hooks[event]):
            yield ("hooks", event), f"`hooks.{event}` is not a list of groups"
            continue
        for n, group in enumerate(hooks[event]):
            yield from ((("hooks", event, n, *at), what) for at, what in _in_group(group))


def _in_group(group: JsonObject) -> Iterator[Fault]:
    if not isinstance(group.get("matcher"), str | None):
        yield ("matcher",), "`matcher` is not a string"
    if not _is_list_of_objects(handlers := group.get("hooks", [])):
        yield ("hooks",), "`hooks` is not a list of hooks"
        return
    for n, handler in enumerate(handlers):
        yield from ((("hooks", n), problem) for problem in _in_handler(handler))


def _in_handler(handler: JsonObject) -> Iterator[str]:
    if "type" not in handler:
        yield "a hook has no `type`"
    elif handler["type"] == "http":
        yield "a hook has the type `http`"
    elif handler["type"] == "command":
        if not isinstance(handler.get("command"), str):
            yield "a hook has no `command`"
        seconds = handler.get("timeout")
        if seconds is not None and not (type(seconds) is int and seconds >= 0):
            yield "a hook's `timeout` is not a whole number of seconds"
        if not isinstance(handler.get("async", False), bool):
            yield "a hook's `async` is neither true nor false"


def _repeated(table: JsonObject, place: tuple[str, ...], keys: Iterable[str]) -> Iterator[Fault]:
    for key in keys:
        if table.keys_written.count(key) > 1:
            yield (*place, key), f"`{key}` occurs twice"


def _is_list_of_objects(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)
