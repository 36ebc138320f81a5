"""`sprag PACK on` and `off`: makes the change, then says what holds now."""

import os
from collections.abc import Iterator
from pathlib import Path

from ...audit.loading.ignored_files import require_loadable
from ...clients import registry
from ...clients.claude import locations
from ...config import hook_commands
from ...config.agent_files import require_readable
from ...config.chip_slot import foreign_line, shown_line
from ...config.choice_model import Choices
from ...config.choices import read_choices
from ...config.dry_run import is_dry_run
from ...config.migrate.takeover import find_old_entries
from ...config.pack_switch import main_target, switch
from ...config.paths import Scope, client_profile
from ...config.worktrees import has_worktrees, local_root
from ...core.pack_states import DEFAULT_AGENT, ON
from ...health.advice import find_advice
from ...health.agent_status import agents_in_use, find_agent_status
from ...health.status import PackStatus, find_status
from ..options import checked_agents
from ..output import render
from ..output.agent_status import agent_option, in_agents
from ..output.outcome import outcome_data, outcome_result
from ..output.pack_status import cost_sentence
from ..output.result import Block, Say


def switch_pack(
    name: str,
    state: str,
    scope: Scope | None,
    portable: bool | None,
    named_agents: list[str] | None,
    *,
    as_json: bool,
) -> None:
    agents = checked_agents(named_agents, scope)
    if state == ON:
        require_usable_files(scope or Scope.USER, agents)
    outcome = switch(name, state, scope, portable, agents)
    done: list[Block] = []
    if not is_dry_run():
        done += _on_report(name, scope, agents) if state == ON else _off_blocks(name, scope, agents)
    result = outcome_result(outcome, *done)
    result.data = {"pack": name, "state": state, **outcome_data(outcome, agents)}
    render.show(result, as_json=as_json)


def require_usable_files(scope: Scope, agents: list[str]) -> None:
    for target in (main_target(scope, agent) for agent in agents):
        if target.is_claude:
            require_loadable(target.path)
        else:
            require_readable(target)


def packs_in(agent: str, *, asks_client: bool | None = False) -> dict[str, PackStatus]:
    if agent == DEFAULT_AGENT:
        return find_status(asks_client=asks_client).packs
    return find_agent_status(agent).packs


def _on_report(name: str, scope: Scope | None, agents: list[str]) -> Iterator[Block]:
    for agent in agents:
        if pack := packs_in(agent, asks_client=None).get(name):
            yield from on_blocks(pack, scope, agents)
    yield from _not_on_elsewhere(name, agents)
    yield from setup_notes(agents)
    if DEFAULT_AGENT in agents:
        yield from _old_entry_note(name)


def _not_on_elsewhere(name: str, agents: list[str]) -> Iterator[Block]:
    """Someone who uses another agent may have forgotten --agent."""
    for other in agents_in_use() if agents == [DEFAULT_AGENT] else ():
        if name in other.packs and other.packs[name].state != ON:
            command = f"`sprag {name} on{agent_option(other.client.name)}`"
            yield Say(f"It is not on in {other.client.title}. {command} switches it on there.")


def on_blocks(pack: PackStatus, scope: Scope | None, agents: list[str]) -> Iterator[Block]:
    """What holds in each of the `agents` alike is said for the last one."""
    name, title, agent = pack.plan["name"], pack.plan["title"], pack.client.name
    place = in_agents([agent]) if agents != [DEFAULT_AGENT] or read_choices().agents else ""
    if pack.state != ON:
        narrowest = Scope.LOCAL if agent == DEFAULT_AGENT else Scope.PROJECT
        yield Say(
            f"{title} is on{place}, except here: a project that this folder lies in has it off. "
            f"`sprag {name} on --scope {narrowest}{agent_option(agent)}` overrides that.",
            "warning",
        )
        return
    if pack.obstacle:
        yield Say(
            f"{title} is chosen{place}, but will not reach the model yet. {pack.obstacle}",
            "warning",
        )
        return
    yield Say(f"{title} is on{place}{_where(scope)}.", "good")
    if pack.withheld:
        others = " or ".join(pack.plan["withheld_by"])
        yield Say(f"It is withheld while {others} is on, which has the same rules.", indent=2)
        return
    if agent != agents[-1]:
        return
    yield Say(f"It costs {cost_sentence(pack)}.", indent=2)
    lint = pack.plan["lint"]
    if lint and lint["mode"] == "block" and not lint["strict"]:
        strict = f"`sprag {name} lint strict on`"
        said = f"errors block and habits are advice. {strict} blocks on every finding"
        if DEFAULT_AGENT not in agents:  # The others are never blocked after a write.
            said = f"it is told to fix errors, and habits are advice. {strict} counts every finding"
        yield Say(f"In files that the model writes, {said}, as --strict does.", indent=2)
    for problem in pack.texts.problems:
        yield Say(problem, "warning", indent=2)


def setup_notes(agents: list[str]) -> Iterator[Block]:
    """What the user should know about the chip and this installation."""
    if DEFAULT_AGENT in agents and read_choices().chip.enabled:
        if line := foreign_line(Path.cwd()):
            yield Say(
                f"Your status line in {render.short_path(line.path)} is untouched. "
                "`sprag statusline on` keeps it and adds the chip."
            )
        elif not shown_line(Path.cwd()):
            yield Say("`sprag statusline on` shows the chip in your status line.")
    yield from map(Say, find_advice() if DEFAULT_AGENT in agents else ())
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


def _off_blocks(name: str, scope: Scope | None, agents: list[str]) -> Iterator[Block]:
    choices = read_choices()
    place = in_agents(agents) if choices.agents else ""
    yield Say(f"{name} is off{place}{_where(scope)}.", "good")
    yield Say("A running session keeps the rules that it has, until /clear.", "quiet")
    still_on = _agents_with(name, besides=agents)
    for agent in registry.NAMES:
        if agent in still_on:
            command = f"`sprag {name} off{agent_option(agent)}`"
            yield Say(f"It is still on{in_agents([agent])}. {command} switches it off there.")
        elif agent == DEFAULT_AGENT:
            yield from _still_on_in_places(name, choices) if agent in agents else ()
        else:
            for folder, states in choices.agent(agent).projects.items():
                if states.get(name) == ON and os.path.isdir(folder):
                    command = f"`sprag {name} off --scope project{agent_option(agent)}`"
                    where = f"{in_agents([agent])} in {render.short_path(folder)}"
                    yield Say(f"It is still on{where}. Run {command} there.")


def _agents_with(name: str, *, besides: list[str]) -> set[str]:
    """Those in which the pack is on here."""
    packs = [pack for agent in agents_in_use() for pack in agent.packs_on]
    if DEFAULT_AGENT not in besides:
        packs += find_status(opens_transcript=False).packs_on
    return {pack.client.name for pack in packs if pack.plan["name"] == name} - set(besides)


def _still_on_in_places(name: str, choices: Choices) -> Iterator[Block]:
    for (folder, narrower), states in choices.narrow.items():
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
        is_shared = locations.SHARES_LOCAL_SETTINGS and has_worktrees(local_root(Path.cwd()))
        also = " and its other worktrees" if is_shared else ""
        return f" in this project{also}, for you"
    return " in this project" if scope is Scope.PROJECT else ""
