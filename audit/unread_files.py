"""Finds hooks, permission rules and MCP servers in files that the client does not read."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ..clients.claude.locations import FOLDER, PROFILE_VARIABLE
from ..config import paths
from ..config.settings.document import parse_document, read_content
from ..config.settings.encoding import decode_settings
from ..config.settings.unsaved import unsaved_content
from ..core.fast_json import table
from ..errors import SpragError
from . import json_comments
from .audited_file import AuditedFile
from .client_facts import CLIENT, EVENTS
from .confinement import holder_of, refusal
from .fault import Fault
from .loading.structure import HookEntry, read_structure
from .sources import Kind, Source, same_file

_SERVERS = "mcpServers"
_LOCAL_FILE = "settings.local.json"
_SERVER_FILE = ".mcp.json"
_STATE_FILE = ".claude.json"  # The client takes servers from its own, but nothing else.
_PLACES = {
    "hooks": "Move them under `hooks` in {settings}.",
    "permission rules": "Move them under `permissions` in {settings}.",
    "MCP servers": "Move them to `.mcp.json` in the project's own folder, or use `claude mcp add`.",
}


class UnreadFile(AuditedFile):
    """Holds one finding. None of its text is kept or shown, since it may be full of secrets."""

    def _read(self, live: bool) -> None:
        self.loads = self.is_json = False

    def report(self, what: str, settings: Path) -> None:
        message = f"Claude Code does not read {what} from this file, so they have no effect."
        if self.source.path.name == _LOCAL_FILE:
            message = (
                f"Local settings belong to a project. These {what} have no effect in this one."
            )
        fault = Fault((), "unread-file", message, _PLACES[what].format(settings=settings))
        self.findings.append(self.page.place_at(fault, 0, 0))


def unread_files(project: Path, read: Sequence[AuditedFile]) -> Iterator[UnreadFile]:
    """A file is left alone if what it holds is in force anyway, or if something else names it."""
    state = _state_file()
    seen = {os.path.realpath(p) for p in (*(f.source.path for f in read), project / _SERVER_FILE)}
    for path, settings in _candidates(project):
        is_there = os.path.isfile(path) or unsaved_content(path) is not None
        if not is_there or os.path.realpath(path) in seen:
            continue
        seen.add(os.path.realpath(path))
        value = _value(path, project)
        if path in (state, Path.home() / _STATE_FILE):
            value = {"hooks": value.get("hooks")}
        elif path.name == _LOCAL_FILE:
            # The client saves `allow` rules there for sessions in the home folder.
            denied = table(value.get("permissions")).get("deny")
            value = {"hooks": value.get("hooks"), "permissions": {"deny": denied}}
        lost = _lost(value, read, project)
        if lost and not _is_named(path, read, project):
            file = UnreadFile(Source(path, Kind.UNREAD, project), live=False)
            file.report(lost, settings)
            yield file


def may_be_unread(path: Path, project: Path) -> bool:
    return any(same_file(path, candidate) for candidate, _ in _candidates(project))


def _state_file() -> Path:
    folder = paths.client_profile() if os.environ.get(PROFILE_VARIABLE) else Path.home()
    return folder / _STATE_FILE


def _candidates(project: Path) -> Iterator[tuple[Path, Path]]:
    """Each with the settings file that was meant."""
    profile, own = paths.client_profile(), project / FOLDER
    for folder in (profile, own):
        yield from ((folder / name, folder / "settings.json") for name in CLIENT.unread_files)
    yield _state_file(), profile / "settings.json"
    yield project / _STATE_FILE, own / "settings.json"
    yield profile / _LOCAL_FILE, profile / "settings.json"


def _lost(value: dict[str, Any], read: Sequence[AuditedFile], project: Path) -> str:
    hooks = value.get("hooks", value)
    entries = read_structure({"hooks": hooks}).entries
    if _hooks(entries).difference(*(_hooks(file.structure.entries) for file in read)):
        return "hooks"
    if _rules(value).difference(*(_rules(file.settings) for file in read)):
        return "permission rules"
    if servers := set(table(value.get(_SERVERS))):
        own, shared = (_value(p, project) for p in (_state_file(), project / _SERVER_FILE))
        holders = (own, table(own.get("projects")).get(str(project)), shared)
        if servers.difference(*(table(table(holder).get(_SERVERS)) for holder in holders)):
            return "MCP servers"
    return ""


def _hooks(entries: list[HookEntry]) -> set[tuple[str, str]]:
    return {(e.event, str(e.handler.get("command"))) for e in entries if e.event in EVENTS}


def _rules(settings: dict[str, Any]) -> set[tuple[str, str]]:
    lists = table(settings.get("permissions")).items()
    return {(key, str(rule)) for key, rules in lists if isinstance(rules, list) for rule in rules}


def _is_named(path: Path, read: Sequence[AuditedFile], project: Path) -> bool:
    """A hook's command may read it, or it may belong to a plugin that is developed here."""
    root = path.parent.parent if path.parent.name == "hooks" else path.parent
    manifest = _value(project / ".claude-plugin/plugin.json", project)
    handlers = (str(e.handler) for file in read for e in file.structure.entries)
    name = f"{path.parent.name}/{path.name}"
    is_in_plugin = os.path.isdir(root / ".claude-plugin")
    return is_in_plugin or any(name in text for text in (str(manifest), *handlers))


def _value(path: Path, project: Path) -> dict[str, Any]:
    """Empty for a file that cannot be read, or may not be. Nothing in force is missed by that."""
    if refusal(path, holder_of(path, project)):
        return {}
    try:
        text = decode_settings(read_content(path) or b"")[0]
        # The client writes that file itself, and it can be large.
        text = text if path == _state_file() else json_comments.blanked(text)
        return parse_document(text.encode(errors="replace"), path).value
    except SpragError:
        return {}
