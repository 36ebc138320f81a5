"""`sprag install`: goes through the packs, and registers those that are chosen."""

import os
from pathlib import Path
from typing import Annotated

import typer

from ...config.apply import Outcome, change_choices
from ...config.chip_slot import foreign_line, show_chip
from ...config.choice_model import Choices
from ...config.choices import chosen_folder, portable_edits, read_choices
from ...config.dry_run import is_dry_run
from ...config.locales import matching_locale
from ...config.pack_switch import choice_edits, decide
from ...config.packs.catalog import find_pack, load_catalog
from ...config.packs.names import pack_folders
from ...config.packs.pack import Pack
from ...config.paths import Scope
from ...core.pack_states import DEFAULT_AGENT, OFF, ON
from ...daemon import process, service
from ...health.status import PackStatus, find_status
from ..options import Agents, AsJson, Portable, ScopeOption, checked_agents, main_command
from ..output import render
from ..output.agent_status import in_agents
from ..output.outcome import outcome_data, outcome_result
from ..output.pack_status import WITHOUT_PACKS, cost_sentence, problem_blocks
from ..output.result import Block, Fields, Say
from ..questions import ask, is_attended
from ..translation import described, tr
from .move_over import Move
from .on_off import not_on, on_blocks, packs_in, require_usable_files, setup_notes

WithPacks = Annotated[
    list[str] | None,
    typer.Option("--with", metavar="PACK", help="Switch this pack on. You can repeat this option."),
]
NoInput = Annotated[
    bool,
    typer.Option(
        "--no-input",
        "--yes",
        "-y",
        help="Ask no questions. A pack is switched on if your system uses its language.",
    ),
]
MoveOver = Annotated[
    bool,
    typer.Option(
        "--move-over",
        help="Replace the hooks of two older tools, the npm sprag and berndeutsch-for-ai, "
        "without asking.",
    ),
]


@main_command(
    "install",
    "sprag install",
    "sprag install --with korean --no-input",
    "sprag install --agent codex --agent copilot",
    writes=True,
    meets_links=True,
)
def install(
    with_packs: WithPacks = None,
    no_input: NoInput = False,
    scope: ScopeOption = None,
    move_over: MoveOver = False,
    portable: Portable = None,
    named_agents: Agents = None,
    as_json: AsJson = False,
) -> None:
    """Choose your writing rules, and add sprag's hooks.

    sprag asks about each pack, unless you choose with --with. A pack holds the rules for one
    language. If you have decided on a pack before, that choice stays.
    """
    agents = checked_agents(named_agents, scope)
    asks = not (no_input or as_json) and is_attended()
    scope = scope or Scope.USER
    named = _checked(with_packs or [])
    widest, has_claude = Scope.USER if scope is Scope.PROFILE else scope, DEFAULT_AGENT in agents
    if move_over and not has_claude:
        problem = "the older tools worked only with Claude Code. Add --agent claude"
        raise typer.BadParameter(problem, param_hint="--move-over")
    move = Move(widest, asks=asks, unasked=move_over, is_for_claude=has_claude)
    edits = move.options | portable_edits(portable, agents)
    choices = read_choices()
    answers: dict[str, bool] = {}
    packs_on = {}
    for agent in agents:
        decisions = _decisions(named, move, choices, answers if asks else None, agent)
        for name, (state, by) in decisions.items():
            edits |= choice_edits(choices, name, state, scope, by, agent)
        earlier = choices.states(scope, chosen_folder(scope), agent)
        states = earlier | {name: state for name, (state, _) in decisions.items()}
        packs_on[agent] = [name for name, state in states.items() if state == ON]

    if served := [agent for agent in agents if packs_on[agent]]:
        require_usable_files(scope, served)
        outcome = decide(edits, scope, switches_on=True, cause="install", agents=served)
    elif edits:
        outcome = change_choices(edits, cause="install")
    else:
        outcome = Outcome()
    move.finish(packs_on.get(DEFAULT_AGENT, []), outcome)
    done = [] if is_dry_run() or as_json else _summary(scope, agents, lists_idle=not named)
    result = outcome_result(outcome, *done)
    result.data = {"packs_on": packs_on, **outcome_data(outcome, agents)}
    if not (is_dry_run() or as_json):
        render.write([*([Say()] if asks else []), *result.blocks])
        if asks and DEFAULT_AGENT in served:
            _offer_chip()
        if asks and served:
            _offer_watcher()
        result.blocks = [*move.notes(), *(setup_notes(served, result.blocks) if served else ())]
    else:
        result.blocks += move.notes()
    render.show(result, as_json=as_json)


