"""What a hook does first for Codex and Copilot, and Claude Code's hooks are spared."""

from __future__ import annotations

from ..clients.events import COMPACTING
from ..clients.registry import client
from ..core import agent_runs, failures
from ..core.ledger import Ledger

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..clients.events import Event
    from .arguments import Arguments


def receive(event: Event, arguments: Arguments, handler: str, *, is_borrowed: bool) -> None:
    """Records the run, whether or not a pack is on, and completes the event."""
    state, agent = arguments.state, arguments.agent
    user_file, packs = client(agent).settings_file("user", ""), set(arguments.offered)
    projects = ("", event.project) if packs else ("",)  # A project's entries always name packs.
    keys = [agent_runs.entry_key(user_file, packs, project) for project in projects]
    agent_runs.note_run(state, agent, keys, is_borrowed=is_borrowed)
    event.session = agent_runs.session_name(agent, event.session)
    if event.kind == COMPACTING:  # It goes no further.
        failures.clear(agent_runs.folder(state, agent), event.name)
    if event.memory:
        try:
            event.memory.recall(event, Ledger(state, event.session), handler)
        except OSError:
            pass  # `status` reports a state folder that cannot be written.
