"""Finds hooks that stand in the wrong place and might have been meant to guard tool calls.

The client will not apply a file's permissions without the hooks that may limit them, so it drops
the file. The depths here are the measured limits of its search.
"""

from collections.abc import Iterator
from typing import Any

from ...config.settings.spans import KeyPath
from ..client_facts import CLIENT, EVENTS
from ..fault import Fault, dotted, fatal

_DEPTH = 3


def stray_faults(settings: dict[str, Any]) -> Iterator[Fault]:
    outside = {key: value for key, value in settings.items() if key != "hooks"}
    found = list(_search(outside, (), _DEPTH + 1, groups_count=True))
    hooks = settings.get("hooks")
    if isinstance(hooks, dict) and not is_group(hooks):
        for event, value in hooks.items():
            found += _search_event(event, value, ("hooks", event))
    for where in found:
        problem = (
            f"`{dotted(where)}` looks like a hook that checks tool calls, but it is in the "
            "wrong place"
        )
        remedy = 'Move it to "hooks": {"EVENT": [...]}, or out of this file.'
        yield fatal(where, "bad-shape", problem, remedy, on_key=True)


def is_group(value: Any) -> bool:
    """Whether the client takes `value` for a matcher group with something in it."""
    if not isinstance(value, dict) or any(key in EVENTS for key in value):
        return False
    hooks = value.get("hooks")
    if isinstance(hooks, dict):
        return "type" in hooks or "matcher" in value
    return isinstance(hooks, list) and bool(hooks)


def _search_event(event: str, value: Any, where: KeyPath) -> Iterator[KeyPath]:
    if event not in EVENTS or not isinstance(value, list):
        groups_count = event not in EVENTS and isinstance(value, dict)
        yield from _search(value, where, _DEPTH, groups_count)
        return
    for number, group in enumerate(value):
        if isinstance(group, dict) and isinstance(group.get("hooks"), list):
            for inner, handler in enumerate(group["hooks"]):
                yield from _search(handler, (*where, number, "hooks", inner), 0, groups_count=False)
            group = {**group, "hooks": None}
        yield from _search(group, (*where, number), _DEPTH, groups_count=False)


def _search(value: Any, where: KeyPath, depth: int, groups_count: bool) -> Iterator[KeyPath]:
    """`groups_count` is false below another event's name, where a group is plainly no guard."""
    if groups_count and is_group(value):
        yield where
    elif isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            if key in CLIENT.guard_events and child not in (None, []):
                yield (*where, key)
            elif depth and isinstance(child, dict | list) and key not in CLIENT.free_form_keys:
                below = groups_count and key not in EVENTS
                yield from _search(child, (*where, key), depth - 1, below)
