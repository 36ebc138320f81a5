"""Plays Claude Code's part towards a hook: sends what it would send, and reads the answer."""

import shlex
from typing import Any

from ..events import CARD, COMPACTED, FRESH, PROMPT, REPLY, RESUMED, START, SUBAGENT, Event

_SOURCES = {FRESH: "startup", RESUMED: "resume", COMPACTED: "compact"}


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
        fields = {"tool_name": "AskUserQuestion", "tool_input": {"questions": [{"question": text}]}}
    elif event.name == "PostToolUse":
        fields = {"tool_name": "Write", "tool_input": {"file_path": path, "content": text}}
    else:
        command = f"echo {shlex.quote(text)} > {shlex.quote(path)}; exit 1"
        fields = {"tool_name": "Bash", "tool_input": {"command": command}}
    common = {"hook_event_name": event.name, "session_id": event.session, "cwd": event.project}
    return {**common, **fields}


def read_output(output: dict[str, Any]) -> tuple[bool, str]:
    """Whether a hook has told the model anything, and its notice to the user."""
    has_spoken = "hookSpecificOutput" in output or "decision" in output
    return has_spoken, str(output.get("systemMessage", ""))
