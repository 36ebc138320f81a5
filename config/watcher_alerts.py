"""The watcher's alerts, for the commands."""

from __future__ import annotations

from ..clients.claude.settings_files import read_user_entries
from ..core import alerts
from .paths import state_folder


def current_alerts() -> list[alerts.Alert]:
    return alerts.read_alerts(str(state_folder()), read_user_entries)
