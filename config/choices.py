"""What the user switched on or off: `choices.toml`, which they may also edit by hand."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ..clients import registry
from ..clients.claude import locations
from ..core.pack_states import DEFAULT_AGENT, OFF, ON, UNDECIDED
from ..core.text_files import read_text
from ..errors import SpragError
from ..prose.decoding import Decoded, decode
from . import paths
from .files import real_path
from .paths import Scope
from .toml_edit import set_key
from .toml_file import Table, parse_table
from .worktrees import in_main_checkout, local_root

VERSION = 1
LINT_MODES = ("block", "warn", "off")
LINT_SCOPES = ("all", "prose")
CHIP_STYLES = ("icon", "compact", "text")
OTHER_AGENTS = tuple(name for name in registry.NAMES if name != DEFAULT_AGENT)

# A key path and its new value. None removes the key.
Edits = dict[tuple[str, ...], object]

# Where a pack's name stands in the key paths of each table.
_PACK_POSITION = {"packs": 1, "profiles": 2, "projects": 3}

_NEW_FILE = f"""\
# sprag's choices. You can edit this file; sprag keeps your comments.
version = {VERSION}
"""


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

    def states(self, scope: Scope, folder: Path | None) -> dict[str, str]:
        """The packs that were switched on or off in exactly this scope and folder."""
        if scope is Scope.USER or folder is None:
            return {name: c.state for name, c in self.packs.items() if c.state != UNDECIDED}
        if scope is Scope.PROFILE:
            return self.profiles.get(folder, {})
        return self.projects.get((folder, scope), {})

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
            if on and scope is Scope.LOCAL and not os.path.exists(f"{project}/.git"):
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


def chosen_folder(scope: Scope) -> Path:
    """The profile or project under which a choice that is made here and now is kept."""
    if scope is Scope.PROFILE:
        return real_path(paths.client_profile())
    return in_main_checkout(Path.cwd()) if scope is Scope.LOCAL else Path.cwd()


def state_key(name: str, scope: Scope, folder: Path, agent: str = DEFAULT_AGENT) -> tuple[str, ...]:
    if agent != DEFAULT_AGENT:
        place = ("packs",) if scope is Scope.USER else ("projects", str(folder))
        return ("agents", agent, *place, name)
    if scope is Scope.USER:
        return ("packs", name, "state")
    if scope is Scope.PROFILE:
        return ("profiles", str(folder), name)
    return ("projects", str(folder), scope.value, name)


def read_choices() -> Choices:
    return parse_choices(read_source().text)


def usable_choices() -> Choices:
    """For work that a broken choices file must not stand in the way of."""
    try:
        return read_choices()
    except SpragError:
        return Choices()


def read_source() -> Decoded:
    path = paths.choices_file()
    return Decoded(_NEW_FILE) if paths.is_absent(path) else read_text(path)


def edited(text: str, edits: Edits) -> str:
    parse_choices(text)  # An invalid file is refused before it is edited.
    values = parse_table(text, paths.choices_file()).values
    for keys, value in edits.items():
        text = set_key(text, _as_spelt(keys, values), value, paths.choices_file())
    return text


def encoded(text: str, source: Decoded) -> bytes:
    """In the file's own encoding, unless a project's path would not be read back from that."""
    for way in (source, Decoded(text)):
        with suppress(UnicodeEncodeError):
            if (back := decode(raw := way.encode(text))) and back.text == text:
                return raw
    raise SpragError(
        f"Cannot record this folder in {paths.choices_file()}: its path is not valid UTF-8.",
        "Rename the folder, or leave out --scope.",
    )


def parse_choices(text: str) -> Choices:
    table = parse_table(text, paths.choices_file())
    table.check_version(VERSION)
    packs, projects = table.table("packs"), table.table("projects")
    profiles, agents = table.table("profiles"), table.table("agents")
    return Choices(
        packs={name.lower(): _pack_choice(packs.table(name)) for name in packs.values},
        projects={
            (folder, scope): _states(projects.table(named).table(scope))
            for named, folder in zip(projects.values, map(_folder, projects.values), strict=True)
            for scope in (Scope.PROJECT, Scope.LOCAL)
        },
        chip=_chip_choice(table.table("statusline")),
        portable=_portable(table),
        profiles={_folder(named): _states(profiles.table(named)) for named in profiles.values},
        agents={name: _agent_choice(agents.table(name)) for name in _named_agents(agents)},
    )


def unknown_keys(text: str) -> list[str]:
    """Keys that sprag keeps but does not read, most likely misspelt."""
    table = parse_table(text, paths.choices_file())
    packs, projects = table.table("packs"), table.table("projects")
    tables = {"packs", "profiles", "projects", "agents", "statusline"}
    known = [("", table, {"version", "portable", *tables})]
    known.append(("statusline.", table.table("statusline"), set(vars(ChipChoice()))))
    known += [(f"packs.{n}.", packs.table(n), set(vars(PackChoice()))) for n in packs.values]
    scopes = {Scope.PROJECT.value, Scope.LOCAL.value}
    known += [(f'projects."{n}".', projects.table(n), scopes) for n in projects.values]
    agents, per_agent = table.table("agents"), set(vars(AgentChoice()))
    known.append(("agents.", agents, set(OTHER_AGENTS)))
    known += [(f"agents.{n}.", agents.table(n), per_agent) for n in _named_agents(agents)]
    return [prefix + key for prefix, part, keys in known for key in part.values if key not in keys]


def _pack_choice(table: Table) -> PackChoice:
    return PackChoice(
        state=table.choice("state", (ON, OFF, UNDECIDED), PackChoice.state),
        by=table.get("by", str, PackChoice.by),
        lint=table.choice("lint", LINT_MODES, PackChoice.lint),
        scope=table.choice("scope", LINT_SCOPES, PackChoice.scope),
        strict=table.get("strict", bool, PackChoice.strict),
        reply=table.get("reply", bool, PackChoice.reply),
        rulebook=_path(table, "rulebook"),
        overlay=_path(table, "overlay"),
    )


def _named_agents(agents: Table) -> list[str]:
    return [name for name in OTHER_AGENTS if name in agents.values]


def _portable(table: Table) -> bool | None:
    return table.get("portable", bool) if "portable" in table.values else None


def _agent_choice(table: Table) -> AgentChoice:
    projects, by = table.table("projects"), table.table("by")
    return AgentChoice(
        packs=_states(table.table("packs")),
        projects={_folder(named): _states(projects.table(named)) for named in projects.values},
        portable=_portable(table),
        by={name.lower(): by.get(name, str) for name in by.values},
    )


def _path(table: Table, key: str) -> str:
    """A relative path starts at the choices file. The hooks expand `~`."""
    named = table.get(key, str, "")
    return str(paths.config_folder() / named) if named and not named.startswith("~") else named


def _folder(named: str) -> Path:
    """By its real path, which is how Claude Code names a project."""
    folder = Path(os.path.expanduser(named.replace("\0", "")))
    return real_path(folder if folder.is_absolute() else paths.config_folder() / folder)


def _as_spelt(keys: tuple[str, ...], table: dict[str, Any]) -> tuple[str, ...]:
    """The file may name a pack in any letter case, and a folder by any of its paths."""
    spelt: list[str] = []
    pack_position = len(keys) - 1 if keys[0] == "agents" else _PACK_POSITION.get(keys[0])
    for key in keys:
        if spelt in (["profiles"], ["projects"], ["agents", *keys[1:2], "projects"]):
            key = {_folder(named): named for named in table}.get(_folder(key), key)
        elif len(spelt) == pack_position:
            key = {named.lower(): named for named in table}.get(key, key)
        spelt.append(key)
        table = table.get(key, {})
    return tuple(spelt)


def _states(table: Table) -> dict[str, str]:
    return {name.lower(): table.choice(name, (ON, OFF)) for name in table.values}


def _chip_choice(table: Table) -> ChipChoice:
    timeout = table.get("timeout", float, ChipChoice.timeout)
    if not 0 < timeout <= 600:
        raise table.error("timeout", "must be above 0 and at most 600 seconds")
    return ChipChoice(
        enabled=table.get("enabled", bool, ChipChoice.enabled),
        style=table.choice("style", CHIP_STYLES, ChipChoice.style),
        timeout=timeout,
    )
