"""Recognises our own entries in a settings file.

The client deletes keys that it does not know, so the command is the only mark we can rely on.
"""

from __future__ import annotations

from ...core import own_command
from ...core.fast_json import table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PLUGIN = "sprag@sprag"
PLUGIN_PACK = "bern"  # enabling the plugin counts as choosing this pack


def is_our_handler(handler: object) -> bool:
    """True for `PYTHON -m sprag.hooks ...` and `sprag hook ...`, at any path, in either form."""
    return own_command.hook_arguments(handler_words(handler)) is not None


def is_portable(entry: object) -> bool:
    """True for a handler or status line of ours that is silent on a machine without sprag."""
    command = table(entry).get("command")
    call = own_command.portable_call(command) if isinstance(command, str) else ""
    return own_command.hook_arguments(own_command.shell_words(call)) is not None


def offered_packs(handler: object) -> list[str]:
    """The packs that a handler of ours switches on for a user who has not decided."""
    return _values(own_command.WITH_FLAG, own_command.hook_arguments(handler_words(handler)))


def handler_words(handler: object) -> list[str]:
    """The program and arguments of a handler that could be ours."""
    if not isinstance(handler, dict) or not isinstance(handler.get("command"), str):
        return []
    arguments = handler.get("args")
    if isinstance(arguments, list):
        return [handler["command"], *map(str, arguments)]
    return own_command.shell_words(handler["command"])


def line_command(settings: object) -> str | None:
    """The status line's command in a settings file's value, if it has one."""
    command = table(table(settings).get("statusLine")).get("command")
    return command if isinstance(command, str) else None


def is_our_status_line(command: object) -> bool:
    """True for the chip alone and for the wrapper around someone else's line."""
    return own_command.status_line_arguments(command) is not None


def wrapped_command(command: object) -> str | None:
    """The user's own status line command, if `command` is our wrapper around one."""
    arguments = own_command.status_line_arguments(command)
    return next(map(own_command.unescaped, _values(own_command.WRAP_FLAG, arguments)), None)


def without_bare_chip(settings: dict[str, Any]) -> dict[str, Any]:
    """A status line that is the chip alone is no entry of the user's."""
    command = line_command(settings)
    if is_our_status_line(command) and wrapped_command(command) is None:
        return {key: value for key, value in settings.items() if key != "statusLine"}
    return settings


def _values(flag: str, words: list[str] | None) -> list[str]:
    return [words[n + 1] for n, word in enumerate(words[:-1]) if word == flag] if words else []
