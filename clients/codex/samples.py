"""What Codex would send to a hook."""

from ..events import PROMPT, REPLY, RESUMED, START, SUBAGENT, Event
from ..patches import patch_that_adds


def sample_payload(event: Event, text: str, path: str) -> dict[str, object]:
    fields: dict[str, object] = {"turn_id": event.turn}
    if event.kind == START:
        fields = {"source": "resume" if event.start == RESUMED else "startup"}
    elif event.kind == SUBAGENT:
        fields["agent_id"] = event.turn
    elif event.kind in (PROMPT, REPLY):
        fields["prompt" if event.kind == PROMPT else "last_assistant_message"] = text
    else:
        patch = patch_that_adds(path, text)
        fields.update(tool_name="apply_patch", tool_input={"command": patch})
    common = {"hook_event_name": event.name, "session_id": event.session, "cwd": event.project}
    return {**common, **fields}
