"""The few values that tell one event from another."""

from typing import Any

from ...core.fast_json import table
from .event_facts import EVENT_FACTS


def main_values(event: str, payload: dict[str, Any]) -> list[str]:
    """What the matcher sees, and then the command, the file or the prompt."""
    call = table(payload.get("tool_input"))
    subject = call.get("command") or call.get("file_path") or payload.get("prompt")
    return [str(value) for value in (payload.get(EVENT_FACTS[event].matched), subject) if value]
