"""`sprag PACK on` and `off`: makes the change, then says what holds now."""

import os
from collections.abc import Iterator
from functools import partial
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
from ...config.packs.catalog import find_pack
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
from ..translation import described, tr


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
    if state == ON and not (is_dry_run() or as_json):
        result.blocks += setup_notes(agents, result.blocks)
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
    if DEFAULT_AGENT in agents:
        yield from _old_entry_note(name)


def _not_on_elsewhere(name: str, agents: list[str]) -> Iterator[Block]:
    """Someone who uses another agent may have forgotten --agent."""
    for other in agents_in_use() if agents == [DEFAULT_AGENT] else ():
        if name in other.packs and other.packs[name].state != ON:
            yield not_on(name, [other.client.name], in_agents([other.client.name]))


def not_on(name: str, agents: list[str], place: str) -> Say:
    said = "{name} is not on{place}. To switch it on, run `{command}`."
    command = f"sprag {name} on{agent_option(*agents)}"
    return Say(tr(said, name=name, place=place, command=command), "plain" if place else "quiet")


def on_blocks(pack: PackStatus, scope: Scope | None, agents: list[str]) -> Iterator[Block]:
    """What holds in each of the `agents` alike is said for the last one."""
    name, agent = pack.plan["name"], pack.client.name
    title = described(find_pack(name)).title
    place = in_agents([agent]) if agents != [DEFAULT_AGENT] or read_choices().agents else ""
    say = partial(tr, title=title, name=name, place=place)
    if pack.state != ON:
        narrowest = Scope.LOCAL if agent == DEFAULT_AGENT else Scope.PROJECT
        said = (
            "{title} ({name}) is on{place}, but not in this folder, because it is switched off for "
            "a project that contains this folder. To use it here too, run `{command}`."
        )
        command = f"sprag {name} on --scope {narrowest}{agent_option(agent)}"
        yield Say(say(said, command=command), "warning")
        return
    if pack.obstacle:
        said = "{title} ({name}) is chosen{place}, but the model does not get its rules yet."
        yield Say(f"{say(said)} {tr(pack.obstacle)}", "warning")
        return
    yield Say(say("{title} ({name}) is on{place}{where}.", where=_where(scope)), "good")
    if pack.withheld:
        said = "It is not used while {others} is on, because that pack has the same rules."
        yield Say(tr(said, others=tr(" or ").join(pack.plan["withheld_by"])), indent=2)
    elif agent == agents[-1]:
        yield from (Say(said, indent=2) for said in _effects(pack, title))
        yield from (Say(problem, "warning", indent=2) for problem in pack.texts.problems)


def _effects(pack: PackStatus, title: str) -> Iterator[str]:
    if pack.plan["detector"] is None:
        when = tr("The model gets the rules when a session starts.")
    else:
        when = tr("The model gets the rules when you write a prompt in {title}.", title=title)
    yield f"{when} {tr('That costs {cost}.', cost=cost_sentence(pack, tr))}"
    lint = pack.plan["lint"]
    if lint and lint["mode"] == "block" and not lint["strict"]:
        yield tr(
            "sprag checks the files that the model writes. Errors are sent back to the model to "
            "fix. Style issues are only suggestions. To treat them as errors too, run `{command}`.",
            command=f"sprag {pack.plan['name']} lint strict on",
        )


def setup_notes(agents: list[str], before: list[Block]) -> list[Block]:
    """The end of the output. A warning `before` it already says what to do next."""
    notes = [*_chip_notes(), *map(tr, find_advice())] if DEFAULT_AGENT in agents else []
    blocks: list[Block] = list(map(Say, notes))
    if hook_commands.is_throwaway():
        said = (
            "This sprag runs from a temporary environment. When that is deleted, the hooks stop "
            "working. Install sprag permanently with `uv tool install` or `pipx install`, from the "
            "same path or git URL. Then run `sprag apply`."
        )
        blocks.append(Say(tr(said), "warning"))
    elif not any(isinstance(one, Say) and one.tone in ("warning", "error") for one in before):
        said = "Next, start a new session{place}. `sprag status` shows when the hooks last ran."
        blocks.append(Say(tr(said, place=in_agents(agents))))
    return [Say(), *blocks] if blocks else []


def _chip_notes() -> Iterator[str]:
    if not read_choices().chip.enabled:
        return
    if line := foreign_line(Path.cwd()):
        yield tr(
            "sprag has not changed your status line in {path}. To show there which packs are on, "
            "run `sprag statusline on`. Your own text stays.",
            path=render.short_path(line.path),
        )
    elif not shown_line(Path.cwd()):
        yield tr("To show in the status line which packs are on, run `sprag statusline on`.")
    else:
        yield tr("The status line shows which packs are on. `sprag statusline off` removes that.")


def _old_entry_note(name: str) -> Iterator[Block]:
    entries = [entry for entry in find_old_entries(Path.cwd()) if entry.legacy.pack == name]
    if entries:
        said = (
            "{tool} still does the same job in {path}. "
            "To replace it, run `sprag install --move-over`."
        )
        tool, path = entries[0].legacy.original, render.short_path(entries[0].path)
        yield Say(tr(said, tool=tool, path=path), "warning")


def _off_blocks(name: str, scope: Scope | None, agents: list[str]) -> Iterator[Block]:
    choices = read_choices()
    still_on = _agents_with(name, besides=agents)
    for agent in filter(still_on.__contains__, registry.NAMES):
        said = "{name} is still on{place}. To switch it off there, run `{command}`."
        command = f"sprag {name} off{agent_option(agent)}"
        yield Say(tr(said, name=name, place=in_agents([agent]), command=command), "warning")
    place = in_agents(agents) if choices.agents else ""
    yield Say(
        tr("{name} is off{place}{where}.", name=name, place=place, where=_where(scope)), "good"
    )
    yield Say(tr("A running session keeps the rules until you type /clear."), "quiet")
    for agent in (agent for agent in registry.NAMES if agent not in still_on):
        yield from _still_on_in_places(name, choices, agent)


def _agents_with(name: str, *, besides: list[str]) -> set[str]:
    """Those in which the pack is on here."""
    packs = [pack for agent in agents_in_use() for pack in agent.packs_on]
    if DEFAULT_AGENT not in besides:
        packs += find_status(opens_transcript=False).packs_on
    return {pack.client.name for pack in packs if pack.plan["name"] == name} - set(besides)


def _still_on_in_places(name: str, choices: Choices, agent: str) -> Iterator[Block]:
    place = in_agents([agent]) if choices.agents else ""
    for (folder, scope), states in choices.narrow_in(agent).items():
        if states.get(name) == ON and os.path.isdir(folder):
            said = "It is still on{place} in {path}. Run `{command}` there."
            if scope is Scope.PROFILE:
                said = "It is still on in the profile {path}. Run `{command}` with that profile."
            command = f"sprag {name} off --scope {scope}{agent_option(agent)}"
            yield Say(tr(said, place=place, path=render.short_path(folder), command=command))


def _where(scope: Scope | None) -> str:
    if scope is Scope.PROFILE:
        return tr(" in the profile {path}", path=render.short_path(client_profile()))
    if scope is not Scope.LOCAL:
        return tr(" in this project") if scope is Scope.PROJECT else ""
    if locations.SHARES_LOCAL_SETTINGS and has_worktrees(local_root(Path.cwd())):
        return tr(" in this project and its other worktrees, for you")
    return tr(" in this project, for you")
