"""One invocation of a hook: what the client sent, and the answer that it gets."""

from __future__ import annotations

import os

from ..core.ledger import Ledger, fingerprint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..core.plan_types import PackPlan

CAP = 10_000  # UTF-16 units. The client replaces longer context with a 2,000-unit preview.
GAP = "\n\n"


def units(text: str) -> int:
    """Length as the client counts it."""
    return len(text.encode("utf-16", "surrogatepass")) // 2 - 1  # less the byte order mark


def project_folder(payload: dict[str, Any]) -> str:
    """Where the session started. `cwd` moves with the model's `cd`."""
    workspace = payload.get("workspace")
    started_in = workspace.get("project_dir") if isinstance(workspace, dict) else None
    for folder in (os.environ.get("CLAUDE_PROJECT_DIR"), started_in, payload.get("cwd")):
        if isinstance(folder, str) and folder and "\0" not in folder:
            return folder
    try:
        return os.getcwd()
    except OSError:
        return os.sep


class Call:
    """`packs` are those in force here. Checks add to `context`, `blocks` and `notices`."""

    def __init__(
        self, event: str, payload: dict[str, Any], packs: list[PackPlan], state: str, entry: str
    ) -> None:
        self.event = event
        self.payload = payload
        self.packs = packs
        self.state = state
        self.project = project_folder(payload)
        self.ledger = Ledger(state, self.text("session_id"))
        self.context: list[str] = []  # for the model; all of it together must fit `CAP`
        self.blocks: list[str] = []  # blocking feedback for the model
        self.notices: list[str] = []  # for the user only
        self._entry = entry
        self._occasion = ""

    def text(self, key: str) -> str:
        """A string field of the input; empty if it is missing or of another type."""
        value = self.payload.get(key)
        return value if isinstance(value, str) else ""

    def room(self) -> int:
        """How long the next piece of context may be."""
        return CAP - sum(units(piece) + len(GAP) for piece in self.context)

    def speaks_for(self, pack: PackPlan) -> bool:
        """Whether this handler deals with the event for `pack`.

        Settings in several scopes and the plugin can each start a hook for one event. The first
        to ask wins. Asking creates a file, so ask only when there is something to say.
        """
        if not self._occasion:
            keys = ("source", "prompt_id", "tool_use_id", "agent_id", "prompt")
            marks = [self.text(key)[:2000] for key in keys]
            self._occasion = fingerprint("\0".join([self.event, *marks]))
        name = f"event.{pack['name']}.{self._occasion}"
        try:
            return self.ledger.claim(name, self._entry) or self.ledger.holder(name) == self._entry
        except OSError:
            return True

    def answer(self) -> dict[str, Any]:
        answer: dict[str, Any] = {}
        if self.blocks:
            answer.update(decision="block", reason=GAP.join(self.blocks))
        if self.context:
            context = GAP.join(self.context)
            answer["hookSpecificOutput"] = {
                "hookEventName": self.event,
                "additionalContext": context,
            }
        if self.notices:
            answer["systemMessage"] = "\n".join(self.notices)
        return answer
