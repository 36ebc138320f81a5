"""The settings files that sprag has set up, remembered in the state folder.

Other agents' hook files have a record of their own, or an earlier release would take them for
Claude Code's. Only the functions that say so include them.
"""

import os
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from ..clients.claude import locations
from ..clients.claude.settings_files import read_settings, runnable_handlers
from ..clients.registry import client
from ..core import links
from ..core.pack_states import DEFAULT_AGENT
from ..core.records import read_record
from ..errors import SpragError
from . import paths
from .choice_model import Choices, packs_on
from .choices import OTHER_AGENTS, usable_choices
from .files import real_path, record_bytes, write_atomically
from .paths import Scope
from .settings.footprint import has_footprint
from .settings.handlers import ours_by_event
from .worktrees import has_worktrees

VERSION = 1


@dataclass(frozen=True)
class Target:
    path: Path
    scope: Scope
    project: Path | None = None
    chip: bool = False  # whether this file should show the chip
    inherited_line: str | None = None  # a wider scope's status line that the chip is added to
    allowed_link: str = ""  # the file outside the project that the user lets `path` lead to
    agent: str = DEFAULT_AGENT

    @property
    def is_claude(self) -> bool:
        return self.agent == DEFAULT_AGENT

    @property
    def key(self) -> str:
        """The same under every name of the file. A refused link is no name of what it leads to."""
        named, real = str(self.path), os.path.realpath(self.path)
        return named if real == named or self.refusal else real

    @property
    def refusal(self) -> SpragError | None:
        """Why the file may be neither read nor written. A link can change with any pull."""
        end = self.way_out
        return None if end in ("", self.allowed_link) else links.OutsideLinkError(self.path, end)

    @property
    def way_out(self) -> str:
        return links.way_out(self.path, self.project) if self.project else ""

    def followed(self) -> Self:
        """Under --follow-links, with its link allowed."""
        return replace(self, allowed_link=self.way_out) if links.is_following() else self

    @property
    def is_gone(self) -> bool:
        """A deleted project, or a deleted profile other than this one, must not come back."""
        if self.project is not None:
            return not os.path.isdir(self.project)
        if self.is_claude:
            is_in_use = self.path.parent in (paths.client_profile(), Path.home() / locations.FOLDER)
        else:
            is_in_use = self.path == _user_target(self.agent).path
        return not (is_in_use or os.path.isdir(self.path.parent))

    @property
    def is_uninstalled(self) -> bool:
        """Only `sprag uninstall` empties the record. It keeps the choices, which then lie idle."""
        return _entries(self.record) == [] and not self.holds_hooks

    @property
    def holds_hooks(self) -> bool:
        settings = read_settings(str(self.path))
        return bool(runnable_handlers(settings) if self.is_claude else ours_by_event(settings))

    @property
    def record(self) -> Path:
        return targets_file() if self.is_claude else agent_targets_file()


def targets_file() -> Path:
    return paths.state_folder() / "targets.json"


def agent_targets_file() -> Path:
    return paths.state_folder() / "agent-targets.json"


def target_for(scope: Scope, project: Path, agent: str = DEFAULT_AGENT) -> Target:
    """The target that a command run in `project` means, whether or not it is set up."""
    scope = Scope.USER if scope is Scope.PROFILE else scope
    target = _new_target(scope, project, agent)
    if scope is not Scope.USER:
        target = replace(target, allowed_link=check_link(target.path))
        if target.key == _user_target(agent).key:
            raise SpragError(
                f"Here, the {scope} settings are your user settings ({target.path}).",
                "Run the command in a project's folder, or leave out --scope.",
            )
    if not target.is_claude and target.key == _new_target(scope, project).key:
        raise SpragError(
            f"{target.path} is a link to Claude Code's settings, but needs different hooks.",
            "Replace the link with a separate file.",
        )
    stored = next((known for known in read_targets() if known.key == target.key), target)
    return replace(target, chip=stored.chip, inherited_line=stored.inherited_line)


def check_link(path: Path) -> str:
    """Refuses a project's settings file that leads outside it. Returns an allowed link's end."""
    project = project_of(path)
    if project is None or links.is_home(project):
        return ""
    unknown = Target(path, Scope.LOCAL, project)
    if not unknown.refusal:
        return ""
    target = (_known_at(path) or unknown).followed()
    if refusal := target.refusal:
        raise refusal
    return target.allowed_link


def link_is_allowed(path: Path) -> bool:
    """Whether sprag has set up the file at `path`, and it still leads where it did then."""
    target = _known_at(Path(os.path.abspath(path)))
    return target is not None and not target.refusal


def known_targets(choices: Choices, recorded: list[Target] | None = None) -> list[Target]:
    """The remembered targets, the profile in use, and the places that the choices name."""
    return _distinct(_all_targets(choices, read_targets() if recorded is None else recorded))


