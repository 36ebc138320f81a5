"""Plays Claude Code's part towards a hook: sends what it would send, and reads the answer."""

import shlex
from typing import Any

from ..events import CARD, PROMPT, REPLY, START, SUBAGENT, Event
from .vocabulary import AFTER_TOOL, BASH_TOOL, QUESTION_TOOL, STARTS, WRITE_TOOL

_SOURCES = {start: source for source, start in STARTS.items()}


def sample_payload(event: Event, text: str, path: str) -> dict[str, object]:
    """`text` is the prompt, the reply, a question, or what was written to `path`."""
    fields: dict[str, object]
    if event.kind == START:
        fields = {"source": _SOURCES[event.start]}
    elif event.kind == SUBAGENT:
        fields = {"agent_id": event.turn}
    elif event.kind in (PROMPT, REPLY):
        key = "prompt" if event.kind == PROMPT else "last_assistant_message"
        fields = {key: text, "prompt_id": event.turn}
    elif event.kind == CARD:
        fields = {"tool_name": QUESTION_TOOL, "tool_input": {"questions": [{"question": text}]}}
    elif event.name == AFTER_TOOL:
        fields = {"tool_name": WRITE_TOOL, "tool_input": {"file_path": path, "content": text}}
    else:
        command = f"echo {shlex.quote(text)} > {shlex.quote(path)}; exit 1"
        fields = {"tool_name": BASH_TOOL, "tool_input": {"command": command}}
    common = {"hook_event_name": event.name, "session_id": event.session, "cwd": event.project}
    return {**common, **fields}


def read_output(output: dict[str, Any]) -> tuple[bool, str]:
    """Whether a hook has told the model anything, and its notice to the user."""
    has_spoken = "hookSpecificOutput" in output or "decision" in output
    return has_spoken, str(output.get("systemMessage", ""))
