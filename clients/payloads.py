"""What the adapters for Codex and Copilot have in common."""

from __future__ import annotations

import os

from .events import BASH, POWERSHELL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.rules.recipient import Recipient
    from .events import Event

_LONGEST_COMMAND = 600  # seconds; a guess, as neither agent tells how long a command took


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


def add_command(event: Event, command: str, folder: str) -> None:
    """Both agents use PowerShell on Windows, whatever they call the tool."""
    event.command, event.shell = command, POWERSHELL if os.name == "nt" else BASH
    event.started_in = event.ended_in = folder
    event.most_seconds = _LONGEST_COMMAND


def joined(pieces: list[str], recipient: Recipient) -> str:
    """As many whole lines as fit. An agent would cut a longer text at any point."""
    lines = "\n\n".join(pieces).split("\n")
    room = recipient.max_context + 1
    for number, line in enumerate(lines):
        if (room := room - recipient.size(line) - 1) < 0:
            return "\n".join(lines[:number])
    return "\n".join(lines)
