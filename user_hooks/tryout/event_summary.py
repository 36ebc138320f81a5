"""The few values that tell one event from another."""

import os
from pathlib import Path
from typing import Any

from ...core.fast_json import table
from ...errors import SpragError
from .event_facts import EVENT_FACTS

_FILE = "file_path"


def main_values(event: str, payload: dict[str, Any]) -> list[str]:
    """What the matcher sees, and then the command, the file or the prompt."""
    holder, key = _place_of_subject(payload)
    values = (payload.get(EVENT_FACTS[event].matched), holder.get(key))
    return [str(value) for value in values if value]


def has_subject(payload: dict[str, Any]) -> bool:
    return bool(_place_of_subject(payload)[1])


def set_subject(payload: dict[str, Any], text: str, project: Path) -> None:
    """Replaces the command, the file or the prompt. The client always gives a file's full path."""
    holder, key = _place_of_subject(payload)
    if not key:
        raise SpragError(
            "This hook's event has no command, file path or prompt that --input could replace.",
            "Give a whole event with --payload FILE. --dry-run shows an event to copy.",
        )
    holder[key] = os.path.abspath(project / os.path.expanduser(text)) if key == _FILE else text


def _place_of_subject(payload: dict[str, Any]) -> tuple[dict[str, Any], str]:
    call = table(payload.get("tool_input"))
    places = ((call, "command"), (call, _FILE), (payload, "prompt"))
    return next(((holder, key) for holder, key in places if holder.get(key)), ({}, ""))
