"""What makes a hook the same hook after a move, a rewrite of its file, or a new timeout."""

import hashlib
import json
import shlex
from typing import Any

from ...core.fast_json import string, table
from .handlers import Placed, all_handlers, plain_matcher

_ID_LENGTH = 6
ACTION_KEYS = ("command", "args", "if", "url", "prompt", "server", "tool", "input")


def fingerprint(event: str, matcher: Any, handler: Any) -> str:
    """Outlines store it, and ids derive from it, so its value must never change."""
    fields = handler if isinstance(handler, dict) else {"command": handler}
    action = [fields.get("type", "command"), *map(fields.get, ACTION_KEYS)]
    return _digest([event, plain_matcher(matcher) if isinstance(matcher, str) else "", action])[:16]


def fingerprint_of(placed: Placed) -> str:
    return fingerprint(placed.event, matcher_of(placed), placed.handler)


def matcher_of(placed: Placed) -> str:
    """As it is written, also on a handler outside any group. Empty unless it is text."""
    return string(table(placed.group or placed.handler).get("matcher"))


def by_fingerprint(settings: dict[str, Any]) -> dict[str, list[Placed]]:
    """Each hook with its copies, which the client runs as one."""
    found: dict[str, list[Placed]] = {}
    for placed in all_handlers(settings):
        found.setdefault(fingerprint_of(placed), []).append(placed)
    return found


def hook_id(home: str, fingerprint: str) -> str:
    """`home` names the file or the plugin that holds the hook."""
    return _digest([home, fingerprint])[:_ID_LENGTH]


def action_of(handler: dict[str, Any]) -> str:
    """What it does, on one line if it can be. Not masked."""
    kind, arguments = handler.get("type", "command"), handler.get("args")
    if kind != "command":
        details = (handler.get(key) for key in ("url", "prompt", "server", "tool"))
        return " ".join([f"{kind}:", *map(str, filter(None, details))])
    words = map(str, arguments) if isinstance(arguments, list) else ()
    return " ".join([str(handler.get("command", "")), *map(shlex.quote, words)])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
