"""Keeps in the ledger what Copilot's payloads leave out: the turn, and a compaction's end."""

from __future__ import annotations

import os

from ...core.fast_json import string
from ...core.ledger import fingerprint
from ..events import COMPACTING, PROMPT, WRITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core.ledger import Ledger
    from ..events import Answer, Event

_TURN = "copilot-turn"
_COMPACTION = "copilot-compaction"
_SAID = "copilot-said"


class SessionMemory:
    """`moment` is the event's time, which is the same for every hook that Copilot starts for it."""

    def __init__(self, moment: str, transcript: str, *, is_subagent: bool) -> None:
        self._moment = moment
        self._transcript = transcript
        self._is_subagent = is_subagent

    def recall(self, event: Event, ledger: Ledger) -> None:
        """A turn is named by the time of its prompt."""
        turn = ledger.read_note(_TURN)
        event.turn = string(turn.get("since"))
        if self._is_subagent:
            return
        if event.kind == COMPACTING:
            ledger.write_note(_COMPACTION, {"name": self._moment, "is_signalled": True})
        elif event.kind == PROMPT and not event.is_automatic:
            event.turn = self._moment
            read = self._seek_compaction(ledger, turn.get("read"))
            ledger.write_note(_TURN, {"since": self._moment, "read": read})
        if event.kind in (PROMPT, WRITE) and (name := ledger.read_note(_COMPACTION).get("name")):
            claim, occasion = f"restored.{fingerprint(str(name))}", fingerprint(event.occasion)
            event.has_lost_rules = ledger.claim(claim, occasion) or ledger.holder(claim) == occasion

    def note(self, event: Event, answer: Answer, ledger: Ledger, handler: str) -> None:
        """Copilot hears only the last hook that answers a prompt, so each repeats the others."""
        if event.kind != PROMPT or not answer.context:
            return
        occasion, said = fingerprint(event.occasion), ledger.read_note(_SAID)
        if said.get("occasion") == occasion and said.get("handler") != handler:
            answer.context.insert(0, string(said.get("text")))
        text = "\n\n".join(answer.context)
        ledger.write_note(_SAID, {"occasion": occasion, "handler": handler, "text": text})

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
