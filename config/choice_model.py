"""What the user switched on or off, and the questions that the choices answer."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ..clients.claude import locations
from ..core.pack_states import DEFAULT_AGENT, ON, UNDECIDED
from ..core.project_config import is_repository
from . import paths
from .files import real_path
from .paths import Scope
from .worktrees import in_main_checkout, local_root


@dataclass(frozen=True)
class PackChoice:
    state: str = UNDECIDED
    by: str = "user"  # or what decided on the user's behalf: locale, import
    lint: str = "block"
    scope: str = "all"
    strict: bool = False
    reply: bool = True
    rulebook: str = ""
    overlay: str = ""


@dataclass(frozen=True)
class ChipChoice:
    enabled: bool = True
    style: str = "icon"
    timeout: float = 3.0  # seconds that a wrapped status line may take


@dataclass(frozen=True)
class AgentChoice:
    """What is on or off in an agent other than Claude Code. The packs' options are shared."""

    packs: dict[str, str] = field(default_factory=dict)
    projects: dict[Path, dict[str, str]] = field(default_factory=dict)
    portable: bool | None = None
    by: dict[str, str] = field(default_factory=dict)  # who decided on `packs`, if not "user"

    def states(self, project: Path | None) -> dict[str, str]:
        return self.packs if project is None else self.projects.get(project, {})


@dataclass(frozen=True)
class Choices:
    packs: dict[str, PackChoice] = field(default_factory=dict)
    projects: dict[tuple[Path, Scope], dict[str, str]] = field(default_factory=dict)
    chip: ChipChoice = ChipChoice()
    portable: bool | None = None  # None: each settings file keeps the form that it has
    profiles: dict[Path, dict[str, str]] = field(default_factory=dict)
    agents: dict[str, AgentChoice] = field(default_factory=dict)

    def agent(self, name: str) -> AgentChoice:
        return self.agents.get(name, AgentChoice())

    def pack(self, name: str) -> PackChoice:
        return self.packs.get(name, PackChoice())

    def states(
        self, scope: Scope, folder: Path | None, agent: str = DEFAULT_AGENT
    ) -> dict[str, str]:
        """The packs that were switched on or off in exactly this scope and folder."""
        if scope is not Scope.USER and folder is not None:
            return self.narrow_in(agent).get((folder, scope), {})
        if agent != DEFAULT_AGENT:
            return self.agent(agent).packs
        return {name: c.state for name, c in self.packs.items() if c.state != UNDECIDED}

    def narrow_in(self, agent: str) -> dict[tuple[Path, Scope], dict[str, str]]:
        """`narrow` for any agent. Only Claude Code has profiles and a local scope."""
        if agent == DEFAULT_AGENT:
            return self.narrow
        return {(one, Scope.PROJECT): some for one, some in self.agent(agent).projects.items()}

    @property
    def are_for_claude(self) -> bool:
        """An `off` alone does not show that someone has Claude Code: it is the default agent."""
        states = [self.states(Scope.USER, None), *self.narrow.values()]
        return any(map(packs_on, states)) or (any(states) and paths.client_profile().is_dir())

    @property
    def usual_agents(self) -> list[str]:
        """Those that a suggested command should name."""
        return [DEFAULT_AGENT] if self.are_for_claude or not self.agents else list(self.agents)

    def every_state(self) -> list[dict[str, str]]:
        """The choices for each place, in every agent."""
        others = (s for one in self.agents.values() for s in (one.packs, *one.projects.values()))
        return [self.states(Scope.USER, None), *self.narrow.values(), *others]

    @cached_property
    def narrow(self) -> dict[tuple[Path, Scope], dict[str, str]]:
        """The choices for one profile or one project."""
        by_profile = {(folder, Scope.PROFILE): some for folder, some in self.profiles.items()}
        return by_profile | self.projects

    @cached_property
    def on_by_file(self) -> dict[str, set[str]]:
        """The packs that need each project settings file. Worktrees often share one by a link."""
        names: dict[str, set[str]] = {}
        for (project, scope), states in self.projects.items():
            if on := packs_on(states):
                real = os.path.realpath(paths.settings_file(scope, project))
                names.setdefault(real, set()).update(on)
        return names

    @cached_property
    def on_below_root(self) -> dict[Path, set[str]]:
        """The packs that are on locally in subfolders of a repository, by its root.

        In another worktree, the client reads none of the main checkout's files but the root's.
        """
        names: dict[Path, set[str]] = {}
        for (project, scope), states in self.projects.items():
            on = packs_on(states)
            if on and scope is Scope.LOCAL and not is_repository(str(project)):
                root = local_root(project)
                if root != project and in_main_checkout(project) == project:
                    names.setdefault(root, set()).update(on)
        return names

    def any_on(self, path: Path, project: Path | None) -> bool:
        """Whether any pack is on in a session that reads the settings file at `path`."""
        user = self.states(Scope.USER, None)
        if project is None:
            own = (user | self.states(Scope.PROFILE, one) for one in self.profiles_reading(path))
            return any(map(packs_on, (*own, *self.projects.values())))
        here = self.states(Scope.PROJECT, project)
        for folder in (in_main_checkout(project), project):
            here = here | self.states(Scope.LOCAL, folder)
        return any(packs_on(user | profile | here) for profile in ({}, *self.profiles.values()))

    def profiles_reading(self, path: Path) -> set[Path]:
        """The profiles whose user settings are this file. Several may share one by links."""
        own = real_path(path.parent)
        if not self.profiles:
            return {own}
        # A profile without choices is on no record, but most go by names like .claude-work.
        others = {*self.profiles, *map(real_path, Path.home().glob(f"{locations.FOLDER}*"))}
        return {own, *(one for one in others if real_path(one / path.name) == real_path(path))}


def packs_on(states: dict[str, str]) -> set[str]:
    return {name for name, state in states.items() if state == ON}
