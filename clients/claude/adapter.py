"""Translates between Claude Code's hook protocol and our own events."""

from __future__ import annotations

import os

from ...core.fast_json import string, table
from .. import payloads
from ..events import CARD, FRESH, PROMPT, REPLY, START, SUBAGENT, WRITE, Event
from . import locations
from .vocabulary import (
    AFTER_FAILED_TOOL,
    AFTER_REPLY,
    AFTER_TOOL,
    BEFORE_TOOL,
    FILE_TOOLS,
    QUESTION_TOOL,
    SHELL_TOOLS,
    STARTS,
    WRITE_TOOL,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterator, Mapping
    from typing import Any

    from ..events import Answer
    from ..protocol import Client
    from ..written import Written

_KINDS = {
    "SessionStart": START,
    "UserPromptSubmit": PROMPT,
    "SubagentStart": SUBAGENT,
    AFTER_TOOL: WRITE,
    AFTER_FAILED_TOOL: WRITE,
    AFTER_REPLY: REPLY,
    BEFORE_TOOL: CARD,
}
_CARDS = {QUESTION_TOOL: "question", "ExitPlanMode": "plan"}
_MATCHERS = {
    AFTER_TOOL: "|".join((*FILE_TOOLS, *SHELL_TOOLS)),
    AFTER_FAILED_TOOL: "|".join(SHELL_TOOLS),
    BEFORE_TOOL: "|".join(_CARDS),
}
# What an earlier release registered in place of a matcher. It lacks only PowerShell.
OLDER_MATCHERS = {
    _MATCHERS[AFTER_TOOL]: "Write|Edit|MultiEdit|NotebookEdit|Bash",
    _MATCHERS[AFTER_FAILED_TOOL]: "Bash",
}
_OCCASION_KEYS = ("source", "prompt_id", "tool_use_id", "agent_id", "prompt")


class ClaudeCode:
    name = "claude"
    title = "Claude Code"
    home_variable = locations.PROFILE_VARIABLE
    is_flat = False
    approves_by_position = False
    reads_only_root = False
    file_keys: Mapping[str, object] = {}
    borrows_from: Mapping[str, str] = {}
    events = _KINDS
    max_context = 10_000  # The client replaces longer context with a 2,000-unit preview.
    memory_folders = staticmethod(locations.memory_folders)
    settings_file = staticmethod(locations.settings_file)

    def size(self, text: str) -> int:
        return payloads.utf16_units(text)

    def parse(self, name: str, payload: dict[str, Any]) -> Event:
        event = Event(_KINDS[name], name, *session_and_project(payload))
        event.turn = string(payload.get("prompt_id"))
        event.occasion = payloads.occasion(payload, _OCCASION_KEYS)
        event.plugin = os.environ.get("CLAUDE_PLUGIN_ROOT", "")
        if event.kind == START:
            event.start = STARTS.get(string(payload.get("source")), FRESH)
        elif event.kind == PROMPT:
            event.prompt = string(payload.get("prompt"))
            event.is_automatic = is_notification(event.prompt)
        elif event.kind == WRITE:
            _add_tool_call(event, payload)
        elif event.kind == REPLY:
            event.is_retry = bool(payload.get("stop_hook_active"))
            event.read_reply = lambda: _reply(payload)
        elif event.kind == CARD and (card := _CARDS.get(string(payload.get("tool_name")))):
            text = "\n\n".join(filter(None, map(string, _shown(table(payload.get("tool_input"))))))
            event.card, event.read_reply = card, lambda: text
        if event.kind in (REPLY, CARD):
            event.typed_prompts = _typed_prompts(payload)
            event.given_texts = _given_texts(payload)
        return event

    def render(self, event: Event, answer: Answer) -> dict[str, Any]:
        output: dict[str, Any] = {}
        if answer.blocks and event.kind == CARD:
            output["hookSpecificOutput"] = {
                "hookEventName": event.name,
                "permissionDecision": "deny",
                "permissionDecisionReason": "\n\n".join(answer.blocks),
            }
        elif answer.blocks:
            output.update(decision="block", reason="\n\n".join(answer.blocks))
        if answer.context and event.kind != CARD:
            output["hookSpecificOutput"] = {
                "hookEventName": event.name,
                "additionalContext": "\n\n".join(answer.context),
            }
        if answer.notices:
            output["systemMessage"] = "\n".join(answer.notices)
        return output

    def registrations(self, kinds: Collection[str]) -> dict[str, str | None]:
        return {name: _MATCHERS.get(name) for name, kind in _KINDS.items() if kind in kinds}

    def handler(self, words: list[str], seconds: int) -> dict[str, object]:
        """Exec form, so that no shell sees the path."""
        return {"type": "command", "command": words[0], "args": words[1:], "timeout": seconds}

    def file_fault(self, text: str) -> None:
        """The audit judges Claude Code's files."""

    def approval_step(self, scope: str) -> str:
        return ""

    def sample_payload(self, event: Event, text: str, path: str) -> dict[str, object]:
        from .samples import sample_payload

        return sample_payload(event, text, path)

    def read_output(self, output: dict[str, Any]) -> tuple[bool, str]:
        from .samples import read_output

        return read_output(output)


CLAUDE: Client = ClaudeCode()


def session_and_project(payload: dict[str, Any]) -> tuple[str, str]:
    """For hooks and for the status line. `cwd` comes last, as it moves with the model's `cd`."""
    started_in = table(payload.get("workspace")).get("project_dir")
    named = (os.environ.get(locations.PROJECT_VARIABLE), started_in, payload.get("cwd"))
    return string(payload.get("session_id")), _native(payloads.first_folder(*named))


def is_notification(prompt: str) -> bool:
    """Whether the client sent this prompt itself, because a background task has ended."""
    return prompt[:4000].lstrip().startswith("<task-notification>")


def _native(path: str) -> str:
    """On Windows, a path can come in Git Bash's form. Other hooks are spared the import."""
    if os.name != "nt" or not path.startswith("/"):
        return path
    from ...core.shell.git_bash import windows_path

    return os.path.normpath(windows_path(path))


def _add_tool_call(event: Event, payload: dict[str, Any]) -> None:
    tool, given = string(payload.get("tool_name")), table(payload.get("tool_input"))
    event.ended_in = _native(string(payload.get("cwd"))) or event.project
    if tool in SHELL_TOOLS:
        event.command, event.shell = string(given.get("command")), SHELL_TOOLS[tool]
        duration = payload.get("duration_ms")
        event.most_seconds = (
            duration / 1000 if isinstance(duration, int | float) else payloads.LONGEST_COMMAND
        )
    elif tool in FILE_TOOLS and event.name == AFTER_TOOL:
        name = string(given.get("file_path")) or string(given.get("notebook_path"))
        path = os.path.normpath(os.path.join(event.ended_in, _native(name)))
        response = table(payload.get("tool_response"))
        event.files = {path: lambda: _written(tool, path, given, response)} if name else {}


def _written(tool: str, path: str, given: dict[str, Any], response: dict[str, Any]) -> Written:
    if tool == "NotebookEdit":
        from .notebook_edits import after_cell_edit

        return after_cell_edit(path, given, response)
    from .edits import after_edit, after_write

    return (after_write if tool == WRITE_TOOL else after_edit)(path, given, response)


def _shown(given: dict[str, Any]) -> Iterator[object]:
    """The texts of a card. The client puts the plan's file into the input."""
    yield given.get("plan")
    for question in _tables(given.get("questions")):
        yield from (question.get("header"), question.get("question"))
        for option in _tables(question.get("options")):
            yield from (option.get("label"), option.get("description"))


def _tables(value: object) -> list[dict[str, Any]]:
    return list(map(table, value)) if isinstance(value, list) else []


def _reply(payload: dict[str, Any]) -> str:
    if isinstance(message := payload.get("last_assistant_message"), str):
        return message
    from . import transcript

    return transcript.last_reply(string(payload.get("transcript_path")))


def _typed_prompts(payload: dict[str, Any]) -> Iterator[str]:
    from . import transcript

    yield from transcript.prompts(string(payload.get("transcript_path")))


def _given_texts(payload: dict[str, Any]) -> Iterator[tuple[str, bool]]:
    from . import transcript

    yield from transcript.given_texts(string(payload.get("transcript_path")))
