"""Answers an event that may concern a pack: reads the plan, and runs the steps for that event."""

from __future__ import annotations

import os
import sys

from ..clients import events
from ..clients.claude import locations
from ..core import failures, fast_json, ledger, pack_states, plan_file
from ..errors import SpragError
from . import streams
from .call import Call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..clients.events import Event
    from ..clients.protocol import Client
    from .arguments import Arguments


def answer(arguments: Arguments, client: Client, event: Event, *, is_garbled: bool) -> None:
    state = arguments.state
    plan = plan_file.load(arguments.config, state)
    states = pack_states.states(plan, event.project, arguments.offered, locations, arguments.agent)
    packs = pack_states.packs_in_force(plan, states)
    packs = [pack for pack in packs if arguments.only in ("", pack["name"])]
    handler = handler_name(arguments, event)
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


def handler_name(arguments: Arguments, event: Event) -> str:
    """The plugin's command can be a shared project file's, word for word."""
    return ledger.fingerprint("\0".join([sys.executable, event.plugin, *arguments.words]))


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
