"""Sees settings as a set of facts, which is the same however the file is laid out or rewritten."""

import hashlib
import json
import re
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...clients.claude.own_entries import handler_words
from ...core import own_command
from ...core.shell.quoting import command_line
from .handlers import all_handlers, plain_matcher
from .hook_identity import action_of

PLUGINS = "enabledPlugins"
UNGROUPED = "outside any group"

# The keys that the client knows on each type of handler. Its next write drops any other.
# Stored baselines depend on this list, so a change to audit/shapes.toml must not alter it unseen.
# A test compares the two.
_EVERY_HANDLER = ("type", "if", "timeout", "statusMessage", "once")
HANDLER_KEYS = {
    kind: (*_EVERY_HANDLER, *own.split())
    for kind, own in {
        "command": "command args async asyncRewake rewakeMessage rewakeSummary shell onFailure",
        "http": "url headers allowedEnvVars onFailure",
        "mcp_tool": "server tool input",
        "prompt": "prompt model continueOnBlock",
        "agent": "prompt model",
    }.items()
}
_COMMAND_KEYS = ("exec", "bash", "powershell")
_ENCODER = json.JSONEncoder(sort_keys=True, default=str)


class Fact(NamedTuple):
    """A handler, an item of a list, or the value of a key. Unlike an entry, it includes a value."""

    path: tuple[str, ...]  # of the key, or of the list
    text: str  # the value, as JSON in one spelling
    is_item: bool

    @property
    def value(self) -> Any:
        """For a hook, its handler with the group's `matcher` beside the handler's own keys."""
        return json.loads(self.text)

    @property
    def is_hook(self) -> bool:
        return self.is_item and len(self.path) == 2 and self.path[0] == "hooks"

    @property
    def action(self) -> str:
        """What a hook does. Not masked."""
        return action_of(self.value)

    @property
    def digest(self) -> str:
        return _digest(json.dumps(self))


def facts_of(settings: dict[str, Any]) -> frozenset[Fact]:
    """sprag's own handlers count too, so that nothing can hide by looking like one."""
    others = {key: value for key, value in settings.items() if key != "hooks"}
    return frozenset(_plain_facts(others, ())) | hook_facts(settings.get("hooks"))


def hook_facts(hooks: Any) -> frozenset[Fact]:
    return frozenset(
        _hook_fact(placed.event, placed.handler, placed.group)
        for placed in all_handlers({"hooks": hooks})
        if isinstance(placed.handler, dict)
    )


def is_genuine(hook: Fact) -> bool:
    """Whether it starts this very sprag. `is_our_handler` takes any program of that name."""
    handler = hook.value
    start, words = [sys.executable, "-E", "-P", "-m", own_command.MODULE], handler_words(handler)
    if "args" in handler:
        return words[:5] == start
    names_agent = own_command.AGENT_FLAG in words
    if names_agent and handler["command"] == command_line([*start, *words[5:]]):
        return True  # Codex has only the form for a shell.
    call = own_command.portable_call(str(handler.get("command")))
    return re.fullmatch(r"sprag hook [\w -]+", call) is not None


def _hook_fact(event: str, handler: dict[str, Any], group: dict[str, Any] | None) -> Fact:
    known = HANDLER_KEYS.get(str(handler.get("type")), handler)
    value = {key: handler[key] for key in known if key in handler}
    value["matcher"] = plain_matcher((group or handler).get("matcher", ""))
    if group is None:
        value[UNGROUPED] = True  # The client skips it there.
        # Copilot's handlers stand there, and have other names for the command.
        if "command" not in handler and (key := next(filter(handler.get, _COMMAND_KEYS), None)):
            value["command"] = handler[key]
    return Fact(("hooks", str(event)), _spelled(value), is_item=True)


def _plain_facts(value: Any, path: tuple[str, ...]) -> Iterator[Fact]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _plain_facts(inner, (*path, key))
    elif "env" in path:
        yield Fact(path, _spelled(_digest(_spelled(value))), is_item=False)  # It may be a secret.
    elif isinstance(value, list) and path[0] != PLUGINS:
        yield from (Fact(path, _spelled(item), is_item=True) for item in value)
    else:
        yield Fact(path, _spelled(value), is_item=False)


def _spelled(value: Any) -> str:
    return _ENCODER.encode(_as_rewritten(value))


def _as_rewritten(value: Any) -> Any:
    """The client writes 1.0 as 1, and rounds a huge whole number."""
    if isinstance(value, dict):
        return {str(key): _as_rewritten(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_as_rewritten, value))
    if type(value) in (int, float) and abs(value) < sys.float_info.max and value % 1 == 0:
        return int(float(value))
    return value


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
