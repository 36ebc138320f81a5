"""Which of our hooks the client will run in a folder, read from its settings files."""

from __future__ import annotations

import os

from ...core.fast_json import parse_object, table
from ...core.held_files import HOOK_SECONDS, open_to_read
from . import managed, own_entries
from .locations import settings_paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

CLIENT_MAX_BYTES = 2 * 1024 * 1024  # the client ignores a larger file


class SettingsInForce:
    def __init__(self, project: str) -> None:
        self.files = {path: read_settings(path) for path in settings_paths(project)}
        self.handlers = [pair for file in self.files.values() for pair in runnable_handlers(file)]
        self.has_plugin = False
        self.is_disabled = False
        for path, file in self.files.items():
            plugins = file.get("enabledPlugins")
            if isinstance(plugins, dict) and own_entries.PLUGIN in plugins:
                self.has_plugin = plugins[own_entries.PLUGIN] is True
            switch = file.get("disableAllHooks")
            # A local file can undo the user's switch, but a shared one cannot.
            if switch is True or (switch is False and path.endswith(".local.json")):
                self.is_disabled = switch
        self.policy_layers = [read_settings(path) for path in managed.policy_files()]
        self.policy = managed.Policy(self.policy_layers)
        self.has_plugin = self.policy.plugins.get(own_entries.PLUGIN, self.has_plugin) is True

    def offered(self) -> set[str]:
        names = {
            name for _, handler in self.handlers for name in own_entries.offered_packs(handler)
        }
        return names | {own_entries.PLUGIN_PACK} if self.has_plugin else names

    def missing(self, events: Iterable[str]) -> list[str]:
        """Those of `events` that have no handler of ours whose program exists."""
        working = {event for event, handler in self.handlers if _program_exists(handler)}
        return [] if self.has_plugin else [event for event in events if event not in working]


def runnable_handlers(settings: object) -> list[tuple[str, dict[str, Any]]]:
    """Each handler of ours with its event. Entries of the wrong shape are passed over."""
    return [
        (event, handler)
        for event, groups in table(table(settings).get("hooks")).items()
        for group in (groups if isinstance(groups, list) else ())
        if isinstance(group, dict) and isinstance(group.get("hooks"), list)
        for handler in group["hooks"]
        if own_entries.is_our_handler(handler)
    ]


def read_settings(path: str) -> dict[str, Any]:
    """Empty for a file that the client cannot parse."""
    try:
        if not os.path.isfile(path) or os.path.getsize(path) > CLIENT_MAX_BYTES:
            return {}
        with open_to_read(path, HOOK_SECONDS) as file:
            return parse_settings(file.read())
    except (OSError, ValueError):
        return {}


def parse_settings(raw: bytes) -> dict[str, Any]:
    encoding = "utf-16" if raw[:2] == b"\xff\xfe" else "utf-8"
    return parse_object(raw.decode(encoding, "replace")) or {}


def read_user_entries(path: str) -> dict[str, Any]:
    return own_entries.without_bare_chip(read_settings(path))


def _program_exists(handler: dict[str, Any]) -> bool:
    program = own_entries.handler_words(handler)[0]
    if os.path.isabs(program):
        return os.path.exists(program)
    names = (program, program + ".exe")
    return any(os.path.exists(os.path.join(f, name)) for f in os.get_exec_path() for name in names)
