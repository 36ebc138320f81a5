"""Checks the hooks of one file that the client accepts, but that will not do what was meant."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..config.migrate.legacy import Legacy, Original
from ..config.settings.spans import KeyPath
from .client_facts import EVENTS, EVENTS_WITHOUT_HTTP
from .fault import Fault
from .loading.structure import HookEntry, Structure
from .matcher_checks import Dead, judge_condition, judge_matcher

_SUSPECT_SECONDS = 1000


def matcher_faults(structure: Structure) -> Iterator[Fault]:
    for where, event, group in structure.groups:
        matcher = group.get("matcher")
        if event in EVENTS and isinstance(matcher, str) and (dead := judge_matcher(event, matcher)):
            yield _dead_matcher((*where, "matcher"), dead)


def handler_faults(entry: HookEntry) -> Iterator[Fault]:
    if dead := _dead_condition(entry):
        yield _dead_matcher((*entry.where, "if"), dead)
    if _is_skipped_http(entry):
        message = f"Claude Code silently skips http handlers on {entry.event}."
        yield Fault((*entry.where, "type"), "bad-shape", message, "Use a command, such as curl.")
    yield from _timeout_faults(entry.handler.get("timeout"), (*entry.where, "timeout"))


def never_fires(entry: HookEntry) -> bool:
    dead = judge_matcher(entry.event, entry.matcher)
    return bool(dead and dead.is_whole) or bool(_dead_condition(entry)) or _is_skipped_http(entry)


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


def _timeout_faults(timeout: Any, where: KeyPath) -> Iterator[Fault]:
    if type(timeout) in (int, float) and _SUSPECT_SECONDS <= timeout < 1e308:
        message = (
            f"`timeout` is in seconds, so Claude Code waits up to {timeout / 60:,.0f} minutes."
        )
        remedy = f"If you meant milliseconds, write {timeout / 1000:g}."
        yield Fault(where, "timeout-ms", message, remedy)


def _dead_condition(entry: HookEntry) -> Dead | None:
    condition = entry.handler.get("if")
    is_checkable = isinstance(condition, str) and entry.event in EVENTS
    return judge_condition(entry.event, str(condition)) if is_checkable else None


def _is_skipped_http(entry: HookEntry) -> bool:
    return entry.handler.get("type") == "http" and entry.event in EVENTS_WITHOUT_HTTP


def _dead_matcher(where: KeyPath, dead: Dead) -> Fault:
    return Fault(where, "dead-matcher", dead.message, dead.remedy, dead.level, part=dead.part)
