"""Translates between the hook protocol of Copilot CLI and our own events."""

from __future__ import annotations

import os

from ...core.fast_json import string, table
from .. import payloads
from ..events import (
    COMPACTING,
    NEW,
    POWERSHELL,
    PROMPT,
    REOPENED,
    REPLY,
    START,
    SUBAGENT,
    WRITE,
    Event,
)
from . import prompts
from .memory import SessionMemory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterator, Mapping
    from typing import Any

    from ..events import Answer
    from ..hook_file import Fault
    from ..protocol import Client

_AFTER_FAILED_TOOL = "PostToolUseFailure"
_KINDS = {
    "SessionStart": START,
    "UserPromptSubmit": PROMPT,
    "SubagentStart": SUBAGENT,
    "PostToolUse": WRITE,
    _AFTER_FAILED_TOOL: WRITE,
    "Stop": REPLY,
    "PreCompact": COMPACTING,
}
_SHELL_TOOLS = ("bash", "powershell")
_FILE_TOOLS = ("write", "edit", "str_replace_editor")


class Copilot:
    name = "copilot"
    title = "Copilot CLI"
    home_variable = "COPILOT_HOME"
    is_flat = True
    approves_by_position = False
    reads_only_root = True
    file_keys: Mapping[str, object] = {"version": 1}
    borrows_from: Mapping[str, str] = {"claude": "project"}
    events = _KINDS
    max_context = 10_000  # Its tightest cap is that after a tool.

    def size(self, text: str) -> int:
        return payloads.utf16_units(text)

    def memory_folders(self) -> list[str]:
        return []

    def parse(self, name: str, payload: dict[str, Any]) -> Event:
        project = payloads.first_folder(os.environ.get("COPILOT_PROJECT_DIR"), payload.get("cwd"))
        # A subagent has a session id of its own, but works in its parent's turn.
        parent, moment = string(payload.get("parent_agent_id")), str(payload.get("timestamp", ""))
        session = parent or string(payload.get("session_id") or payload.get("sessionId"))
        transcript = string(payload.get("transcript_path")) or self._transcript(session)
        event = Event(_KINDS[name], name, session, project)
        event.occasion = f"{moment}\0{string(payload.get('agent_id'))}"
        event.shows_notices = False
        event.memory = SessionMemory(moment, transcript, self.size, is_subagent=bool(parent))
        event.is_ignored = event.kind == COMPACTING or (bool(parent) and event.kind != SUBAGENT)
        if event.kind == START:
            # Copilot runs this hook and the first prompt's at the same time.
            event.start = REOPENED if payload.get("source") == "resume" else NEW
        elif event.kind == PROMPT:
            prompt = string(payload.get("prompt"))
            event.prompt, event.is_automatic = (
                prompts.as_typed(prompt),
                prompts.is_automatic(prompt),
            )
        elif event.kind == WRITE:
            _add_tool_call(event, payload)
        elif event.kind == REPLY:
            event.is_retry = bool(payload.get("stop_hook_active"))
            event.read_reply = _reply_reader(event, transcript, moment)
            event.given_texts = _given_texts(transcript)
            event.typed_prompts = (text for text, is_typed in _given_texts(transcript) if is_typed)
        return event

    def render(self, event: Event, answer: Answer) -> dict[str, Any]:
        """A block after a tool would hide its result, and any context."""
        pieces = answer.blocks + answer.context
        text = payloads.joined(pieces, self) if event.kind == WRITE else "\n\n".join(pieces)
        if event.kind == REPLY:
            return {"decision": "block", "reason": prompts.marked(text)} if answer.blocks else {}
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
        return os.path.join(self._home(), "hooks", "sprag.json")

    def file_fault(self, text: str) -> Fault | None:
        from .file_faults import faults

        return next(faults(text), None)

    def approval_step(self, scope: str) -> str:
        if scope != "project":
            return ""
        return (
            "Start `copilot` in this project, trust the folder, and let Copilot remember that. "
            "Until then, Copilot skips the project's hooks and shows no warning."
        )

    def sample_payload(self, event: Event, text: str, path: str) -> dict[str, object]:
        from .samples import sample_payload

        return sample_payload(event, text, path)

    def read_output(self, output: dict[str, Any]) -> tuple[bool, str]:
        return "additionalContext" in output or "decision" in output, ""

    def _home(self) -> str:
        return payloads.home(self.home_variable, ".copilot")

    def _transcript(self, session: str) -> str:
        """For the events that do not name it."""
        return os.path.join(self._home(), "session-state", session, "events.jsonl")


COPILOT: Client = Copilot()


def _add_tool_call(event: Event, payload: dict[str, Any]) -> None:
    tool, given = string(payload.get("tool_name")).lower(), payload.get("tool_input")
    folder = payloads.first_folder(payload.get("cwd"), event.project)
    has_failed = event.name == _AFTER_FAILED_TOOL
    if tool in _SHELL_TOOLS and not has_failed:  # An exit code is no failure to Copilot.
        payloads.add_command(event, string(table(given).get("command")), folder)
        event.shell = POWERSHELL if tool == "powershell" else event.shell
    elif tool in _FILE_TOOLS:
        from .file_tools import written_files

        event.files = written_files(given, folder, has_failed=has_failed)
    event.is_ignored = not (event.command or event.files)


def _reply_reader(event: Event, path: str, stopped: str) -> Callable[[], str]:
    """Each check asks for the reply, and only the first has to wait for it."""
    replies: list[str] = []

    def read() -> str:
        from . import transcript

        if not replies:
            replies.append(transcript.last_reply(path, event.turn, stopped))
        return replies[0]

    return read


def _given_texts(path: str) -> Iterator[tuple[str, bool]]:
    from . import transcript

    yield from transcript.given_texts(path)
