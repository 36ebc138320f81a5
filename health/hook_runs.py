"""Whether the client really starts our hooks. Settings cannot show that: only a run can."""

import os
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..clients.claude.settings_files import SettingsInForce
from ..config import paths
from ..core import ledger
from . import client


@dataclass(frozen=True)
class Runs:
    last: float | None  # when a hook last ran, in any project
    obstacle: str = ""


def last_hook_run() -> float | None:
    sessions = ledger.recent(str(paths.state_folder()))
    return max(filter(None, (session.last_run() for _, session in sessions)), default=None)


def find_runs(registered: SettingsInForce, project: Path) -> Runs:
    last = last_hook_run()
    if session := _session_without_hooks(registered, project):
        unknown = (
            f"Claude Code ran no hook of sprag's in your latest session here, {session.id[:8]}. "
            "Start a new one, trust the folder, and look at /hooks there. A policy of your "
            "organisation, --bare or --safe-mode can switch hooks off."
        )
        old = old_client(registered, client.installed_version() or session.version)
        return Runs(last, old or unknown)
    # Asking the client takes longer than all the rest, and a run has answered the question.
    return Runs(last, "" if last else old_client(registered, client.installed_version()))


def old_client(registered: SettingsInForce, version: str) -> str:
    """Portable entries and the plugin go through a shell, and so work in older clients."""
    needs_args = all("args" in handler for _, handler in registered.handlers)
    if registered.has_plugin or not needs_args or not client.is_too_old(version):
        return ""
    return (
        f"Claude Code {version} cannot start sprag's hooks: they need {client.LOWEST_VERSION} "
        "or later. Run `claude update`."
    )


def _session_without_hooks(registered: SettingsInForce, project: Path) -> client.Session | None:
    """One that began before the last change to the set-up proves nothing."""
    session = client.latest_session(project)
    state = paths.state_folder()
    if session is None or not os.access(state, os.W_OK):
        return None
    for source in (*registered.files, str(paths.choices_file()), ledger.__file__):
        with suppress(OSError):
            # Installers can give a file an old modification time, but not an old change time.
            if os.path.getctime(source) > session.started:
                return None
    is_forgotten = session.started < time.time() - ledger.KEEP_SECONDS
    return None if is_forgotten or ledger.Ledger(str(state), session.id).last_run() else session
