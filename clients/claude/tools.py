"""Finds the files that a tool call wrote, and reads them."""

from __future__ import annotations

import os
import time

from ..written import MAX_BYTES, Written, file_text, string, table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...hooks.call import Call

_FILE_TOOLS = ("Write", "Edit", "MultiEdit", "NotebookEdit")
_CLOCK_SLACK = 60  # seconds, for coarse file times and a busy machine
_LONGEST_COMMAND = 600  # seconds; the client's limit, for input that gives no duration


def paths(call: Call) -> dict[str, int]:
    """Each regular file, with the way that a shell command wrote it; 0 for the other tools."""
    given = table(call.payload.get("tool_input"))
    folder = call.text("cwd") or call.project
    if call.text("tool_name") == "Bash":
        return _shell_paths(call, string(given.get("command")), folder)
    name = string(given.get("file_path")) or string(given.get("notebook_path"))
    if not name or call.event != "PostToolUse" or call.text("tool_name") not in _FILE_TOOLS:
        return {}
    path = os.path.normpath(os.path.join(folder, name))
    is_special = "\0" in path or (os.path.exists(path) and not os.path.isfile(path))
    return {} if is_special else {path: 0}


def is_too_large(call: Call, path: str) -> bool:
    content = string(table(call.payload.get("tool_input")).get("content"))
    if len(content) > MAX_BYTES // 4 and len(content.encode(errors="replace")) > MAX_BYTES:
        return True
    return os.path.isfile(path) and os.path.getsize(path) > MAX_BYTES


def read(call: Call, path: str, way: int) -> Written:
    given = table(call.payload.get("tool_input"))
    response = table(call.payload.get("tool_response"))
    if call.text("tool_name") == "Bash":
        from ...hooks.writes.shell.programs import APPENDED, REPLACED

        command = "" if way == REPLACED else given["command"]
        return Written(file_text(path), command=command, appended=way == APPENDED)
    if call.text("tool_name") == "NotebookEdit":
        from .notebook_edits import after_cell_edit

        return after_cell_edit(path, given, response)
    from .edits import after_edit, after_write

    return (after_write if call.text("tool_name") == "Write" else after_edit)(path, given, response)


def _shell_paths(call: Call, command: str, folder: str) -> dict[str, int]:
    from ...hooks.writes.shell.written_files import written_files

    duration = call.payload.get("duration_ms")
    seconds = duration / 1000 if isinstance(duration, int | float) else _LONGEST_COMMAND
    since = time.time() - seconds - _CLOCK_SLACK
    return written_files(command, ended_in=folder, project=call.project, since=since)
