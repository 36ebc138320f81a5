"""Checks the hooks of one file that the client accepts, but that will not do what was meant."""

import re
from collections.abc import Iterator
from typing import Any

from ..config.migrate.legacy import Legacy, Original
from ..config.settings.spans import KeyPath
from .client_facts import CLIENT, EVENTS
from .fault import Fault
from .loading.structure import HookEntry, Structure
from .matcher_checks import judge_matcher

_SUSPECT_SECONDS = 1000


def matcher_faults(structure: Structure) -> Iterator[Fault]:
    for where, event, group in structure.groups:
        matcher = group.get("matcher")
        if event in EVENTS and isinstance(matcher, str) and (dead := judge_matcher(event, matcher)):
            at = (*where, "matcher")
            yield Fault(at, "dead-matcher", dead.message, dead.remedy, dead.level, part=dead.part)


def handler_faults(entry: HookEntry) -> Iterator[Fault]:
    yield from _obstacles(entry)
    timeout: Any = entry.handler.get("timeout")
    if type(timeout) in (int, float) and _SUSPECT_SECONDS <= timeout < 1e308:
        minutes = timeout / 60
        message = f"`timeout` is in seconds, so Claude Code waits up to {minutes:,.0f} minutes."
        remedy = f"If you meant milliseconds, write {timeout / 1000:g}."
        yield Fault((*entry.where, "timeout"), "timeout-ms", message, remedy)


def never_fires(entry: HookEntry) -> bool:
    dead = judge_matcher(entry.event, entry.matcher)
    return bool(dead and dead.is_whole) or any(_obstacles(entry))


def legacy_fault(legacy: Legacy, where: KeyPath, *, on_key: bool = False) -> Fault:
    is_npm = legacy.original is Original.NPM
    owner = "the npm tool that is also called sprag" if is_npm else legacy.original
    if legacy.pack:
        effect = f"Claude Code runs it beside the {legacy.pack} pack, which does the same job."
        remedy = "Run `sprag install` in a terminal, which offers to replace it."
    else:
        effect = "Claude Code still runs it, and sprag leaves it alone."
        remedy = "Remove it if you no longer use that tool."
    return Fault(where, "legacy-hook", f"This belongs to {owner}. {effect}", remedy, on_key=on_key)


def _obstacles(entry: HookEntry) -> Iterator[Fault]:
    """What keeps a handler from running even where its group's matcher fits."""
    event, condition = entry.event, entry.handler.get("if")
    if condition and isinstance(condition, str) and event in EVENTS:
        where = (*entry.where, "if")
        if event not in CLIENT.tool_events:
            message = f"`if` works only on tool events. On {event}, this handler never runs."
            yield Fault(where, "dead-matcher", message, "Remove `if`, and filter in the command.")
        elif not _is_one_permission_rule(condition):
            message = "`if` takes one permission rule, so this handler never runs."
            remedy = "Write one such as Bash(git commit *), with a handler for each rule."
            yield Fault(where, "dead-matcher", message, remedy)
    if entry.handler.get("type") == "http" and event in CLIENT.events_without_http:
        message = f"Claude Code silently skips http handlers on {event}."
        yield Fault((*entry.where, "type"), "bad-shape", message, "Use a command, such as curl.")


def _is_one_permission_rule(condition: str) -> bool:
    rule = re.fullmatch(r"(?s)([\w*-]+)(\(.*\))?", condition.strip())
    if not rule or re.search(r"\)\s*[|,]\s*[A-Z]\w+\(", condition):
        return False
    return rule[1].startswith("mcp__") or not rule[1][0].islower()
