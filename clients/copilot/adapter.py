"""Translates between the hook protocol of Copilot CLI and our own events."""

from __future__ import annotations

import os

from ...core.fast_json import string, table
from .. import payloads
from ..events import COMPACTING, FRESH, PROMPT, REPLY, RESUMED, START, SUBAGENT, WRITE, Event

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Mapping
    from typing import Any

    from ..events import Answer
    from ..protocol import Client

_KINDS = {
    "SessionStart": START,
    "UserPromptSubmit": PROMPT,
    "SubagentStart": SUBAGENT,
    "PostToolUse": WRITE,
    "Stop": REPLY,
    "PreCompact": COMPACTING,
}


class Copilot:
    name = "copilot"
    title = "Copilot CLI"
    home_variable = "COPILOT_HOME"
    is_flat = True
    approves_by_position = False
    file_keys: Mapping[str, object] = {"version": 1}
    borrows_from: Mapping[str, str] = {"claude": "project"}
    events = _KINDS
    max_context = 10_000
    size = staticmethod(payloads.utf8_size)

    def memory_folders(self) -> list[str]:
        return []

    def parse(self, name: str, payload: dict[str, Any]) -> Event:
        project = payloads.first_folder(os.environ.get("COPILOT_PROJECT_DIR"), payload.get("cwd"))
        event = Event(_KINDS[name], name, string(payload.get("session_id")), project)
        event.prompt = string(payload.get("prompt"))
        return event

    def render(self, event: Event, answer: Answer) -> dict[str, Any]:
        """A block after a tool would hide its result, and any context. Notices are never shown."""
        text = payloads.joined(answer.blocks + answer.context, self.max_context)
        if event.kind == REPLY:
            return {"decision": "block", "reason": text} if answer.blocks else {}
        return {"additionalContext": text} if text else {}

    def registrations(self, kinds: Collection[str]) -> dict[str, str | None]:
        """All or none, and no matcher: after a compaction, any tool can bring the rules back."""
        return dict.fromkeys(_KINDS) if set(kinds) & set(_KINDS.values()) else {}

    def handler(self, words: list[str], seconds: int) -> dict[str, object]:
        """Exec form, so that no shell sees the path."""
        return {"type": "command", "exec": words[0], "args": words[1:], "timeout": seconds}

    def settings_file(self, scope: str, project: str) -> str:
        """Copilot reads every file in these folders, so sprag has one to itself."""
        if scope == "project":
            return os.path.join(project, ".github", "hooks", "sprag.json")
        return os.path.join(payloads.home(self.home_variable, ".copilot"), "hooks", "sprag.json")

    def approval_step(self, scope: str) -> str:
        if scope != "project":
            return ""
        return (
            "Start `copilot` in this project, trust the folder, and have it remembered. "
            "Until then, Copilot skips the project's hooks without a word."
        )

    def sample_payload(self, event: Event, text: str, path: str) -> dict[str, object]:
        from .samples import sample_payload

        return sample_payload(event, text, path)

    def read_output(self, output: dict[str, Any]) -> tuple[bool, str]:
        return "additionalContext" in output or "decision" in output, ""


COPILOT: Client = Copilot()
