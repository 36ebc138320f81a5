"""Switches packs on and off."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..clients.claude.settings_files import read_settings, runnable_handlers
from ..core import agent_runs, ledger
from ..core.pack_states import DEFAULT_AGENT, OFF, ON
from . import paths
from .apply import Outcome, change_choices, exclusive
from .chip_slot import foreign_line, shown_line
from .choice_model import Choices
from .choices import (
    Edits,
    choices_text,
    chosen_folder,
    decider_edits,
    edited,
    parse_choices,
    portable_edits,
    read_choices,
    state_key,
)
from .dry_run import is_dry_run
from .paths import Scope
from .plan import current_plan
from .settings.footprint import has_footprint
from .targets import Target, read_targets, target_for
from .worktrees import in_main_checkout, local_root


def switch(
    name: str,
    state: str,
    scope: Scope | None,
    portable: bool | None = None,
    agents: Sequence[str] = (DEFAULT_AGENT,),
) -> Outcome:
    """Without a scope, the choice is the user's, and replaces any for this profile or project."""
    chosen = scope or Scope.USER
    with exclusive():
        choices = read_choices()
        edits = portable_edits(portable, agents)
        for agent in agents:
            edits |= choice_edits(choices, name, state, chosen, "user", agent)
            if state == ON or scope is None:
                edits |= dict.fromkeys(_overriding(choices, name, state, chosen, agent))
        cause = f"{name} {state}"
        outcome = decide(edits, chosen, switches_on=state == ON, cause=cause, agents=agents)
    if state == OFF and not is_dry_run():
        _forget_deliveries(name, agents)
    return outcome


def choice_edits(
    choices: Choices, name: str, state: str, scope: Scope, by: str, agent: str = DEFAULT_AGENT
) -> Edits:
    edits: Edits = {state_key(name, scope, one, agent): None for one in _folders(choices, scope)}
    edits[state_key(name, scope, chosen_folder(scope), agent)] = state
    return edits | decider_edits(choices, name, by, agent) if scope is Scope.USER else edits


def main_target(scope: Scope, agent: str = DEFAULT_AGENT) -> Target:
    """The file that has to hold the hooks for a choice that is made here."""
    here = Path.cwd()
    is_in_worktree = scope is Scope.LOCAL and in_main_checkout(here) != here
    return target_for(scope, local_root(here) if is_in_worktree else here, agent)


def decide(
    edits: Edits,
    scope: Scope,
    *,
    switches_on: bool,
    cause: str,
    agents: Sequence[str] = (DEFAULT_AGENT,),
) -> Outcome:
    """Records choices for `scope`. The chip comes with the first pack and goes with the last.

    Only Claude Code has a chip and local settings, so only its file needs more than the edits.
    """
    with exclusive():
        files = (main_target(scope, agent) for agent in agents if agent != DEFAULT_AGENT)
        also = [target for target in files if switches_on or _may_hold_ours(target)]
        change = partial(change_choices, edits, cause=cause, also_main=also)
        if DEFAULT_AGENT not in agents:
            return change()
        main = main_target(scope)
        choices = parse_choices(edited(choices_text(), edits))
        if switches_on and _is_slot_free(main):
            main = replace(main, chip=choices.chip.enabled)
        elif not switches_on and main.is_uninstalled:
            return change()
        others = [_without_idle_chip(target, choices) for target in read_targets()]
        main = _without_idle_chip(main, choices)
        return change(main=main, others=others, strays=_copies(main))


def _overriding(
    choices: Choices, name: str, state: str, scope: Scope, agent: str
) -> Iterator[tuple[str, ...]]:
    """The keys of narrower choices for here that say the opposite."""
    scopes = list(Scope)
    for narrower in scopes[scopes.index(scope) + 1 :]:
        for folder in _folders(choices, narrower):
            if choices.states(narrower, folder, agent).get(name, state) != state:
                yield state_key(name, narrower, folder, agent)


def _may_hold_ours(target: Target) -> bool:
    """Switching off sets up no file, such as the usual one of an agent whose home was moved."""
    return has_footprint(target.path) or target.holds_hooks


def _folders(choices: Choices, scope: Scope) -> list[Path]:
    """Where a choice for here may be on record. A local one may stand under any worktree."""
    own = chosen_folder(scope)
    if scope is not Scope.LOCAL:
        return [own]
    local = (folder for folder, kind in choices.projects if kind is scope and folder != own)
    return [own, *(folder for folder in local if in_main_checkout(folder) == own)]


def _copies(main: Target) -> list[Target]:
    """Tools that make worktrees often copy the local settings, with our entries in them."""
    here = Path.cwd()
    own = Target(paths.settings_file(Scope.LOCAL, here), Scope.LOCAL, here)
    is_apart = main.scope is Scope.LOCAL and not own.refusal and own.key != main.key
    return [own] if is_apart and runnable_handlers(read_settings(str(own.path))) else []


def _is_slot_free(target: Target) -> bool:
    """A local chip would hide any wider line, our wrapper around the user's own included."""
    if target.project is None:
        return not foreign_line(Path.cwd())
    return target.scope is Scope.LOCAL and not any(map(shown_line, {Path.cwd(), target.project}))


def _without_idle_chip(target: Target, choices: Choices) -> Target:
    is_idle = target.chip and not choices.any_on(target.path, target.project)
    return replace(target, chip=False) if is_idle else target


def _forget_deliveries(name: str, agents: Sequence[str]) -> None:
    """No hook will see a compaction while the pack is off, so its return starts afresh."""
    withheld = [pack["name"] for pack in current_plan()["packs"] if name in pack["withheld_by"]]
    prefixes = tuple(map(ledger.rules_prefix, (name, *withheld)))
    for _, session in ledger.recent(str(paths.state_folder())):
        if agent_runs.agent_of(session.session) in agents:
            with suppress(OSError):
                session.release(prefixes)
