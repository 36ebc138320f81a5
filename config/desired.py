"""Choices and packs give the desired state of a settings file. Nothing here writes."""

from collections import defaultdict
from functools import partial
from typing import Any

from ..clients import events
from ..clients.claude import locations, own_entries
from ..clients.claude.adapter import CLAUDE
from ..clients.claude.settings_files import runnable_handlers
from ..core.pack_states import OFF
from ..core.plan_types import Plan
from . import hook_commands
from .agent_entries import desired_entries
from .choice_model import Choices, packs_on
from .files import is_surely_read_only
from .paths import Scope
from .settings.registration import Desired, Registration, StatusLine
from .targets import Target
from .worktrees import has_worktrees, in_main_checkout

PacksByEvent = defaultdict[str, set[str]]


def is_portable(choices: Choices, settings: dict[str, Any]) -> bool:
    """Without a choice, entries that came from another machine stay as they are."""
    if choices.portable is not None:
        return choices.portable
    entries = [settings.get("statusLine"), *(handler for _, handler in runnable_handlers(settings))]
    return any(map(own_entries.is_portable, entries))


def desired_state(
    target: Target,
    choices: Choices,
    plan: Plan,
    settings: dict[str, Any],
    *,
    take_line: bool = False,
    is_decision: bool = False,
    names_packs: bool = False,
) -> Desired:
    """`settings` is what the file holds now. `take_line` adds the chip to someone else's line.

    Entries that name their packs may come from a colleague, another machine or a pasted block.
    In the user's own files only a decision removes them, or two machines' watchers would fight.
    """
    if not target.is_claude:
        return desired_entries(
            target, choices, plan, settings, is_decision=is_decision, names_packs=names_packs
        )
    is_shared = target.scope is Scope.PROJECT
    portable = is_shared or is_portable(choices, settings)
    named = _named_packs(settings, portable, plan)
    only_adds = not (is_shared or is_decision) and (portable or bool(named))
    decided = set() if only_adds else _decided_packs(target, choices)
    # Taken out, the entries of a machine that has not chosen --portable would come back for ever.
    present = {event for event, _ in runnable_handlers(settings)}
    kept = set(present) if only_adds and portable else set()
    by_event = partial(_by_event, choices, plan, settings, always_lints=portable)
    needed = by_event(_switched_on(target, choices))
    # These entries must not name their packs, which would switch them on in the whole repository.
    if target.project and target.scope is Scope.LOCAL:
        below = by_event(choices.on_below_root.get(target.project, set()))
        wanted = {event for event, packs in below.items() if packs}
        kept |= wanted if has_worktrees(target.project) else wanted & present
    handlers = []
    for event, matcher in CLAUDE.registrations(set(CLAUDE.events.values())).items():
        packs = needed[event] | (named[event] - decided)
        if not packs and event not in kept:
            continue
        is_optional = CLAUDE.events[event] == events.CARD
        if is_optional and present and event not in present and is_surely_read_only(target.path):
            continue  # Its entries work as they are, so no command should fail over this one.
        if portable:
            handler = hook_commands.portable_handler(event, packs)
            older = hook_commands.call_by_name(event, packs)
            handlers.append(Registration(event, matcher, handler, older, is_optional))
        else:
            offers = packs if names_packs else named[event]
            handler = hook_commands.hook_handler(CLAUDE, event, offers)
            handlers.append(Registration(event, matcher, handler, is_optional=is_optional))
    line = _status_line(target, choices, settings, take_line, portable=portable, keeps=only_adds)
    return Desired(tuple(handlers), line)


def _switched_on(target: Target, choices: Choices) -> set[str]:
    """The packs that need this file, by this user's choices."""
    states = choices.states(target.scope, target.project)
    if target.project and target.scope is Scope.LOCAL and not locations.SHARES_LOCAL_SETTINGS:
        # A worktree needs hooks of its own for the choices that are kept under the main checkout.
        states = choices.states(Scope.LOCAL, in_main_checkout(target.project)) | states
    if target.project:
        return packs_on(states) | choices.on_by_file.get(target.key, set())
    profiles = (choices.states(Scope.PROFILE, one) for one in choices.profiles_reading(target.path))
    return {name for narrower in profiles for name in packs_on(states | narrower)}


def _by_event(
    choices: Choices, plan: Plan, settings: object, switched_on: set[str], *, always_lints: bool
) -> PacksByEvent:
    packs: PacksByEvent = defaultdict(set)
    for pack in plan["packs"]:
        if (name := pack["name"]) in switched_on:
            # The plan says what a pack can do. It may predate the choices that are being applied.
            wants_lint = always_lints or choices.pack(name).lint != "off"
            kinds = events.event_kinds(
                checks_files=wants_lint and pack["lint"] is not None,
                checks_replies=events.REPLY in pack["event_kinds"],
            )
            for event in CLAUDE.registrations([*kinds, *pack["optional_kinds"]]):
                packs[event].add(name)
    # A pack that is being edited and does not load keeps its handlers.
    for event, _ in runnable_handlers(settings):
        packs[event].update(switched_on.intersection(plan["broken_packs"]))
    return packs


def _decided_packs(target: Target, choices: Choices) -> set[str]:
    """A plain `off` drops a local choice, and has to take its entries along."""
    decided = set(choices.states(target.scope, target.project))
    if target.project is None:
        for profile in choices.profiles_reading(target.path):
            decided.update(choices.states(Scope.PROFILE, profile))
    elif target.scope is Scope.LOCAL:
        decided |= {name for name, pack in choices.packs.items() if pack.state == OFF}
        decided.update(choices.states(Scope.LOCAL, in_main_checkout(target.project)))
    return decided


def _named_packs(settings: object, portable: bool, plan: Plan) -> PacksByEvent:
    """What the entries in the file switch on, unless they are about to lose their portable form."""
    packs: PacksByEvent = defaultdict(set)
    for event, handler in runnable_handlers(settings):
        if (portable or "args" in handler) and (names := own_entries.offered_packs(handler)):
            packs[event].update(names)
    offered = set().union(*packs.values())
    for pack in plan["packs"]:
        for event in CLAUDE.registrations(pack["optional_kinds"]):
            if pack["name"] in offered:
                packs[event].add(pack["name"])
    return packs


def _status_line(
    target: Target, choices: Choices, settings: object, take: bool, *, portable: bool, keeps: bool
) -> StatusLine | None:
    present = own_entries.line_command(settings) or ""
    is_ours = own_entries.is_our_status_line(present)
    if target.scope is Scope.PROJECT:
        # sprag puts no chip into a shared file, where it would hide every colleague's own line.
        return StatusLine(present, lambda _: present) if is_ours else None
    is_chosen = target.chip or (is_ours and choices.any_on(target.path, target.project))
    if (is_ours and keeps) or (choices.chip.enabled and is_chosen):
        command = partial(hook_commands.status_line, portable=portable)
        return StatusLine(command(), command, take, target.inherited_line)
    return None
