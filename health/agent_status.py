"""How things stand here for Codex and Copilot: their packs, and whether their hooks have run."""

import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..clients.claude import locations, own_entries
from ..clients.claude.settings_files import read_settings
from ..clients.protocol import Client
from ..clients.registry import client
from ..config import paths
from ..config.agent_entries import offered_by
from ..config.agent_files import folders_read, require_readable, unchanged_since
from ..config.choice_model import Choices, packs_on
from ..config.choices import OTHER_AGENTS, usable_choices
from ..config.paths import Scope
from ..config.plan import current_plan
from ..config.settings.file_form import is_marked
from ..config.settings.handlers import as_command, ours_by_event
from ..config.targets import Target, known_agent_targets
from ..core import agent_runs, pack_states
from ..core.own_command import AGENT_FLAG
from ..core.plan_types import Plan
from ..core.project_config import session_config
from ..core.rules.rule_texts import RuleTexts
from ..errors import SpragError
from .status import OFF_PATH, PackStatus, failed_hooks, unwritable_state


@dataclass(frozen=True)
class HookFile:
    """One that the agent reads here, and that has our entries or should have them."""

    target: Target
    handlers: list[tuple[str, Any]]  # ours, each with its event
    fault: str  # why they cannot work
    has_run: bool  # since the entries were written


@dataclass(frozen=True)
class AgentStatus:
    client: Client
    packs: dict[str, PackStatus]
    files: list[HookFile]
    problems: list[str]
    last_hook_run: float | None

    @property
    def packs_on(self) -> list[PackStatus]:
        return [pack for pack in self.packs.values() if pack.state == pack_states.ON]

    @property
    def has_run(self) -> bool:
        return any(file.has_run for file in self.files)

    @property
    def steps(self) -> list[str]:
        """What the user may still have to do. Only a run shows that it was done."""
        waiting = [f for f in self.files if f.handlers and not (f.has_run or f.fault)]
        if self.has_run:
            waiting = [file for file in waiting if not file.target.is_claude]
        steps = ((f.target.path, self.client.approval_step(f.target.scope)) for f in waiting)
        return [
            f"{self.client.title} has not yet run sprag's hooks in {path}. {step}"
            for path, step in steps
            if step and self.packs_on
        ]


def agents_in_use(plan: Plan | None = None) -> list[AgentStatus]:
    """A colleague's entries for an agent are of no concern to someone who does not have it."""
    choices, state = usable_choices(), str(paths.state_folder())
    found = []
    for name in OTHER_AGENTS:
        chosen = choices.agent(name)
        is_chosen = any(map(packs_on, (chosen.packs, *chosen.projects.values())))
        is_chosen = is_chosen or (name in choices.agents and not choices.are_for_claude)
        has_run = os.path.isdir(agent_runs.folder(state, name))
        if is_chosen or has_run or paths.settings_file(Scope.USER, Path(), name).parent.is_dir():
            status = find_agent_status(name, plan)
            if is_chosen or status.packs_on:
                found.append(status)
    return found


def find_agent_status(name: str, plan: Plan | None = None) -> AgentStatus:
    agent, plan, here = client(name), plan or current_plan(), str(Path.cwd())
    choices, state = usable_choices(), str(paths.state_folder())
    known = {t.path: t for t in known_agent_targets(choices) if t.agent == name}
    homes = _user_files(agent, known)
    files = [_look_at(t, name, homes) for t in _targets_here(agent, choices, known, homes)]
    offered = offered_by([handler for file in files for _, handler in file.handlers])
    shared = offered_by([h for file in files if file.target.project for _, h in file.handlers])
    states = pack_states.states(plan, here, offered, locations, name)
    in_force = pack_states.packs_in_force(plan, states)
    chosen = choices.agent(name)
    around = (Path(here).resolve(), *Path(here).resolve().parents)
    obstacle, is_drift = _obstacle(agent, files)
    config = session_config(here)
    packs = {}
    for pack in plan["packs"]:
        own, by = pack["name"], None
        is_on = states[own] == pack_states.ON
        if any(own in chosen.states(folder) for folder in around):
            by = "project"
        elif own in chosen.packs:
            by = chosen.by.get(own, "user")
        elif own in offered:
            by = "user" if not is_on else "shared" if own in shared else "settings"
        withheld, texts = is_on and pack not in in_force, RuleTexts(pack, agent, config)
        blocked = (obstacle, is_drift) if is_on else ("", False)
        packs[own] = PackStatus(pack, states[own], by, withheld, *blocked, texts, agent)
    problems = [*failed_hooks(name), *(unwritable_state() if in_force else ())]
    runs = (agent_runs.last_run(state, name, is_borrowed=b) for b in (False, True))
    return AgentStatus(agent, packs, files, problems, max(filter(None, runs), default=None))


