"""Translates between the hook protocol of Codex CLI and our own events."""

from __future__ import annotations

import os

from ...core.fast_json import string, table
from .. import payloads
from ..events import COMPACTED, FRESH, PROMPT, REPLY, RESUMED, START, SUBAGENT, WRITE, Event

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterator, Mapping
    from typing import Any

    from ..events import Answer
    from ..hook_file import Fault
    from ..protocol import Client

_STARTS = {"resume": RESUMED, "compact": COMPACTED}
_FOLDER = ".codex"
_KINDS = {
    "SessionStart": START,
    "UserPromptSubmit": PROMPT,
    "SubagentStart": SUBAGENT,
    "PostToolUse": WRITE,
    "Stop": REPLY,
}
_OCCASION_KEYS = ("source", "turn_id", "tool_use_id", "agent_id", "prompt")


class Codex:
    name = "codex"
    title = "Codex"
    home_variable = "CODEX_HOME"
    is_flat = False
    approves_by_position = True
    reads_only_root = False
    file_keys: Mapping[str, object] = {}
    borrows_from: Mapping[str, str] = {}
    events = _KINDS
    max_context = 10_000

    def size(self, text: str) -> int:
        """In UTF-8 bytes."""
        return len(text.encode("utf-8", "surrogatepass"))

    def memory_folders(self) -> list[str]:
        return []

    def parse(self, name: str, payload: dict[str, Any]) -> Event:
        # A tool call's `cwd` is its own folder. Codex starts every hook in the project.
        project = payloads.first_folder(None if _KINDS[name] == WRITE else payload.get("cwd"))
        event = Event(_KINDS[name], name, string(payload.get("session_id")), project)
        event.turn = string(payload.get("turn_id"))
        event.occasion = payloads.occasion(payload, _OCCASION_KEYS)
        if event.kind == START:
            event.start = _STARTS.get(string(payload.get("source")), FRESH)
        elif event.kind == PROMPT:
            event.prompt = string(payload.get("prompt"))
        elif event.kind == WRITE:
            _add_tool_call(event, payload)
        elif event.kind == REPLY:
            event.is_retry = bool(payload.get("stop_hook_active"))
            event.read_reply = lambda: string(payload.get("last_assistant_message"))
            event.given_texts = _given_texts(payload)
            event.typed_prompts = (text for text, is_typed in _given_texts(payload) if is_typed)
        if event.kind in (PROMPT, REPLY):
            event.is_ignored = bool(payload.get("agent_id"))
        return event

    def render(self, event: Event, answer: Answer) -> dict[str, Any]:
        """A block after a tool would hide its result, and fail the script that called it."""
        output: dict[str, Any] = {}
        if event.kind == REPLY:
            if answer.blocks:
                reason = payloads.joined(answer.blocks, self)
                output.update(decision="block", reason=reason)
        elif context := payloads.joined(answer.blocks + answer.context, self):
            output["hookSpecificOutput"] = {
                "hookEventName": event.name,
                "additionalContext": context,
            }
        if answer.notices:
            output["systemMessage"] = "\n".join(answer.notices)
        return output

    def registrations(self, kinds: Collection[str]) -> dict[str, str | None]:
        """All or none, and no matcher: whatever changed later would need a new approval."""
        return dict.fromkeys(_KINDS) if set(kinds) & set(_KINDS.values()) else {}

    def handler(self, words: list[str], seconds: int) -> dict[str, object]:
        """Codex has no form without a shell."""
        from ...core.shell.quoting import command_line

        return {"type": "command", "command": command_line(words), "timeout": seconds}

    def settings_file(self, scope: str, project: str) -> str:
        if scope == "project":
            return os.path.join(project, _FOLDER, "hooks.json")
        return os.path.join(payloads.home(self.home_variable, _FOLDER), "hooks.json")

    def file_fault(self, text: str) -> Fault | None:
        from .file_faults import faults

        return next(faults(text), None)

    def approval_step(self, scope: str) -> str:
        where = " in this project" if scope == "project" else ""
        return (
            f"Start `codex`{where}, trust the folder, and approve sprag's hooks at "
            '"Hooks need review". Until then, Codex skips them and shows no warning.'
        )

    def sample_payload(self, event: Event, text: str, path: str) -> dict[str, object]:
        from .samples import sample_payload

        return sample_payload(event, text, path)

    def read_output(self, output: dict[str, Any]) -> tuple[bool, str]:
        has_spoken = "hookSpecificOutput" in output or "decision" in output
        return has_spoken, string(output.get("systemMessage"))


CODEX: Client = Codex()


def _add_tool_call(event: Event, payload: dict[str, Any]) -> None:
    tool, text = payload.get("tool_name"), string(table(payload.get("tool_input")).get("command"))
    folder = payloads.first_folder(payload.get("cwd"))
    if payload.get("tool_target_is_remote"):
        pass  # Its paths are another machine's.
    elif tool == "Bash":
        payloads.add_command(event, text, folder)
    elif tool == "apply_patch":
        from ..patched_files import patched_files

        event.files = patched_files(text, folder, inserts_at_anchors=False)
    event.is_ignored = not (event.command or event.files)


def _given_texts(payload: dict[str, Any]) -> Iterator[tuple[str, bool]]:
    from . import transcript

    yield from transcript.given_texts(string(payload.get("transcript_path")))
