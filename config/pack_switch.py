"""Switches packs on and off."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..core import ledger
from ..core.pack_states import OFF, ON
from . import paths
from .apply import Outcome, change_choices, exclusive
from .chip_slot import foreign_line, shown_line
from .choices import Choices, Edits, edited, parse_choices, read_choices, read_source, state_key
from .dry_run import is_dry_run
from .paths import Scope
from .plan import current_plan
from .targets import Target, read_targets, target_for


def switch(name: str, state: str, scope: Scope | None, portable: bool | None = None) -> Outcome:
    """Without a scope, the choice is the user's, and replaces any made for this project."""
    project = Path.cwd()
    scopes = list(Scope)
    chosen = scope or Scope.USER
    with exclusive():
        choices = read_choices()
        edits = choice_edits(name, state, chosen, "user") | portable_edits(portable)
        for narrower in scopes[scopes.index(chosen) + 1 :]:
            overrides = choices.states(narrower, project).get(name, state) != state
            if overrides and (state == ON or scope is None):
                edits[state_key(name, narrower, project)] = None
        cause = f"{name} {state}"
        outcome = decide(edits, chosen, switches_on=state == ON, cause=cause)
    if state == OFF and not is_dry_run():
        _forget_deliveries(name)
    return outcome


def choice_edits(name: str, state: str, scope: Scope, by: str) -> Edits:
    edits: Edits = {state_key(name, scope, Path.cwd()): state}
    return edits | {("packs", name, "by"): by} if scope is Scope.USER else edits


def portable_edits(portable: bool | None) -> Edits:
    return {} if portable is None else {("portable",): portable}


def decide(edits: Edits, scope: Scope, *, switches_on: bool, cause: str) -> Outcome:
    """Records choices for `scope`. The chip comes with the first pack and goes with the last."""
    project = Path.cwd()
    with exclusive():
        main = target_for(scope, project)
        choices = parse_choices(edited(read_source().text, edits))
        if switches_on and _is_slot_free(scope, project):
            main = replace(main, chip=choices.chip.enabled)
        elif not switches_on and main.is_uninstalled:
            return change_choices(edits, cause=cause)
        others = [_without_idle_chip(target, choices) for target in read_targets()]
        main = _without_idle_chip(main, choices)
        return change_choices(edits, cause=cause, main=main, others=others)


def _is_slot_free(scope: Scope, project: Path) -> bool:
    """A local chip would hide any wider line, our wrapper around the user's own included."""
    if scope is Scope.USER:
        return not foreign_line(project)
    return scope is Scope.LOCAL and not shown_line(project)


def _without_idle_chip(target: Target, choices: Choices) -> Target:
    return target if choices.any_on(target.project) else replace(target, chip=False)


def _forget_deliveries(name: str) -> None:
    """No hook will see a compaction while the pack is off, so its return starts afresh."""
    withheld = [pack["name"] for pack in current_plan()["packs"] if name in pack["withheld_by"]]
    prefixes = tuple(map(ledger.rules_prefix, (name, *withheld)))
    for _, session in ledger.recent(str(paths.state_folder())):
        with suppress(OSError):
            session.release(prefixes)
