"""`sprag hooks remove`, `disable`, `enable`, `keep` and `release`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from ....config.apply import Outcome
from ....config.dry_run import is_dry_run
from ....config.settings.change import Change
from ....config.targets import Target
from ....errors import SpragError
from ....user_hooks import changes
from ....user_hooks.listing import UserHook, find_hooks
from ....user_hooks.selection import own_hooks, select
from ...options import Command, command
from ...output import render
from ...output.hook_table import hook_line
from ...output.outcome import outcome_result
from ...output.result import Say
from . import notes
from .group import HookIds, OptionalHookIds, group

All = Annotated[
    bool,
    typer.Option(
        "--all",
        help="Use this in place of IDs, for all your own hooks in your user and local settings.",
    ),
]


@dataclass(frozen=True)
class _Verb:
    change: Callable[[Target, changes.Fingerprints], Change]
    past: str
    notes: Callable[[Sequence[UserHook]], list[Say]] = lambda _: []
    is_idle: Callable[[UserHook], bool] = lambda _: False  # it has nothing to do for this hook
    idle_state: str = ""

    def sentence(self, hook: UserHook) -> Say:
        if self.is_idle(hook):
            return Say(f"{hook_line(hook)} {self.idle_state}.")
        if is_dry_run():
            return Say(f"Would {self.change.__name__} {hook_line(hook)}.")
        return Say(f"{self.past} {hook_line(hook)}.", "good")


def _declare(name: str) -> Callable[[Command], Command]:
    examples = (f"sprag hooks {name} 3fa9c2", f"sprag hooks {name} 3fa9 b07e --dry-run")
    return command(group, name, *examples, writes=True, meets_links=True)


@_declare("remove")
def remove(ids: HookIds) -> None:
    """Remove hooks permanently, also disabled and kept ones."""
    _run(ids, _Verb(changes.remove, "Removed", notes.copies_that_run))


@_declare("disable")
def disable(ids: HookIds) -> None:
    """Switch hooks off, so that you can enable them later.

    sprag takes them out of the settings file, and saves a copy on this machine.
    """

    def is_off(hook: UserHook) -> bool:
        return not (hook.enabled or hook.is_missing)

    _run(
        ids,
        _Verb(changes.disable, "Disabled", notes.after_disabling, is_off, "is already disabled"),
    )


@_declare("enable")
def enable(ids: HookIds) -> None:
    """Switch disabled hooks on again."""

    def obstacles(hooks: Sequence[UserHook]) -> list[Say]:
        return notes.obstacles(hooks, find_hooks(Path.cwd(), with_findings=True).hooks)

    _run(ids, _Verb(changes.enable, "Enabled", obstacles, lambda h: h.enabled, "is already on"))


@_declare("keep")
def keep(ids: OptionalHookIds = None, everything: All = False) -> None:
    """Put hooks back whenever another program removes them.

    `sprag apply` does that, and so does the watcher, which `sprag daemon start` starts.
    Before you edit the command or the matcher of a kept hook, release it.
    """
    ids = _chosen(ids, everything, "keep", lambda hook: hook.enabled)
    _run(ids, _Verb(changes.keep, "Keeping", notes.how_kept))


@_declare("release")
def release(ids: OptionalHookIds = None, everything: All = False) -> None:
    """Stop keeping hooks. They stay in the settings."""
    verb = _Verb(
        changes.release, "Released", is_idle=lambda h: not h.kept, idle_state="is not kept"
    )
    _run(_chosen(ids, everything, "release", lambda hook: hook.kept), verb)


def _chosen(
    ids: list[str] | None, everything: bool, verb: str, applies: Callable[[UserHook], bool]
) -> list[str]:
    if bool(ids) == everything:
        raise typer.BadParameter("give either IDs or --all. `sprag hooks` lists the IDs")
    ids = ids or [hook.id for hook in own_hooks(find_hooks(Path.cwd())) if applies(hook)]
    if not ids:
        raise SpragError(
            f"There is no hook to {verb} in your user and local settings.",
            "`sprag hooks` lists the hooks, and shows which are kept.",
        )
    return ids


def _run(ids: list[str], verb: _Verb) -> NoReturn:
    outcome = Outcome()
    done: list[UserHook] = []
    for target, hooks in select(find_hooks(Path.cwd()), ids).items():
        try:
            outcome.changes.append(verb.change(target, [hook.fingerprint for hook in hooks]))
            done += hooks
        except SpragError as error:
            outcome.failures.append(error)
    if not done:
        raise outcome.failures[0]
    said = [verb.sentence(hook) for hook in done]
    result = outcome_result(outcome, *said)
    if not is_dry_run():
        result.blocks += verb.notes(done)
    elif outcome.failures or any(change.changed for change in outcome.changes):
        result.blocks[:0] = said
    else:
        result.blocks = [*said, Say("Dry run: nothing was changed.", "quiet")]
    render.show(result)
