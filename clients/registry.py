"""The agents that sprag serves. Only the one that is asked for is imported."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .protocol import Client

NAMES = ("claude", "codex", "copilot")


def client(name: str) -> Client:
    """Raises KeyError for a name that is not in `NAMES`."""
    if name == "claude":
        from .claude.adapter import CLAUDE

        return CLAUDE
    if name == "codex":
        from .codex.adapter import CODEX

        return CODEX
    if name == "copilot":
        from .copilot.adapter import COPILOT

        return COPILOT
    raise KeyError(name)
