"""What the adapters for Codex and Copilot have in common."""

from __future__ import annotations

import os

from .events import BASH, POWERSHELL

TYPE_CHECKING = False
if TYPE_CHECKING:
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


def utf8_size(text: str) -> int:
    return len(text.encode("utf-8", "replace"))


def joined(pieces: list[str], most_bytes: int) -> str:
    """As many whole lines as fit. An agent would cut a longer text in the middle."""
    raw = "\n\n".join(pieces).encode("utf-8", "replace")
    if len(raw) > most_bytes:
        raw = raw[: most_bytes + 1].rpartition(b"\n")[0] or raw[:most_bytes]
    return raw.decode("utf-8", "ignore")
