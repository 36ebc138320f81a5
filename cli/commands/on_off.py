"""`sprag PACK on` and `off`: makes the change, then says what holds now."""

import os
from collections.abc import Iterator
from pathlib import Path

from ...audit.loading.ignored_files import require_loadable
from ...config import hook_commands
from ...config.chip_slot import foreign_line, shown_line
from ...config.choices import read_choices
from ...config.dry_run import is_dry_run
from ...config.migrate.takeover import find_old_entries
from ...config.pack_switch import main_target, switch
from ...config.paths import Scope, client_profile
from ...config.worktrees import has_worktrees, local_root
from ...core.pack_states import ON
from ...health.advice import find_advice
from ...health.status import PackStatus, find_status
from ..output import render
from ..output.outcome import outcome_result
from ..output.pack_status import cost_sentence
from ..output.result import Block, Say


def switch_pack(name: str, state: str, scope: Scope | None, portable: bool | None = None) -> None:
    if state == ON:
        require_loadable(main_target(scope or Scope.USER).path)
    result = outcome_result(switch(name, state, scope, portable))
    if not is_dry_run():
        if state == ON and (pack := find_status(asks_client=None).packs.get(name)):
            result.blocks += [*on_blocks(pack, scope), *setup_notes(), *_old_entry_note(name)]
        else:
            result.blocks += _off_blocks(name, scope)
    render.show(result)


def on_blocks(pack: PackStatus, scope: Scope | None) -> Iterator[Block]:
    name, title = pack.plan["name"], pack.plan["title"]
    if pack.state != ON:
        yield Say(
            f"{title} is on, except here: a project that this folder lies in has it off. "
            f"`sprag {name} on --scope local` overrides that.",
            "warning",
        )
        return
    if pack.obstacle:
        yield Say(
            f"{title} is chosen, but will not reach the model yet. {pack.obstacle}", "warning"
        )
        return
    yield Say(f"{title} is on{_where(scope)}.", "good")
    if pack.withheld:
        others = " or ".join(pack.plan["withheld_by"])
        yield Say(f"It is withheld while {others} is on, which has the same rules.", indent=2)
        return
    yield Say(f"It costs {cost_sentence(pack)}.", indent=2)
    lint = pack.plan["lint"]
    if lint and lint["mode"] == "block" and not lint["strict"]:
        yield Say(
            "In files that the model writes, errors block and habits are advice. "
            f"`sprag {name} lint strict on` blocks on every finding, as --strict does.",
            indent=2,
        )
    for problem in pack.texts.problems:
        yield Say(problem, "warning", indent=2)


def setup_notes() -> Iterator[Block]:
    """What the user should know about the chip and this installation."""
    if read_choices().chip.enabled:
        if line := foreign_line(Path.cwd()):
            yield Say(
                f"Your status line in {render.short_path(line.path)} is untouched. "
                "`sprag statusline on` keeps it and adds the chip."
            )
        elif not shown_line(Path.cwd()):
            yield Say("`sprag statusline on` shows the chip in your status line.")
    yield from map(Say, find_advice())
    if hook_commands.is_throwaway():
        yield Say(
            "This sprag runs from a temporary environment, and its hooks will vanish with it. "
            "Install it for good with `uv tool install` or `pipx install`, from the same path "
            "or git URL, then run `sprag apply`.",
            "warning",
        )


def _old_entry_note(name: str) -> Iterator[Block]:
    entries = [entry for entry in find_old_entries(Path.cwd()) if entry.legacy.pack == name]
    if entries:
        yield Say(
            f"{entries[0].legacy.original} still does the same job in "
            f"{render.short_path(entries[0].path)}. `sprag install --move-over` replaces it.",
            "warning",
        )


def _off_blocks(name: str, scope: Scope | None) -> Iterator[Block]:
    yield Say(f"{name} is off{_where(scope)}.", "good")
    yield Say("A running session keeps the rules that it has, until /clear.", "quiet")
    for (folder, narrower), states in read_choices().narrow.items():
        if states.get(name) == ON and os.path.isdir(folder):
            place, command = render.short_path(folder), f"`sprag {name} off --scope {narrower}`"
            if narrower is Scope.PROFILE:
                yield Say(
                    f"It is still on in the profile {place}. Run {command} with that profile."
                )
            else:
                yield Say(f"It is still on in {place}. Run {command} there.")


def _where(scope: Scope | None) -> str:
    if scope is Scope.PROFILE:
        return f" in the profile {render.short_path(client_profile())}"
    if scope is Scope.LOCAL:
        also = " and its other worktrees" if has_worktrees(local_root(Path.cwd())) else ""
        return f" in this project{also}, for you"
    return " in this project" if scope is Scope.PROJECT else ""