def _checked(names: list[str]) -> list[str]:
    known = pack_folders()
    for name in names:
        if name.lower() not in known:
            raise typer.BadParameter(f"There is no pack {name!r}. Use: {', '.join(known)}.")
    return [find_pack(name.lower()).name for name in names]


def _decisions(
    named: list[str], move: Move, choices: Choices, answers: dict[str, bool] | None, agent: str
) -> dict[str, tuple[str, str]]:
    """The new state of each pack that gets one, and who decided it.

    Without `answers` nothing is asked. With them, each question is asked once for all agents.
    """
    decisions = dict.fromkeys(named, (ON, "user"))
    found = packs_in(agent)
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
        elif answers is None:
            is_declined = choices.pack(name).state == OFF or move.speaks_against(name)
            if is_local and not is_declined:
                decisions[name] = (ON, "locale")
        elif not chosen & set(pack.withheld_by):
            default = is_local or choices.pack(name).state == ON
            if named and not default:
                continue  # They have said which packs they want.
            if not answers:
                _introduce_packs()
            if name not in answers:
                answers[name] = _ask_for(pack, found[name], default)
            decisions[name] = (ON if answers[name] else OFF, "user")
    return decisions


def _is_skipped(name: str) -> bool:
    value = os.environ.get(f"SPRAG_NO_{name.upper().replace('-', '_')}", "")
    return value.strip().lower() not in ("", "0", "false", "no")


def _introduce_packs() -> None:
    said = tr(
        "sprag gives writing rules to your coding agent. A pack holds the rules for one language. "
        "You can change each answer later with `sprag PACK on` or `sprag PACK off`."
    )
    render.write([Say(said)])


def _ask_for(pack: Pack, found: PackStatus, default: bool) -> bool:
    about = described(pack)
    facts = [
        (tr("What it does"), about.summary),
        (tr("Cost"), cost_sentence(found, tr)),
        (tr("Source"), about.source),
    ]
    heading = Say(f"{about.title} ({pack.name})", "heading")
    return ask(tr("Switch {name} on?", name=pack.name), heading, Fields(facts), default=default)


def _summary(scope: Scope, agents: list[str], *, lists_idle: bool) -> list[Block]:
    found = find_status()
    by_agent = {a: found.packs if a == DEFAULT_AGENT else packs_in(a) for a in agents}
    blocks: list[Block] = []
    for name in found.packs:
        packs = {agent: packs[name] for agent, packs in by_agent.items()}
        for pack in (pack for pack in packs.values() if pack.state == ON):
            blocks += on_blocks(pack, scope, agents)
        if lists_idle and (idle := [agent for agent, pack in packs.items() if pack.state != ON]):
            blocks.append(not_on(name, idle, "" if idle == agents else in_agents(idle)))
    if DEFAULT_AGENT in agents and not found.packs_on:
        blocks.append(Say(tr(WITHOUT_PACKS)))
    return blocks + problem_blocks(found.problems)


def _offer_chip() -> None:
    if read_choices().chip.enabled and foreign_line(Path.cwd()):
        background = tr(
            "You have a status line in Claude Code. sprag can keep it, and add a chip at its end. "
            "The chip is a short text that shows which packs are on, and warns of problems."
        )
        if ask(tr("Add the chip to your status line?"), Say(background), default=False):
            render.write(outcome_result(show_chip(None)).blocks)


def _offer_watcher() -> None:
    if service.is_enabled() or process.status().running:
        return
    purpose = tr(
        "The watcher is an optional background process. If another program overwrites your "
        "settings, the watcher puts sprag's hooks back."
    )
    if service.manager() is None:
        limit = tr(
            "It cannot start at login here, because sprag found no service manager. "
            "You can start it at any time with `sprag daemon start`."
        )
        if ask(tr("Start the watcher now?"), Say(f"{purpose} {limit}"), default=False):
            process.start()
            render.write([Say(tr("Started the watcher."), "good")])
    elif ask(tr("Start the watcher now and at each login?"), Say(purpose), default=False):
        service.enable()
        render.write([Say(tr("The watcher runs now, and will start at each login."), "good")])
