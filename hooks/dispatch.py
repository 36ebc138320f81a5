"""Handles one event from the client. Whatever happens, the answer is JSON or nothing."""

from __future__ import annotations

from ..clients import borrower
from ..clients.claude.adapter import CLAUDE
from ..core import fast_json
from . import streams
from .arguments import Arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..clients.protocol import Client


def main(words: list[str], client: Client = CLAUDE) -> None:
    """Arguments that we do not know may be another tool's or a later release's: stay quiet."""
    arguments = Arguments(words)
    if not arguments.is_valid:
        return
    if arguments.agent != CLAUDE.name:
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
            from .answering import report

            report(arguments, error)


def _handle(arguments: Arguments, client: Client) -> None:
    raw = streams.read_input()
    payload = fast_json.parse_object(raw.decode(errors="replace"))
    if other := client is CLAUDE and borrower(payload or {}):
        from ..clients import registry

        arguments.agent, client = other, registry.client(other)
        if arguments.action not in client.events:
            return
    event = client.parse(arguments.action, payload or {})
    if arguments.agent != CLAUDE.name:
        from .answering import handler_name
        from .other_agents import receive

        receive(event, arguments, handler_name(arguments, event), is_borrowed=bool(other))
    is_garbled = payload is None and bool(raw.strip())
    if event.command and _is_read_only(event.command, event.shell):
        event.is_ignored = True  # By far the most frequent call, and it needs no plan.
    if not event.is_ignored or event.compaction or is_garbled:
        from .answering import answer

        answer(arguments, client, event, is_garbled=is_garbled)


def _is_read_only(command: str, shell: str) -> bool:
    from .writes.shell.read_only import may_write

    return not may_write(command, shell)
