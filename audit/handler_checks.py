"""Checks the hooks of one file that the client accepts, but that will not do what was meant."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..config.migrate.legacy import Legacy, Original
from ..config.settings.spans import KeyPath
from .client_facts import CLIENT, EVENTS
from .condition_checks import condition_flaw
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


def handler_faults(entry: HookEntry, project: Path | None) -> Iterator[Fault]:
    yield from _obstacles(entry, project)
    timeout: Any = entry.handler.get("timeout")
    if type(timeout) in (int, float) and _SUSPECT_SECONDS <= timeout < 1e308:
        minutes = timeout / 60
        message = f"`timeout` is in seconds, so Claude Code waits up to {minutes:,.0f} minutes."
        remedy = f"If you meant milliseconds, write {timeout / 1000:g}."
        yield Fault((*entry.where, "timeout"), "timeout-ms", message, remedy)


def never_fires(entry: HookEntry, project: Path | None = None) -> bool:
    dead = judge_matcher(entry.event, entry.matcher)
    return bool(dead and dead.is_whole) or any(_obstacles(entry, project))


def plain_matcher(entry: HookEntry) -> frozenset[str]:
    """The alternatives in its matcher. Empty if it meets everything."""
    if entry.event in CLIENT.events_without_matcher or entry.matcher in ("", "*", ".*"):
        return frozenset()
    return frozenset(name.strip() for name in re.split("[|,]", entry.matcher))


def legacy_fault(legacy: Legacy, where: KeyPath, *, on_key: bool = False) -> Fault:
    is_npm = legacy.original is Original.NPM
    owner = "the npm tool that is also called sprag" if is_npm else legacy.original
    if legacy.pack:
        effect = (
            f"Claude Code runs it together with the {legacy.pack} pack, which does the same job."
        )
        remedy = "Run `sprag install` in a terminal. It offers to replace this."
    else:
        effect = "Claude Code still runs it, and sprag does not change it."
        remedy = "Remove it if you no longer use that tool."
    return Fault(where, "legacy-hook", f"This belongs to {owner}. {effect}", remedy, on_key=on_key)


def _obstacles(entry: HookEntry, project: Path | None) -> Iterator[Fault]:
    """What keeps a handler from running even where its group's matcher fits."""
    if flaw := condition_flaw(entry, project):
        message = f"{flaw.statement}. This hook never runs for the calls that you meant."
        yield Fault((*entry.where, "if"), "dead-matcher", message, flaw.remedy)
    if entry.handler.get("type") == "http" and entry.event in CLIENT.events_without_http:
        message = f"Claude Code skips http hooks on {entry.event}, and shows no message."
        yield Fault((*entry.where, "type"), "bad-shape", message, "Use a command, such as curl.")
