"""Handles one event from the client. Whatever happens, the answer is JSON or nothing."""

from __future__ import annotations

import os
import sys

from ..clients import borrower, events
from ..clients.claude import locations
from ..clients.claude.adapter import CLAUDE
from ..core import failures, fast_json, ledger, pack_states, plan_file
from ..errors import SpragError
from . import streams
from .arguments import Arguments
from .call import Call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..clients.events import Event
    from ..clients.protocol import Client


def main(words: list[str], client: Client = CLAUDE) -> None:
    """Arguments that we do not know may be another tool's or a later release's: stay quiet."""
    arguments = Arguments(words)
    if not arguments.is_valid:
        return
    if arguments.agent != pack_states.DEFAULT_AGENT:
        from ..clients import registry

        if arguments.agent not in registry.NAMES:
            return
        client = registry.client(arguments.agent)
    if arguments.action == "statusline":
        from .statusline.status_line import show

        show(arguments)
    elif arguments.action in client.events:
        try:
            _handle(arguments, client)
        except Exception as error:
            report(arguments, error)


def report(arguments: Arguments, error: Exception) -> None:
    import traceback

    is_expected = isinstance(error, SpragError)
    summary = " ".join(str(error).split()) if is_expected else f"{type(error).__name__}: {error}"
    trace = "" if is_expected else "\n" + "".join(traceback.format_tb(error.__traceback__, -5))
    source = f"{arguments.agent} {arguments.action}".removeprefix(f"{pack_states.DEFAULT_AGENT} ")
    failures.log(arguments.state, source, summary[:500] + trace.rstrip())
    failures.mark(_marks_folder(arguments), arguments.action, summary)


def _marks_folder(arguments: Arguments) -> str:
    if arguments.agent == pack_states.DEFAULT_AGENT:
        return arguments.state
    from ..core import agent_runs

    return agent_runs.folder(arguments.state, arguments.agent)


def _handle(arguments: Arguments, client: Client) -> None:
    raw = streams.read_input()
    payload = fast_json.parse_object(raw.decode(errors="replace"))
    if other := client is CLAUDE and borrower(payload or {}):
        from ..clients import registry

        arguments.agent, client = other, registry.client(other)
        if arguments.action not in client.events:
            return
    event = client.parse(arguments.action, payload or {})
    if arguments.agent != pack_states.DEFAULT_AGENT:
        from .other_agents import receive

        receive(event, arguments, _handler(arguments, event), is_borrowed=bool(other))
    is_garbled = payload is None and bool(raw.strip())
    if event.command and _is_read_only(event.command, event.shell):
        event.is_ignored = True  # By far the most frequent call, and it needs no plan.
    if not event.is_ignored or event.compaction or is_garbled:
        _answer(arguments, client, event, is_garbled=is_garbled)


def _handler(arguments: Arguments, event: Event) -> str:
    """The plugin's command can be a shared project file's, word for word."""
    return ledger.fingerprint("\0".join([sys.executable, event.plugin, *arguments.words]))


def _answer(arguments: Arguments, client: Client, event: Event, *, is_garbled: bool) -> None:
    state = arguments.state
    plan = plan_file.load(arguments.config, state)
    states = pack_states.states(plan, event.project, arguments.offered, locations, arguments.agent)
    packs = pack_states.packs_in_force(plan, states)
    packs = [pack for pack in packs if arguments.only in ("", pack["name"])]
    handler = _handler(arguments, event)
    call = Call(client, event, packs, state, handler)

    failures.clear(_marks_folder(arguments), event.name)
    if is_garbled:
        report(arguments, SpragError("The hook's input was not a JSON object."))
    for step in _steps(event) if packs else ():
        try:
            step(call)
        except Exception as error:  # One step's failure must not cost the other's answer.
            report(arguments, error)
    missing = [name for name in arguments.offered if name not in states]
    if missing and event.shows_notices and event.kind in (events.START, events.PROMPT):
        _tell_once(call, missing, arguments.config)
    if event.memory:
        try:
            event.memory.note(event, call.answer, call.ledger, handler)
        except OSError:
            pass  # The answer matters more than the record of it.
    if output := client.render(event, call.answer):
        streams.write_output(fast_json.dumps(output))
    if packs:
        call.note_run()
    if event.kind in (events.START, events.PROMPT) and ledger.prune_daily(state):
        from ..core.count_files import condense

        condense(state)


def _tell_once(call: Call, missing: list[str], config: str) -> None:
    """For the user only: the model can do nothing about it, and must not read the names."""
    from ..core import missing_packs

    project = locations.repository_root(os.path.realpath(call.event.project))
    try:
        untold = missing_packs.claim_untold(missing, project, call.state)
    except OSError:  # Without a record, it would be said on every prompt.
        untold = missing if call.event.kind == events.START else []
    if untold:
        call.answer.notices.append(f"sprag: {missing_packs.sentence(untold, config)}")


def _steps(event: Event) -> list[Callable[[Call], None]]:
    steps = [] if event.is_ignored else _steps_of(event.kind)
    if not event.compaction:
        return steps
    from .rules.injection import on_lost_rules

    # Findings are told only now, whereas rules that find no room follow with the next prompt.
    return [*steps, on_lost_rules] if event.kind == events.WRITE else [on_lost_rules, *steps]


def _steps_of(kind: str) -> list[Callable[[Call], None]]:
    """Each event imports only what it needs."""
    if kind == events.WRITE:
        from .writes.write_check import check

        return [check]
    if kind in (events.START, events.SUBAGENT):
        from .rules.injection import on_session_start, on_subagent_start

        return [on_session_start if kind == events.START else on_subagent_start]
    if kind == events.CARD:
        from .reply import card_check

        return [card_check.check]
    from .reply import reply_check

    if kind == events.REPLY:
        return [reply_check.check]
    from .rules.injection import on_prompt

    return [on_prompt, reply_check.note_prompt]


def _is_read_only(command: str, shell: str) -> bool:
    from .writes.shell.read_only import may_write

    return not may_write(command, shell)
