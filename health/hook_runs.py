"""Whether the client really starts our hooks. Settings cannot show that: only a run can."""

import os
import time
from contextlib import suppress
from pathlib import Path

from ..clients.claude import version
from ..clients.claude.sessions import Session, latest_session
from ..clients.claude.settings_files import SettingsInForce
from ..config import paths
from ..core import agent_runs, ledger
from ..core.pack_states import DEFAULT_AGENT


def last_hook_run() -> float | None:
    """In any project."""
    sessions = (session for _, session in ledger.recent(str(paths.state_folder())))
    own = (one for one in sessions if agent_runs.agent_of(one.session) == DEFAULT_AGENT)
    return max(filter(None, (session.last_run() for session in own)), default=None)


def why_not_started(registered: SettingsInForce, project: Path, *, asks_client: bool) -> str:
    """Empty if nothing speaks against it. With `asks_client`, this starts the client's program."""
    session = _session_without_hooks(registered, project)
    # Portable entries and the plugin go through a shell, and so work in older clients.
    uses_path = registered.has_plugin or any("args" not in h for _, h in registered.handlers)
    if not uses_path:
        for used in (version.installed() if asks_client else "", session and session.version):
            if used and version.is_too_old(used):
                return (
                    f"Claude Code {used} cannot start sprag's hooks: they need {version.LOWEST} "
                    "or later. Run `claude update`, and start a new session."
                )
    if session is None:
        return ""
    on_path = "Perhaps `sprag` is not on Claude Code's PATH, or is another program there. "
    return (
        f"Claude Code did not run sprag's hooks in your latest session here ({session.id[:8]}). "
        f"{on_path if uses_path else ''}"
        "Start a new session, trust the folder, and type /hooks to see the hooks. They can be "
        "switched off by a policy of your organisation, or by the options --bare and --safe-mode."
    )


def _session_without_hooks(registered: SettingsInForce, project: Path) -> Session | None:
    """One that began before the last change to the set-up proves nothing."""
    session, state = latest_session(str(project)), str(paths.state_folder())
    if session is None or not os.access(state, os.W_OK):
        return None
    for source in (*registered.files, str(paths.choices_file()), ledger.__file__):
        with suppress(OSError):
            # Installers can give a file an old modification time, but not an old change time.
            if os.path.getctime(source) > session.started:
                return None
    is_forgotten = session.started < time.time() - ledger.KEEP_SECONDS
    return None if is_forgotten or ledger.Ledger(state, session.id).last_run() else session
