"""What Codex would send to a hook."""

from ..events import PROMPT, REPLY, START, SUBAGENT, Event
from .adapter import PATCH_TOOL, STARTS


def sample_payload(event: Event, text: str, path: str) -> dict[str, object]:
    fields: dict[str, object] = {"turn_id": event.turn}
    if event.kind == START:
        fields = {"source": next(name for name, how in STARTS.items() if how == event.start)}
    elif event.kind == SUBAGENT:
        fields["agent_id"] = event.turn
    elif event.kind in (PROMPT, REPLY):
        fields["prompt" if event.kind == PROMPT else "last_assistant_message"] = text
    else:
        added = "".join(f"+{line}\n" for line in text.splitlines())
        patch = f"*** Begin Patch\n*** Add File: {path}\n{added}*** End Patch\n"
        fields.update(tool_name=PATCH_TOOL, tool_input={"command": patch})
    common = {"hook_event_name": event.name, "session_id": event.session, "cwd": event.project}
    return {**common, **fields}
