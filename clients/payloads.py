"""What the agents' adapters have in common."""

from __future__ import annotations

import os

from ..core.fast_json import string
from .events import BASH, POWERSHELL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..core.rules.recipient import Recipient
    from .events import Event

LONGEST_COMMAND = 600  # seconds, if an agent does not tell; this is Claude Code's limit


def first_folder(*named: object) -> str:
    """The first that can be a path, or else the hook's own folder."""
    for folder in named:
        if isinstance(folder, str) and folder and "\0" not in folder:
            return folder
    try:
        return os.getcwd()
    except OSError:
        return os.sep


def home(variable: str, usual_name: str) -> str:
    """The folder of an agent's user files."""
    named = os.environ.get(variable, "").strip()
    return os.path.abspath(os.path.expanduser(named or os.path.join("~", usual_name)))


def occasion(payload: dict[str, object], keys: Iterable[str]) -> str:
    """What tells an event from others of its name."""
    return "\0".join(string(payload.get(key))[:2000] for key in keys)


def utf16_units(text: str) -> int:
    """Less the byte order mark. The codec without one would need an import."""
    return len(text.encode("utf-16", "surrogatepass")) // 2 - 1


def add_command(event: Event, command: str, folder: str) -> None:
    """Codex and Copilot use PowerShell on Windows, whatever they call the tool."""
    event.command, event.shell = command, POWERSHELL if os.name == "nt" else BASH
    event.started_in = event.ended_in = folder
    event.most_seconds = LONGEST_COMMAND


def joined(pieces: list[str], recipient: Recipient) -> str:
    """As many whole lines as fit. An agent would cut a longer text at any point."""
    lines = "\n\n".join(pieces).split("\n")
    room = recipient.max_context + 1
    for number, line in enumerate(lines):
        if (room := room - recipient.size(line) - 1) < 0:
            return "\n".join(lines[:number])
    return "\n".join(lines)
