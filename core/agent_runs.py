"""Keeps the runs of other agents' hooks apart from Claude Code's.

A hook file cannot show that an agent starts its entries: Codex skips those that the user has not
approved, and says nothing. Only a run can.
"""

import os

from .ledger import fingerprint
from .pack_states import DEFAULT_AGENT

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


def note_run(state: str, agent: str, *, project: str = "", is_borrowed: bool = False) -> None:
    """`project` is for an entry that names its packs, as those in a project's file do."""
    names = [_BORROWED] if is_borrowed else {_OWN, _name(project)}
    try:
        os.makedirs(state, 0o700, exist_ok=True)
        os.makedirs(folder(state, agent), 0o700, exist_ok=True)
        for name in names:
            with open(path := os.path.join(folder(state, agent), name), "ab"):
                os.utime(path)
    except OSError:
        pass  # `status` reports a state folder that cannot be written.


def last_run(
    state: str, agent: str, *, project: str = "", is_borrowed: bool = False
) -> float | None:
    """Of any entry of the agent's own, of one in `project`, or of one written for Claude Code."""
    name = _BORROWED if is_borrowed else _name(project)
    try:
        return os.path.getmtime(os.path.join(folder(state, agent), name))
    except OSError:
        return None


def _name(project: str) -> str:
    if not project:
        return _OWN
    return f"{_OWN}.{fingerprint(os.path.normcase(os.path.realpath(project)))}"
