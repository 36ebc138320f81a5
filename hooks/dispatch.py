"""Handles one event from the client. Whatever happens, the answer is JSON or nothing."""

from __future__ import annotations

import os
import sys

from ..core import failures, fast_json, ledger, pack_states, plan_file
from ..errors import SpragError
from . import streams
from .arguments import Arguments
from .call import Call, project_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_TOOL_EVENTS = ("PostToolUse", "PostToolUseFailure")
_EVENTS = ("SessionStart", "UserPromptSubmit", "SubagentStart", "Stop", *_TOOL_EVENTS)


def main(words: list[str]) -> None:
    """Arguments that we do not know may be another tool's or a later release's: stay quiet."""
    arguments = Arguments(words)
    if not arguments.is_valid:
        return
    if arguments.action == "statusline":
        from .statusline.status_line import show

        show(arguments)
    elif arguments.action in _EVENTS:
        try:
            _handle(arguments)
        except Exception as error:
            report(arguments, error)


def report(arguments: Arguments, error: Exception) -> None:
    import traceback

    is_expected = isinstance(error, SpragError)
    summary = " ".join(str(error).split()) if is_expected else f"{type(error).__name__}: {error}"
    trace = "" if is_expected else "\n" + "".join(traceback.format_tb(error.__traceback__, -5))
    failures.log(arguments.state, arguments.action, summary[:500] + trace.rstrip())
    failures.mark(arguments.state, arguments.action, summary)


def _handle(arguments: Arguments) -> None:
    event, state = arguments.action, arguments.state
    raw = streams.read_input()
    parsed = streams.parse_input(raw)
    payload = parsed or {}
    if _is_read_only_command(payload):
        return  # By far the most frequent call, and it needs no plan.
    plan = plan_file.load(arguments.config, state)
    packs = pack_states.packs_in_force(plan, project_folder(payload), arguments.offered)
    packs = [pack for pack in packs if arguments.only in ("", pack["name"])]
    # The plugin's command can be a shared project file's, word for word.
    plugin = os.environ.get("CLAUDE_PLUGIN_ROOT", "")
    entry = ledger.fingerprint("\0".join([sys.executable, plugin, *arguments.words]))
    call = Call(event, payload, packs, state, entry)

    failures.clear(state, event)
    if parsed is None and raw.strip():
        report(arguments, SpragError("The hook's input was not a JSON object."))
    for step in _steps(event) if packs else ():
        try:
            step(call)
        except Exception as error:  # One step's failure must not cost the other's answer.
            report(arguments, error)
    if answer := call.answer():
        streams.write_output(fast_json.dumps(answer))
    if event in ("SessionStart", "UserPromptSubmit"):
        ledger.prune_daily(state)


def _steps(event: str) -> list[Callable[[Call], None]]:
    """Each event imports only what it needs."""
    if event in _TOOL_EVENTS:
        from .writes.write_check import check

        return [check]
    if event in ("SessionStart", "SubagentStart"):
        from .rules.injection import on_session_start, on_subagent_start

        return [on_session_start if event == "SessionStart" else on_subagent_start]
    from .reply import reply_check

    if event == "Stop":
        return [reply_check.check]
    from .rules.injection import on_prompt

    return [on_prompt, reply_check.note_prompt]


def _is_read_only_command(payload: dict[str, Any]) -> bool:
    given = payload.get("tool_input")
    if payload.get("tool_name") != "Bash" or not isinstance(given, dict):
        return False
    from .writes.shell.read_only import may_write

    return isinstance(command := given.get("command"), str) and not may_write(command)
