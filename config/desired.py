"""Choices and packs give the desired state of a settings file. Nothing here writes."""

from ..clients import events
from ..clients.claude.adapter import CLAUDE
from ..clients.claude.own_entries import is_our_status_line, line_command, offered_packs
from ..clients.claude.settings_files import runnable_handlers
from ..core.pack_states import ON
from ..core.plan_types import Plan
from . import hook_commands
from .choices import Choices
from .paths import Scope
from .settings.registration import Desired, Registration, StatusLine
from .targets import Target


def event_kinds(*, checks_files: bool, checks_replies: bool) -> list[str]:
    checks = {events.WRITE: checks_files, events.REPLY: checks_replies}
    return [events.START, events.PROMPT, events.SUBAGENT, *filter(checks.get, checks)]


def desired_state(
    target: Target, choices: Choices, plan: Plan, settings: object, *, take_line: bool = False
) -> Desired:
    """`settings` is what the file holds now. `take_line` adds the chip to someone else's line."""
    states = choices.states(target.scope, target.project)
    switched_on = {name for name, state in states.items() if state == ON}
    if target.project:
        switched_on |= choices.on_by_file.get(target.key, set())
    is_shared = target.scope is Scope.PROJECT
    matchers = CLAUDE.registrations(set(CLAUDE.events.values()))
    packs: dict[str, set[str]] = {event: set() for event in matchers}
    for pack in plan["packs"]:
        if (name := pack["name"]) in switched_on:
            # The plan says what a pack can do. It may predate the choices that are being applied.
            wants_lint = is_shared or choices.pack(name).lint != "off"
            kinds = event_kinds(
                checks_files=wants_lint and pack["lint"] is not None,
                checks_replies=events.REPLY in pack["event_kinds"],
            )
            for event in CLAUDE.registrations(kinds):
                packs[event].add(name)
    for event, handler in runnable_handlers(settings):
        if event in packs:
            # A pack that is being edited and does not load keeps its handlers,
            packs[event].update(name for name in switched_on if name in plan["broken_packs"])
            # and so does one that a colleague switched on in a shared file.
            if is_shared:
                packs[event].update(set(offered_packs(handler)) - set(states))
    handlers = tuple(
        Registration(
            event,
            matchers[event],
            hook_commands.portable_handler(event, names)
            if is_shared
            else hook_commands.hook_handler(CLAUDE, event),
        )
        for event, names in packs.items()
        if names
    )
    return Desired(handlers, _status_line(target, choices, settings, take_line))


def _status_line(
    target: Target, choices: Choices, settings: object, take: bool
) -> StatusLine | None:
    present = line_command(settings) or ""
    is_ours = is_our_status_line(present)
    if target.scope is Scope.PROJECT:
        # sprag puts no chip into a shared file, where it would hide every colleague's own line.
        return StatusLine(present, lambda _: present) if is_ours else None
    if choices.chip.enabled and (target.chip or (is_ours and choices.any_on(target.project))):
        wrap = hook_commands.wrapping_status_line
        return StatusLine(hook_commands.status_line(), wrap, take, target.inherited_line)
    return None
