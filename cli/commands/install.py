"""`sprag install`: goes through the packs, and registers those that are chosen."""

import os
from pathlib import Path
from typing import Annotated

import typer

from ...audit.loading.ignored_files import require_loadable
from ...config.apply import Outcome, change_choices
from ...config.chip_slot import foreign_line, show_chip
from ...config.choices import chosen_folder, read_choices
from ...config.dry_run import is_dry_run
from ...config.locales import matching_locale
from ...config.pack_switch import choice_edits, decide, main_target, portable_edits
from ...config.packs.catalog import find_pack, load_catalog
from ...config.packs.names import pack_folders
from ...config.packs.pack import Pack
from ...config.paths import Scope
from ...core.pack_states import OFF, ON
from ...daemon import process, service
from ...health.status import PackStatus, find_status
from ..options import Portable, ScopeOption, main_command
from ..output import render
from ..output.outcome import outcome_result
from ..output.pack_status import cost_sentence, problem_blocks
from ..output.result import Block, Fields, Say
from ..questions import ask, is_attended
from .move_over import Move
from .on_off import on_blocks, setup_notes

WithPacks = Annotated[
    list[str] | None,
    typer.Option("--with", metavar="PACK", help="Switch this pack on. Can be repeated."),
]
NoInput = Annotated[
    bool, typer.Option("--no-input", "--yes", "-y", help="Ask nothing; the locale decides.")
]
MoveOver = Annotated[
    bool, typer.Option("--move-over", help="Replace the original tools' entries, without asking.")
]


@main_command(
    "install",
    "sprag install",
    "sprag install --with korean --no-input",
    writes=True,
    meets_links=True,
)
def install(
    with_packs: WithPacks = None,
    no_input: NoInput = False,
    scope: ScopeOption = None,
    move_over: MoveOver = False,
    portable: Portable = None,
) -> None:
    """Choose packs and register their hooks. Earlier choices are kept."""
    asks = not no_input and is_attended()
    scope = scope or Scope.USER
    named = _checked(with_packs or [])
    move = Move(Scope.USER if scope is Scope.PROFILE else scope, asks=asks, unasked=move_over)
    decisions = _decisions(named, move, asks)
    edits = move.options | portable_edits(portable)
    choices = read_choices()
    for name, (state, by) in decisions.items():
        edits |= choice_edits(choices, name, state, scope, by)
    states = choices.states(scope, chosen_folder(scope)) | {n: s for n, (s, _) in decisions.items()}
    packs_on = [name for name, state in states.items() if state == ON]

    if packs_on:
        require_loadable(main_target(scope).path)
        outcome = decide(edits, scope, switches_on=True, cause="install")
    elif edits:
        outcome = change_choices(edits, cause="install")
    else:
        outcome = Outcome()
    move.finish(packs_on, outcome)
    result = outcome_result(outcome)
    if not is_dry_run():
        render.write([*([Say()] if asks else []), *result.blocks, *_summary(scope)])
        if asks and packs_on:
            _offer_chip()
            _offer_watcher()
        result.blocks = list(setup_notes()) if packs_on else []
    result.blocks += move.notes()
    render.show(result)


def _checked(names: list[str]) -> list[str]:
    known = pack_folders()
    for name in names:
        if name.lower() not in known:
            raise typer.BadParameter(f"There is no pack {name!r}. Use: {', '.join(known)}.")
    return [find_pack(name.lower()).name for name in names]


def _decisions(named: list[str], move: Move, asks: bool) -> dict[str, tuple[str, str]]:
    """The new state of each pack that gets one, and who decided it."""
    decisions = dict.fromkeys(named, (ON, "user"))
    found = find_status().packs
    for name, pack in load_catalog().packs.items():
        by = found[name].by
        # The plugin's choice stands too, but an entry that is being replaced needs one on record.
        is_open = by in (None, "shared", "settings") or (by == "plugin" and name in move.states)
        if name in decisions or _is_skipped(name) or not is_open:
            continue
        is_local = matching_locale(pack.locales) is not None
        chosen = {other for other in found if decisions.get(other, [found[other].state])[0] == ON}
        if name in move.states:
            decisions[name] = (move.states[name], "import")
        elif asks and not chosen & set(pack.withheld_by):
            decisions[name] = (ON if _ask_for(pack, found[name], is_local) else OFF, "user")
        elif not asks and is_local and not move.speaks_against(name):
            decisions[name] = (ON, "locale")
    return decisions


def _is_skipped(name: str) -> bool:
    value = os.environ.get(f"SPRAG_NO_{name.upper().replace('-', '_')}", "")
    return value.strip().lower() not in ("", "0", "false", "no")


def _ask_for(pack: Pack, found: PackStatus, default: bool) -> bool:
    facts = [("Changes", pack.summary), ("Cost", cost_sentence(found)), ("Source", pack.source)]
    heading = Say(f"{pack.title} ({pack.name})", "heading")
    return ask(f"Switch {pack.name} on?", heading, Fields(facts), default=default)


def _summary(scope: Scope) -> list[Block]:
    found = find_status()
    blocks: list[Block] = []
    for name, pack in found.packs.items():
        if pack.state == ON:
            blocks += on_blocks(pack, scope)
        else:
            blocks.append(
                Say(f"{name} is {pack.state}. `sprag {name} on` switches it on.", "quiet")
            )
    return blocks + problem_blocks(found.problems)


def _offer_chip() -> None:
    if read_choices().chip.enabled and foreign_line(Path.cwd()):
        background = Say("You have a status line. sprag can keep it and add its chip at the end.")
        if ask("Add the chip to your status line?", background, default=False):
            render.write(outcome_result(show_chip(None)).blocks)


def _offer_watcher() -> None:
    if service.is_enabled() or process.status().running:
        return
    purpose = "The watcher puts sprag's entries back when another tool overwrites your settings."
    if service.manager() is None:
        background = Say(f"{purpose} No service manager answers here to start it at login.")
        if ask("Start it for now, as `sprag daemon start` does?", background, default=False):
            process.start()
            render.write([Say("Started the watcher.", "good")])
    elif ask("Run the watcher at login?", Say(purpose), default=False):
        service.enable()
        render.write([Say("The watcher is enabled.", "good")])
