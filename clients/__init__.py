"""The coding agents that sprag works with. Only `clients/` knows their protocols' names."""

import os


def borrower(payload: dict[str, object]) -> str:
    """The other agent that has started an entry meant for Claude Code. Empty if there is none.

    Variables alone prove nothing, as an agent started inside another inherits them. This is here,
    and not with the adapters, so that Claude Code's hooks need no import to ask.
    """
    named = payload.get("transcript_path", "")
    transcript = named.replace("\\", "/").rpartition("/")[2] if isinstance(named, str) else ""
    if "timestamp" in payload and "COPILOT_PROJECT_DIR" in os.environ:
        return "copilot" if transcript in ("", "events.jsonl") else ""
    is_unrecorded = named is None and "model" in payload  # as with `codex exec --ephemeral`
    return "codex" if is_unrecorded or transcript.startswith("rollout-") else ""