def known_agent_targets(choices: Choices) -> list[Target]:
    """The same for the other agents. A home that a variable has moved is known without it."""
    recorded = read_agent_targets()
    named = []
    for agent, chosen in choices.agents.items():
        homes = (one for one in recorded if one.agent == agent and one.scope is Scope.USER)
        is_elsewhere = any(not home.is_gone for home in homes)
        if packs_on(chosen.packs) and (os.getenv(client(agent).home_variable) or not is_elsewhere):
            named.append(_user_target(agent))
        projects = [project for project, states in chosen.projects.items() if states]
        named += (_with_link_in_use(_new_target(Scope.PROJECT, one, agent)) for one in projects)
    return _distinct([*named, *recorded])


def targets_of_all_agents(choices: Choices, recorded: list[Target] | None = None) -> list[Target]:
    """A file that is Claude Code's by a link stays Claude Code's."""
    own = known_targets(choices, recorded)
    if not (others := known_agent_targets(choices)):
        return own
    keys = {target.key for target in own}
    return [*own, *(target for target in others if target.key not in keys)]


def targets_to_write(choices: Choices) -> list[Target]:
    """Someone who has chosen only for other agents is not troubled about Claude Code's file."""
    targets = targets_of_all_agents(choices)
    if choices.agents and not (choices.are_for_claude or read_targets() or targets[0].holds_hooks):
        return targets[1:]
    return targets


def records_with(targets: Collection[Target]) -> dict[Path, bytes]:
    """The new content of each record that lacks one of `targets`."""
    records = {}
    for record in (targets_file(), agent_targets_file()):
        stored = _read(record)
        merged = _distinct([*stored, *(target for target in targets if target.record == record)])
        entries = (entry for entry in _entries(record) or () if isinstance(entry, dict))
        if merged != stored or not all("allowed_link" in entry for entry in entries):
            records[record] = _record(merged)
    return records


def read_targets() -> list[Target]:
    return _read(targets_file())


def read_agent_targets() -> list[Target]:
    return [target for target in _read(agent_targets_file()) if target.agent in OTHER_AGENTS]


def forget_all_but(targets: Collection[Target]) -> None:
    for record in filter(_read, (targets_file(), agent_targets_file())):
        write_atomically(record, _record(one for one in targets if one.record == record))


def _read(record: Path) -> list[Target]:
    """A damaged record counts as empty: running `sprag apply` in a target records it again."""
    try:
        return [_from_entry(entry) for entry in _entries(record) or ()]
    except (KeyError, TypeError, ValueError):
        return []


def _entries(record: Path) -> Any:
    return read_record(record, VERSION).get("targets")


def _record(targets: Iterable[Target]) -> bytes:
    return record_bytes(VERSION, {"targets": [vars(target) for target in targets]})


def _new_target(scope: Scope, project: Path, agent: str = DEFAULT_AGENT) -> Target:
    path = paths.settings_file(scope, project, agent)
    return Target(path, scope, None if scope is Scope.USER else project, agent=agent)


def _user_target(agent: str = DEFAULT_AGENT) -> Target:
    return _new_target(Scope.USER, Path(), agent)


def project_of(path: Path) -> Path | None:
    """The project in which `path` would be a settings file of any agent."""
    if path.parent.name == locations.FOLDER:
        return path.parent.parent
    for agent in OTHER_AGENTS:
        inside = paths.settings_file(Scope.PROJECT, Path(), agent).parts
        if path.parts[-len(inside) :] == inside:
            return path.parents[len(inside) - 1]
    return None


def _all_targets(choices: Choices, recorded: list[Target]) -> list[Target]:
    places = {(target.project, target.scope): target for target in recorded}
    named = [place for place, states in choices.projects.items() if states]
    named += [(root, Scope.LOCAL) for root in choices.on_below_root if has_worktrees(root)]
    chosen = [
        places.get((project, scope)) or _with_link_in_use(_new_target(scope, project))
        for project, scope in named
    ]
    own = _user_target()
    profiles = [folder for folder, states in choices.profiles.items() if packs_on(states)]
    return [*(replace(own, path=f / own.path.name) for f in profiles), own, *chosen, *recorded]


def _known_at(path: Path) -> Target | None:
    choices = usable_choices()
    known = [*known_agent_targets(choices), *_all_targets(choices, read_targets())]
    return {target.path: target for target in known}.get(path)


def _distinct(targets: list[Target]) -> list[Target]:
    """One for each file. A later one replaces an earlier one."""
    by_path = {target.path: target for target in targets}
    keys = {path: target.key for path, target in by_path.items()}
    return list({keys[target.path]: target for target in targets}.values())


def _from_entry(entry: Any) -> Target:
    project = real_path(entry["project"]) if entry["project"] else None
    place = Path(entry["path"]), Scope(entry["scope"]), project
    target = Target(*place, bool(entry["chip"]), entry["inherited_line"])
    target = replace(target, agent=entry.get("agent", DEFAULT_AGENT))
    if "allowed_link" in entry:
        return replace(target, allowed_link=entry["allowed_link"])
    return _with_link_in_use(target)


def _with_link_in_use(target: Target) -> Target:
    """Where no record says what was allowed, a link stands if sprag's entries are at its end."""
    end = target.way_out
    is_in_use = end and end != _user_target(target.agent).key and has_footprint(target.path)
    return replace(target, allowed_link=end) if is_in_use else target
