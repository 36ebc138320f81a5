"""Keeps in the ledger what Copilot's payloads leave out: the turn, a compaction, other answers."""

from __future__ import annotations

import os

from ...core.fast_json import string
from ...core.ledger import fingerprint
from ..events import COMPACTING, PROMPT, REOPENED, START, WRITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ...core.ledger import Ledger
    from ..events import Answer, Event

_TURN = "copilot-turn"
_COMPACTION = "copilot-compaction"
_SAID = "copilot-said"


class SessionMemory:
    """`moment` is the event's time, which is the same for every hook that Copilot starts for it."""

    def __init__(
        self, moment: str, transcript: str, size: Callable[[str], int], *, is_subagent: bool
    ) -> None:
        self._moment = moment
        self._transcript = transcript
        self._size = size
        self._is_subagent = is_subagent

    def recall(self, event: Event, ledger: Ledger, handler: str) -> None:
        """A turn is named by the time of its prompt."""
        turn = ledger.read_note(_TURN)
        event.turn = string(turn.get("since"))
        if event.kind == WRITE and isinstance(
            used := _said(event, ledger, handler).get("size"), int
        ):
            event.context_used = used
        if self._is_subagent:
            return
        is_typed = event.kind == PROMPT and not event.is_automatic
        if event.kind == COMPACTING:
            ledger.write_note(_COMPACTION, {"name": self._moment, "is_signalled": True})
        elif is_typed or event.start == REOPENED:
            event.turn = self._moment if is_typed else event.turn
            read = self._seek_compaction(ledger, turn.get("read"))
            ledger.write_note(_TURN, {"since": event.turn, "read": read})
        if event.kind in (START, PROMPT, WRITE):
            event.compaction = _unanswered_compaction(ledger, handler)

    def note(self, event: Event, answer: Answer, ledger: Ledger, handler: str) -> None:
        """Of a prompt's hooks Copilot hears only the last, and a tool's hooks share one cap."""
        said: dict[str, Any] = {"occasion": fingerprint(event.occasion), "handler": handler}
        if event.kind == PROMPT and answer.context:
            if earlier := string(_said(event, ledger, handler).get("text")):
                answer.context.insert(0, earlier)
            ledger.write_note(_SAID, {**said, "text": "\n\n".join(answer.context)})
        elif event.kind == WRITE and (pieces := answer.blocks + answer.context):
            size = event.context_used + sum(self._size(f"{piece}\n\n") for piece in pieces)
            ledger.write_note(_SAID, {**said, "size": size})

    def _seek_compaction(self, ledger: Ledger, read: object) -> int:
        """Claude Code's entries get no signal, so the transcript has to tell. Returns its size."""
        try:
            size = os.path.getsize(self._transcript)
        except (OSError, ValueError):
            return 0
        is_signalled = ledger.read_note(_COMPACTION).get("is_signalled")
        if isinstance(read, int) and read < size and not is_signalled:
            from .transcript import has_compaction

            if has_compaction(self._transcript, read, size):
                ledger.write_note(_COMPACTION, {"name": self._moment})
        return size


def _said(event: Event, ledger: Ledger, handler: str) -> dict[str, Any]:
    """The note of our hooks that have answered this event. Copilot runs one after the other."""
    said = ledger.read_note(_SAID)
    is_same_event = said.get("occasion") == fingerprint(event.occasion)
    return said if is_same_event and said.get("handler") != handler else {}


def _unanswered_compaction(ledger: Ledger, handler: str) -> str:
    """The latest one's name, only the first time that this hook asks."""
    if not (moment := string(ledger.read_note(_COMPACTION).get("name"))):
        return ""
    name = fingerprint(moment)
    return name if ledger.claim(f"compaction.{name}.{handler}") else ""
