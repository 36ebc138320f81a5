"""Switches packs on and off."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..clients.claude.settings_files import read_settings, runnable_handlers
from ..core import ledger
from ..core.pack_states import OFF, ON
from . import paths
from .apply import Outcome, change_choices, exclusive
from .chip_slot import foreign_line, shown_line
from .choices import (
    Choices,
    Edits,
    chosen_folder,
    edited,
    parse_choices,
    read_choices,
    read_source,
    state_key,
)
from .dry_run import is_dry_run
from .paths import Scope
from .plan import current_plan
from .targets import Target, read_targets, target_for
from .worktrees import in_main_checkout, local_root


def switch(name: str, state: str, scope: Scope | None, portable: bool | None = None) -> Outcome:
    """Without a scope, the choice is the user's, and replaces any for this profile or project."""
    scopes = list(Scope)
    chosen = scope or Scope.USER
    with exclusive():
        choices = read_choices()
        edits = choice_edits(choices, name, state, chosen, "user") | portable_edits(portable)
        for narrower in scopes[scopes.index(chosen) + 1 :]:
            for folder in _folders(choices, narrower):
                overrides = choices.states(narrower, folder).get(name, state) != state
                if overrides and (state == ON or scope is None):
                    edits[state_key(name, narrower, folder)] = None
        cause = f"{name} {state}"
        outcome = decide(edits, chosen, switches_on=state == ON, cause=cause)
    if state == OFF and not is_dry_run():
        _forget_deliveries(name)
    return outcome


def choice_edits(choices: Choices, name: str, state: str, scope: Scope, by: str) -> Edits:
    edits: Edits = {state_key(name, scope, folder): None for folder in _folders(choices, scope)}
    edits[state_key(name, scope, chosen_folder(scope))] = state
    return edits | {("packs", name, "by"): by} if scope is Scope.USER else edits


def portable_edits(portable: bool | None) -> Edits:
    return {} if portable is None else {("portable",): portable}


def main_target(scope: Scope) -> Target:
    """The file that has to hold the hooks for a choice that is made here."""
    here = Path.cwd()
    is_in_worktree = scope is Scope.LOCAL and in_main_checkout(here) != here
    return target_for(scope, local_root(here) if is_in_worktree else here)


def decide(edits: Edits, scope: Scope, *, switches_on: bool, cause: str) -> Outcome:
    """Records choices for `scope`. The chip comes with the first pack and goes with the last."""
    with exclusive():
        main = main_target(scope)
        choices = parse_choices(edited(read_source().text, edits))
        if switches_on and _is_slot_free(main):
            main = replace(main, chip=choices.chip.enabled)
        elif not switches_on and main.is_uninstalled:
            return change_choices(edits, cause=cause)
        others = [_without_idle_chip(target, choices) for target in read_targets()]
        main = _without_idle_chip(main, choices)
        return change_choices(edits, cause=cause, main=main, others=others, strays=_copies(main))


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


def _forget_deliveries(name: str) -> None:
    """No hook will see a compaction while the pack is off, so its return starts afresh."""
    withheld = [pack["name"] for pack in current_plan()["packs"] if name in pack["withheld_by"]]
    prefixes = tuple(map(ledger.rules_prefix, (name, *withheld)))
    for _, session in ledger.recent(str(paths.state_folder())):
        with suppress(OSError):
            session.release(prefixes)
