"""Describes the hooks that were added, removed or changed."""

import json
from collections.abc import Iterator, Set
from pathlib import Path
from typing import Any

from ..clients.claude.own_entries import is_our_handler
from ..config.settings.differences import compare
from ..config.settings.facts import UNGROUPED, Fact, is_genuine
from ..core.secrets import MASK, PRIVATE_TABLES, mask
from .changes import ChangeKind, Unreviewed

_IN_ACTION = ("command", "args", "url", "prompt", "server", "tool")
# Settings that make the client run a command, as a hook does.
_COMMAND_SETTINGS = (
    *("statusLine.command", "subagentStatusLine.command", "fileSuggestion.command"),
    *("apiKeyHelper", "awsAuthRefresh", "awsCredentialExport", "gcpAuthRefresh"),
    *("otelHeadersHelper", "proxyAuthHelper", "processWrapper", "sandbox.ripgrep.command"),
)


def hooks_in(facts: Set[Fact], *, is_shared: bool = False) -> set[Fact]:
    """In a file that others write, any setting that runs a command counts as a hook."""
    hooks = {fact for fact in facts if fact.is_hook}
    for fact in facts if is_shared else ():
        if (key := ".".join(fact.path)) in _COMMAND_SETTINGS:
            handler = {"type": "command", "command": fact.value, "matcher": ""}
            hooks.add(Fact(("hooks", key.removesuffix(".command")), json.dumps(handler), True))
    return hooks


def hook_changes(old: Set[Fact], new: Set[Fact], path: Path, owner: str) -> Iterator[Unreviewed]:
    """`owner` names a plugin, a skill or an agent, or is empty."""
    found, suffix = compare(old, new), f" ({mask(owner)})" if owner else ""
    for hook in found.added:
        yield Unreviewed(ChangeKind.HOOK_ADDED, path, _in_full(hook) + suffix)
    for before, after in found.changed:
        yield Unreviewed(ChangeKind.HOOK_CHANGED, path, _edit(before, after) + suffix)
    for hook in found.removed:
        if not is_genuine(hook):  # That is drift, which `status` reports and `apply` repairs.
            yield Unreviewed(ChangeKind.HOOK_REMOVED, path, _in_full(hook) + suffix)


def trigger_of(hook: Fact) -> str:
    matcher = hook.value["matcher"]
    return mask(hook.path[1] if matcher == "" else f"{hook.path[1]} [{matcher}]")


def _in_full(hook: Fact) -> str:
    handler = hook.value
    keys = [key for key in handler if key not in (*_IN_ACTION, "type", "matcher")]
    options = ", ".join(
        key if key == UNGROUPED else f"{key} {_shown(handler, key)}" for key in keys
    )
    return _line(hook) + (f" ({options})" if options else "")


def _line(hook: Fact) -> str:
    is_look_alike = is_our_handler(hook.value) and not is_genuine(hook)
    note = " (it names sprag, but is not the command that this sprag writes)"
    return f"{trigger_of(hook)}: {mask(hook.action)}{note if is_look_alike else ''}"


def _edit(before: Fact, after: Fact) -> str:
    old, new = before.value, after.value
    keys = [key for key in {**old, **new} if old.get(key) != new.get(key)]
    notes = [_key_edit(key, old, new) for key in keys if key not in _IN_ACTION]
    if mask(before.action) != mask(after.action):
        notes.insert(0, f"it was: {mask(before.action)}")
    elif before.action != after.action:
        notes.insert(0, "a secret in it changed")
    return f"{_line(after)}; {'; '.join(notes) or 'its `args` changed'}"


def _key_edit(key: str, old: dict[str, Any], new: dict[str, Any]) -> str:
    if key == UNGROUPED:
        if key in new:
            return f"it is now {UNGROUPED}, so Claude Code skips it"
        return "it is now inside a group, so Claude Code no longer skips it"
    was, now = _shown(old, key), _shown(new, key)
    return f"a secret in {key} changed" if was == now else f"{key} was {was}, is now {now}"


def _shown(handler: dict[str, Any], key: str) -> str:
    value = handler.get(key, "")
    if key in PRIVATE_TABLES and isinstance(value, dict):
        value = dict.fromkeys(value, MASK)
    return "not set" if value == "" else mask(json.dumps(value, ensure_ascii=False))
