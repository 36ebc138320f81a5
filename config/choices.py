"""Reads and edits `choices.toml`, which the user may also edit by hand."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..clients import registry
from ..core.pack_states import DEFAULT_AGENT, OFF, ON, UNDECIDED
from ..core.text_files import MB, plain_text, read_text, read_whole
from ..errors import SpragError
from ..prose.decoding import USUAL_ENCODINGS, Decoded, decode
from . import paths
from .choice_model import AgentChoice, ChipChoice, Choices, PackChoice
from .files import real_path
from .paths import Scope
from .toml_edit import set_key
from .toml_file import Table, parse_table
from .worktrees import in_main_checkout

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


def decider_edits(choices: Choices, name: str, by: str, agent: str) -> Edits:
    """Records who made a choice for all projects."""
    if agent == DEFAULT_AGENT:
        return {("packs", name, "by"): by}
    is_known = by == choices.agent(agent).by.get(name, "user")
    return {} if is_known else {("agents", agent, "by", name): by}


def portable_edits(portable: bool | None, agents: Sequence[str]) -> Edits:
    """For each agent by itself, since a change of form can cost another one its approval."""
    tables = (() if agent == DEFAULT_AGENT else ("agents", agent) for agent in agents)
    return {} if portable is None else {(*table, "portable"): portable for table in tables}


def read_choices() -> Choices:
    return parse_choices(choices_text())


def usable_choices() -> Choices:
    """For work that a broken choices file must not stand in the way of."""
    try:
        return read_choices()
    except SpragError:
        return Choices()


def choices_text() -> str:
    """Quicker than `read_source`, for callers that do not write the file back."""
    if paths.is_absent(path := paths.choices_file()):
        return _NEW_FILE
    return plain_text(read_whole(str(path), MB), str(path), USUAL_ENCODINGS)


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
