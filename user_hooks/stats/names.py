"""Tells which of today's hooks a name in a transcript stands for."""

from collections.abc import Iterable
from typing import Any

from ..listing import UserHook

LONGEST_TEXT = 1000


class HookNames:
    def __init__(self, hooks: Iterable[UserHook]) -> None:
        self._commands: dict[tuple[str, str], set[str]] = {}
        self._ids: dict[tuple[str, str], list[str]] = {}
        for hook in hooks:
            command = shortened(_recorded_command(hook.handler))
            self._ids.setdefault((hook.event, command), []).append(hook.id)
            # The client records a `statusMessage` in place of the command, except for a block.
            for name in (command, shortened(str(hook.handler.get("statusMessage") or command))):
                self._commands.setdefault((hook.event, name), set()).add(command)

    def command(self, event: str, name: str) -> str:
        """`name` itself, unless it is the `statusMessage` of just one command."""
        name = shortened(name)
        commands = self._commands.get((event, name), ())
        return next(iter(commands)) if len(commands) == 1 else name

    def ids(self, event: str, command: str) -> list[str]:
        """Several, if the transcript cannot tell those hooks apart."""
        commands = sorted(self._commands.get((event, command), ())) if command else ()
        return [found for each in commands for found in self._ids[event, each]]


def shortened(text: str) -> str:
    """Leaves out the middle. It cuts between words, since half a secret would not be masked."""
    if len(text) <= LONGEST_TEXT:
        return text
    start, end = text[: LONGEST_TEXT // 2 - 3], text[3 - LONGEST_TEXT // 2 :]
    return f"{start.rpartition(' ')[0]} ... {end.partition(' ')[2]}"


def _recorded_command(handler: dict[str, Any]) -> str:
    match handler.get("type"):
        case "http":
            return str(handler.get("url", ""))
        case "prompt" | "agent":
            return str(handler.get("prompt", ""))
        case "mcp_tool":
            return f"{handler.get('server')}/{handler.get('tool')}"
    arguments = handler.get("args")
    words = [handler.get("command", ""), *(arguments if isinstance(arguments, list) else ())]
    return " ".join(map(str, words))
