"""Keeps the runs of other agents' hooks apart from Claude Code's.

A hook file cannot show that an agent starts its entries: Codex skips those that the user has not
approved, and says nothing. Only a run can.
"""

import os

from .ledger import fingerprint
from .pack_states import DEFAULT_AGENT

FOLDER = os.path.join("agents", "v1")
NO_PROJECT = ""  # for an entry that names no packs
ANY_PROJECT = "*"  # for one that does, wherever it ran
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


def home(agent: str) -> str:
    """The agent's own folder, as this process's environment names it. Approvals are kept there."""
    named = os.environ.get(f"{agent.upper()}_HOME", "").strip()
    return os.path.expanduser(named or f"~/.{agent}")


def note_run(state: str, agent: str, *, project: str = "", is_borrowed: bool = False) -> None:
    """`project` is for an entry that names its packs, as those in a project's file do."""
    kind, own = _BORROWED if is_borrowed else _OWN, home(agent)
    places = (project, ANY_PROJECT) if project else (NO_PROJECT,)
    try:
        os.makedirs(state, 0o700, exist_ok=True)
        os.makedirs(folder(state, agent), 0o700, exist_ok=True)
        for name in (kind, *(_name(kind, own, place) for place in places)):
            with open(path := os.path.join(folder(state, agent), name), "ab"):
                os.utime(path)
    except OSError:
        pass  # `status` reports a state folder that cannot be written.


def last_run(
    state: str,
    agent: str,
    *,
    project: str | None = None,
    in_home: str = "",
    is_borrowed: bool = False,
) -> float | None:
    """Of the agent's own entries, or with `is_borrowed` of those written for Claude Code.

    With `project`, only a run that was noted for it counts, and only in one home of the agent.
    """
    name = _BORROWED if is_borrowed else _OWN
    if project is not None:
        name = _name(name, in_home or home(agent), project)
    try:
        return os.path.getmtime(os.path.join(folder(state, agent), name))
    except OSError:
        return None


def _name(kind: str, in_home: str, project: str) -> str:
    place = project if project in (NO_PROJECT, ANY_PROJECT) else os.path.realpath(project)
    return f"{kind}.{fingerprint(os.path.normcase(f'{os.path.realpath(in_home)}|{place}'))}"
