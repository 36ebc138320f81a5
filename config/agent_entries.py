"""The desired state of another agent's hook file. Nothing here writes."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from ..clients.claude import own_entries
from ..clients.registry import client
from ..core.own_command import AGENT_FLAG, portable_hook
from ..core.pack_states import OFF
from ..core.plan_types import Plan
from . import hook_commands
from .choice_model import Choices, packs_on
from .settings.file_form import FileForm
from .settings.handlers import as_command, ours_by_event
from .settings.registration import Desired, Registration
from .targets import Target


def desired_entries(
    target: Target,
    choices: Choices,
    plan: Plan,
    settings: dict[str, Any],
    *,
    is_decision: bool,
    names_packs: bool,
) -> Desired:
    """Every event, whatever the packs and their options, as a change may need a new approval."""
    agent, chosen, ours = client(target.agent), choices.agent(target.agent), our_handlers(settings)
    is_shared = target.project is not None
    was_portable = any(map(own_entries.is_portable, ours))
    portable = is_shared or (was_portable if chosen.portable is None else chosen.portable)
    named = offered_by([one for one in ours if portable or not own_entries.is_portable(one)])
    only_adds = not (is_shared or is_decision) and (portable or bool(named))
    states = chosen.states(target.project)
    if not only_adds:
        named = {name for name in named if states.get(name) != OFF}
    known = {*(pack["name"] for pack in plan["packs"]), *plan["broken_packs"]}
    packs = named | (packs_on(states) & known)
    if not (packs or (only_adds and ours)):
        return nothing_in(target)
    offers = packs if portable or names_packs else named
    entry = portable_handler if portable else plain_handler
    handlers = tuple(
        Registration(event, matcher, entry(agent.name, event, offers), is_flat=agent.is_flat)
        for event, matcher in agent.registrations(set(agent.events.values())).items()
    )
    return replace(nothing_in(target), handlers=handlers)


def nothing_in(target: Target) -> Desired:
    if target.is_claude:
        return Desired()
    is_ours = target.path.stem == "sprag"
    return Desired(form=FileForm(dict(client(target.agent).file_keys), is_ours))


def plain_handler(agent: str, event: str, packs: Collection[str]) -> dict[str, object]:
    words = [*hook_commands.hook_words(event), *own_words(agent, packs)]
    return client(agent).handler(words, hook_commands.TIMEOUT_SECONDS)


def portable_handler(agent: str, event: str, packs: Collection[str]) -> dict[str, object]:
    call = " ".join([hook_commands.call_by_name(event, ()), *own_words(agent, packs)])
    return hook_commands.portable_handler(event, ()) | {"command": portable_hook(call)}


def own_words(agent: str, packs: Collection[str]) -> list[str]:
    return [AGENT_FLAG, agent, *hook_commands.offering_words(packs)]


def our_handlers(settings: dict[str, Any]) -> list[Any]:
    return [as_command(one.handler) for some in ours_by_event(settings).values() for one in some]


def offered_by(handlers: list[Any]) -> set[str]:
    return {name for handler in handlers for name in own_entries.offered_packs(handler)}
