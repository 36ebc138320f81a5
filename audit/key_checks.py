"""Checks keys that the client passes over without a word: unknown, repeated or misplaced ones."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from typing import Any

from ..config.settings.spans import KeyPath, Node
from ..core.fast_json import table
from ..prose.finding import ADVICE
from .client_facts import CLIENT, EVENTS, closest
from .fault import Fault, dotted
from .loading import shapes
from .loading.structure import Structure, handler_shape, is_flat_handler
from .sources import Kind

_MOST_KEYS = 1000  # looking for a near miss is slow, and no real file has that many
_IGNORED = "Claude Code ignores it, and deletes it when it next writes the file."
_MEANT = {
    "tools": 'Use "matcher" on the group, as in "Edit|Write".',
    "matcher": "Move it to the group, next to the key `hooks`.",
    "condition": 'Use "if" on the hook, with one permission rule.',
    "enabled": "Remove the key. To switch the hook off, run `sprag hooks disable ID`.",
    "disabled": "Remove the key. To switch the hook off, run `sprag hooks disable ID`.",
}
# Keys that people put at the top of a settings file, and where they work.
_PLACES = {
    **dict.fromkeys(
        ("allow", "ask", "deny", "defaultMode", "additionalDirectories"),
        "Move it into `permissions`.",
    ),
    "allowedTools": "Move its rules to `allow`, under `permissions`.",
    "disallowedTools": "Move its rules to `deny`, under `permissions`.",
    "ignorePatterns": "Write a rule like `Read(PATH)` for each, in `deny` under `permissions`.",
    "mcpServers": "Move the servers to the project's `.mcp.json`, or use `claude mcp add`.",
}
_LISTS = {
    "allow": r"(?i)allow(s|ed)?(_?tools|_?list)?",
    "ask": r"(?i)asks?",
    "deny": r"(?i)(deny|denied|denies|disallow(ed)?|block(ed)?)(_?tools|_?list)?",
}


def settings_key_faults(settings: dict[str, Any]) -> Iterator[Fault]:
    """The client has many more keys than we know, so at the top only a near miss is reported."""
    for key, value in islice(settings.items(), _MOST_KEYS):
        if key in EVENTS and key not in CLIENT.guard_events and value:
            message = f"`{key}` is outside `hooks`. Claude Code never runs these hooks."
            yield Fault((key,), "bad-shape", message, "Move it into `hooks`.", on_key=True)
        elif key in _PLACES and value:
            message = f"Claude Code does not read `{key}` here, so it has no effect."
            yield Fault((key,), "misplaced-key", message, _PLACES[key], on_key=True)
        elif meant := _misspelt(key, settings):
            message = f"`{key}` is not a known key. Claude Code ignores it."
            yield Fault((key,), "unknown-key", message, f"Did you mean `{meant}`?", on_key=True)
    yield from _misspelt_lists(table(settings.get("permissions")))
    for where, expected, _ in shapes.FORGIVEN.mismatches(settings):
        message = f"`{dotted(where)}` must be {expected}. Claude Code ignores this value."
        yield Fault(where, "wrong-type", message, "Correct the value, or remove it.")
    if isinstance(line := settings.get("statusLine"), dict):
        known = shapes.SETTINGS.members["statusLine"].members
        yield from _unknown(line, known, ("statusLine",), "`statusLine`", _IGNORED)


def hook_key_faults(structure: Structure, kind: Kind) -> Iterator[Fault]:
    effect = "Claude Code ignores it." if kind.is_front_matter else _IGNORED
    for where, _, group in structure.groups:
        yield from _unknown(group, shapes.GROUP.members, where, "a group", effect)
    for entry in structure.entries:
        if shape := handler_shape(entry.handler):
            is_flat = is_flat_handler(entry.handler) and entry.where[-2] != "hooks"
            known = [*shape.members, *(["matcher"] if is_flat else [])]
            owner = f"a hook of type {entry.handler['type']}"
            yield from _unknown(entry.handler, known, entry.where, owner, effect)
        if entry.handler.get("once") is True and not kind.is_front_matter:
            message = "`once` works only in a skill. Claude Code runs this hook every time."
            where = (*entry.where, "once")
            yield Fault(where, "unknown-key", message, "Remove it.", ADVICE, on_key=True)


def holds_hooks(where: KeyPath) -> bool:
    """True for `hooks`, an event, a group, and a group's list of handlers."""
    match where:
        case ("hooks",):
            return True
        case ("hooks", event) | ("hooks", event, int()) | ("hooks", event, int(), "hooks"):
            return event in EVENTS
    return False


def repeated_keys(
    node: Node, where: KeyPath = (), *, is_json: bool = True
) -> Iterator[tuple[KeyPath, Node, Node]]:
    """The place of each member that a later one hides, that member, and the one that counts."""
    for child in node.children:
        winner = node.child(child.key)
        if winner and winner is not child:
            yield (*where, child.key), child, winner
        elif not is_json or _may_repeat_a_key(child):
            yield from repeated_keys(child, (*where, child.key), is_json=is_json)


def _may_repeat_a_key(node: Node) -> bool:
    """A repeated key leaves the text with more colons than the value. This spares most scans."""
    if not isinstance(node.value, dict | list):
        return False
    text = node.literal
    return "\\u003" in text or text.count(":") != json.dumps(node.value).count(":")


def _misspelt(key: str, settings: dict[str, Any]) -> str | None:
    known = shapes.SETTINGS.members
    if key in known or key in shapes.FORGIVEN.members or key.startswith(("_", "/", "#")):
        return None
    one_letter_off = max(0.88, 1 - 1.1 / max(len(key), 1))
    return closest(key, [name for name in known if name not in settings], one_letter_off)


def _misspelt_lists(permissions: dict[str, Any]) -> Iterator[Fault]:
    for key, value in permissions.items():
        meant = next((name for name, like in _LISTS.items() if re.fullmatch(like, key)), key)
        if meant != key and value and isinstance(value, list):
            message = f"`{key}` is not a key of `permissions`. Claude Code ignores these rules."
            remedy = f"Did you mean `{meant}`?"
            yield Fault(("permissions", key), "unknown-key", message, remedy, on_key=True)


def _unknown(
    value: Mapping[str, Any], known: Collection[str], where: KeyPath, owner: str, effect: str
) -> Iterator[Fault]:
    for key in value:
        if key not in known:
            meant = closest(key, known)
            remedy = f"Did you mean `{meant}`?" if meant else _MEANT.get(key, "Remove it.")
            message = f"`{key}` is not a known key of {owner}. {effect}"
            yield Fault((*where, key), "unknown-key", message, remedy, on_key=True)