def _user_files(agent: Client, known: dict[Path, Target]) -> list[Target]:
    """That of the home which the variable names. Without it, the agent may be started in any."""
    own = paths.settings_file(Scope.USER, Path(), agent.name)
    homes = {own: Target(own, Scope.USER, agent=agent.name)}
    if not os.getenv(agent.home_variable):
        homes |= {path: t for path, t in known.items() if t.project is None and not t.is_gone}
    return list(homes.values())


def _targets_here(
    agent: Client, choices: Choices, known: dict[Path, Target], homes: list[Target]
) -> Iterator[Target]:
    is_wanted = bool(packs_on(choices.agent(agent.name).packs))
    yield from (t for t in homes if t.holds_hooks or (is_wanted and t.path in known))
    for project in folders_read(agent.name, Path.cwd()):
        for owner in (agent.name, *agent.borrows_from):
            path = paths.settings_file(Scope.PROJECT, project, owner)
            if path == paths.settings_file(Scope.USER, project, owner):
                continue  # This is the home folder.
            target = known.get(path, Target(path, Scope.PROJECT, project, agent=owner))
            is_wanted = path in known and bool(packs_on(choices.agent(owner).states(project)))
            if not target.refusal and (is_wanted or target.holds_hooks):
                yield target


def _look_at(target: Target, agent: str, homes: list[Target]) -> HookFile:
    ours = ours_by_event(read_settings(str(target.path)))
    handlers = [(event, as_command(one.handler)) for event in ours for one in ours[event]]
    offered = offered_by([handler for _, handler in handlers])
    last = _last_run(target, agent, homes, offered)
    if target.agent != agent:
        return HookFile(target, handlers, "", bool(last))
    try:
        document = require_readable(target)
    except SpragError as error:
        return HookFile(target, handlers, f"{error.cause} {error.remedy}", False)
    if is_marked(document) or not handlers:
        return HookFile(target, [], "", False)  # Either is drift.
    if not any(AGENT_FLAG in own_entries.handler_words(handler) for _, handler in handlers):
        pack = min(offered, default="PACK")
        command = f"sprag {pack} on {AGENT_FLAG} {agent} --scope {target.scope}"
        fault = f"sprag's hooks in {target.path} were written for Claude Code. Run `{command}`."
        return HookFile(target, handlers, fault, False)
    return HookFile(target, handlers, "", bool(last) and last >= unchanged_since(document))


def _last_run(target: Target, agent: str, homes: list[Target], packs: set[str]) -> float:
    projects = [str(target.project), str(Path.cwd())] if target.project else [""]
    user_files = [str(home.path) for home in (homes if target.project else [target])]
    keys = (agent_runs.entry_key(file, packs, one) for file in user_files for one in projects)
    state, is_borrowed = str(paths.state_folder()), target.agent != agent
    return max(agent_runs.last_run(state, agent, k, is_borrowed=is_borrowed) or 0.0 for k in keys)


def _obstacle(agent: Client, files: list[HookFile]) -> tuple[str, bool]:
    """Why no hook can run, and whether `sprag apply` mends that."""
    sound = [file for file in files if file.handlers and not file.fault]
    if not sound and (faults := [file.fault for file in files if file.fault]):
        return faults[0], False
    programs = {own_entries.handler_words(h)[0] for file in sound for _, h in file.handlers}
    if any(map(shutil.which, programs)):
        return "", False
    if "sprag" in programs:
        return OFF_PATH, False
    return f"sprag's hooks for {agent.title} are missing. Run `sprag apply`.", True
