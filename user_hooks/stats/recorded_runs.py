"""Turns a transcript's rows into runs of hooks. docs/internals/hook-answers.md lists the rows."""

from collections import deque
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

from ...clients.claude.transcript_reader import seconds
from ...core.fast_json import string, table

_Row = dict[str, Any]

ROW_SIGNS = (b'"hook', b'"promptHookNotice"')  # Each row about a run holds one.
NOT_RECORDED = (
    "Claude Code does not record a run that succeeds and prints nothing, except on Stop.",
    "It does not record an async hook that prints nothing, even if that hook fails.",
    "It records no duration for a hook that blocks, or for an async or http hook.",
    "It records no command for a refusal given as JSON, for a failed http hook, or for most async "
    "hooks.",
    "It records no runs on some events, such as SessionEnd, Notification and PreCompact.",
)
_ERROR_LEAD = "Failed with non-blocking status code: "
_LARGEST_NUMBER = 2**53
_MOST_STOP_HOOKS = 200


class Ending(Enum):
    PASSED = auto()
    BLOCKED = auto()
    FAILED = auto()
    TIMED_OUT = auto()


class Run(NamedTuple):
    event: str
    name: str  # the command or the `statusMessage`; empty if the row has neither
    ending: Ending
    duration_ms: int | None = None
    exit_code: int | None = None
    error: str = ""


class RecordedRun(NamedTuple):
    run: Run
    time: float | None
    identity: int | None  # the same in the copy of the row that a fork makes


def recorded_runs(rows: Iterable[_Row]) -> Iterator[RecordedRun]:
    """Takes the rows of one transcript, in order."""
    # A Stop summary lists every hook that ran, those with a row of their own too.
    with_own_row: deque[int] = deque(maxlen=_MOST_STOP_HOOKS)
    for row in rows:
        if row.get("subtype") == "stop_hook_summary":
            runs = list(_only_in_summary(row, with_own_row))
        elif run := _from_attachment(table(row.get("attachment"))) or _from_refusal(row):
            runs = [run]
            if run.event in ("Stop", "SubagentStop"):
                with_own_row.append(_mark(row.get("attachment"), run.name))
        else:
            continue
        uuid, stamp = string(row.get("uuid")), string(row.get("timestamp"))
        for number, run in enumerate(runs):
            identity = hash((uuid, stamp, number, run.name)) if uuid else None
            yield RecordedRun(run, seconds(stamp), identity)


def _only_in_summary(row: _Row, with_own_row: deque[int]) -> Iterator[Run]:
    listed = row.get("hookInfos")
    for entry in map(table, listed if isinstance(listed, list) else ()):
        name, duration = string(entry.get("command")), _duration(entry)
        if (mark := _mark(row, name)) in with_own_row:
            with_own_row.remove(mark)
        elif duration is not None:  # Without one it blocked or is not over, and has another row.
            yield Run(_stop_event(row), name, Ending.PASSED, duration)


def _mark(holder: object, name: str) -> int:
    return hash((string(table(holder).get("toolUseID")), name))


def _from_attachment(attachment: _Row) -> Run | None:
    event, name = string(attachment.get("hookEvent")), string(attachment.get("command"))
    code, duration = _number(attachment.get("exitCode")), _duration(attachment)
    error = string(attachment.get("stderr")).removeprefix(_ERROR_LEAD)
    match attachment.get("type"):
        case "hook_success" if code != 2:  # With 2, another row records the block.
            return Run(event, name, Ending.PASSED, duration)
        case "hook_non_blocking_error":
            return Run(event, name, Ending.FAILED, duration, code, error)
        case "hook_error_during_execution":
            return Run(
                event, name, Ending.FAILED, duration, code, string(attachment.get("content"))
            )
        case "async_hook_response":
            return Run(event, name, Ending.FAILED if code else Ending.PASSED, duration, code, error)
        case "hook_cancelled" if attachment.get("timedOut"):  # Otherwise the user interrupted it.
            return Run(event, name, Ending.TIMED_OUT, duration)
        case "hook_blocking_error":
            name = string(table(attachment.get("blockingError")).get("command"))
            return Run(event, name, Ending.BLOCKED)
        case "hook_stopped_continuation" if name := _quoted(attachment.get("message"), 0):
            return Run(event, name, Ending.BLOCKED)
        case "hook_permission_decision":
            is_denied = attachment.get("decision") == "deny"
            return Run(event, name, Ending.BLOCKED if is_denied else Ending.PASSED)
    return None


def _from_refusal(row: _Row) -> Run | None:
    """These blocks are recorded only as the message that the user or the model got."""
    content = table(row.get("message")).get("content")
    if notice := table(row.get("promptHookNotice")):
        name = _quoted(row.get("content"), notice.get("reasonAt"))
        return Run(string(notice.get("event")), name, Ending.BLOCKED)
    if feedback := table(row.get("hookFeedback")):
        name, event = _quoted(content, feedback.get("text_at")), string(feedback.get("event"))
        # A block in JSON names no command here, and has an attachment too.
        event = _stop_event(row) if event == "Stop" else event
        return Run(event, name, Ending.BLOCKED) if name else None
    decision = table(row.get("permissionDecision"))
    if lead := string(table(decision.get("hookFraming")).get("lead")):
        result = table(content[0]) if isinstance(content, list) and content else {}
        event = string(decision.get("reasonCode")).removeprefix("hook:")
        return Run(event, _quoted(result.get("content"), len(lead)), Ending.BLOCKED)
    return None


def _quoted(message: object, start: object) -> str:
    """After exit code 2, the reason has the form `[COMMAND]: STDERR`."""
    command, mark, _ = string(message)[_number(start) or 0 :].partition("]: ")
    return command[1:] if mark and command.startswith("[") else ""


def _stop_event(row: _Row) -> str:
    return "SubagentStop" if row.get("agentId") else "Stop"


def _duration(holder: _Row) -> int | None:
    value = _number(holder.get("durationMs"))
    return None if value is None or value < 0 else value


def _number(value: Any) -> int | None:
    return round(value) if type(value) in (int, float) and abs(value) < _LARGEST_NUMBER else None
