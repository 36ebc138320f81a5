"""The watcher's alerts, for the commands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..clients.claude.settings_files import read_user_entries
from ..core.alerts import read_alerts
from .paths import state_folder

if TYPE_CHECKING:
    from ..core.alerts import Alert


def current_alerts() -> list[Alert]:
    return read_alerts(str(state_folder()), read_user_entries)
