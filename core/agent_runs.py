"""Keeps the runs of other agents' hooks apart from Claude Code's.

A hook file cannot show that an agent starts its entries: Codex skips those that the user has not
approved, and says nothing. Only a run can.
"""

from __future__ import annotations

import os

from .ledger import fingerprint
from .pack_states import DEFAULT_AGENT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

FOLDER = os.path.join("agents", "v1")
_OWN = "ran"
_BORROWED = "ran-borrowed"


def folder(state: str, agent: str) -> str:
    """Stands in for the state folder where `failures` marks and lists an agent's failing events."""
    return state if agent == DEFAULT_AGENT else os.path.join(state, FOLDER, agent)


def session_name(agent: str, session: str) -> str:
    """For the ledger, which all agents share."""
    is_plain = len(session) <= 40 and all(letter in "0123456789abcdef-" for letter in session)
    return session and f"{agent}--{session if is_plain else fingerprint(session)}"


def agent_of(name: str) -> str:
    """Whose session in the ledger this is."""
    agent, mark, _ = name.partition("--")
    return agent if mark else DEFAULT_AGENT


def entry_key(user_file: str, packs: Collection[str], project: str = "") -> str:
    """Stands for one file's entries, by what a hook can know of them.

    `user_file` tells the agent's homes apart, since each has approvals of its own.
    """
    places = (os.path.normcase(os.path.realpath(one)) for one in (user_file, project) if one)
    return fingerprint("\0".join((*places, *sorted(packs))))


def note_run(state: str, agent: str, keys: Collection[str], *, is_borrowed: bool = False) -> None:
    """`keys` are those of the files that the hook may have been started from."""
    try:
        os.makedirs(state, 0o700, exist_ok=True)
        os.makedirs(folder(state, agent), 0o700, exist_ok=True)
        for key in ("", *keys):
            with open(path := _mark(state, agent, key, is_borrowed), "ab"):
                os.utime(path)
    except OSError:
        pass  # `status` reports a state folder that cannot be written.


def last_run(state: str, agent: str, key: str = "", *, is_borrowed: bool = False) -> float | None:
    """Of the agent's own entries, or of those written for Claude Code. Without `key`, of any."""
    try:
        return os.path.getmtime(_mark(state, agent, key, is_borrowed))
    except OSError:
        return None


def _mark(state: str, agent: str, key: str, is_borrowed: bool) -> str:
    name = _BORROWED if is_borrowed else _OWN
    return os.path.join(folder(state, agent), f"{name}.{key}" if key else name)
