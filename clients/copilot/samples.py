"""What Copilot would send to a hook."""

import json
from datetime import UTC, datetime

from ..events import PROMPT, REPLY, RESUMED, START, SUBAGENT, WRITE, Event
from ..patches import patch_that_adds


def sample_payload(event: Event, text: str, path: str) -> dict[str, object]:
    now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    fields: dict[str, object] = {}
    if event.kind == SUBAGENT:
        return {"sessionId": event.session, "cwd": event.project, "agent_id": event.turn}
    if event.kind == START:
        fields = {"source": "resume" if event.start == RESUMED else "new"}
    elif event.kind == PROMPT:
        fields = {"prompt": text}
    elif event.kind == WRITE:
        fields = {"tool_name": "Edit", "tool_input": patch_that_adds(path, text)}
    elif event.kind == REPLY:
        fields = {"transcript_path": _transcript(f"{path}.jsonl", text, now)}
    common = {"hook_event_name": event.name, "session_id": event.session, "cwd": event.project}
    return {**common, "timestamp": now, **fields}


def _transcript(path: str, reply: str, now: str) -> str:
    row = {"type": "assistant.message", "data": {"content": reply}, "timestamp": now}
    with open(path, "w", encoding="utf-8") as file:
        print(json.dumps(row), file=file)
    return path
