"""The watcher's own files, and the command and environment that it runs with."""

import os
import sys
from pathlib import Path
from typing import Any

from ..clients.claude import locations
from ..config import paths
from ..core import alerts, folders

MODULE = "sprag.daemon"
SERVICE_FLAG = "--service"
IS_WINDOWS = sys.platform == "win32"


def folder() -> Path:
    return paths.state_folder() / alerts.FOLDER


def make_folder() -> None:
    paths.state_folder().mkdir(0o700, parents=True, exist_ok=True)
    folder().mkdir(0o700, exist_ok=True)


def lock_file() -> Path:
    return folder() / "instance.lock"


def record_file() -> Path:
    return folder() / "instance.json"


def stop_file() -> Path:
    """Asks the watcher to end. Windows has no signal for that."""
    return folder() / "stop"


def memory_file() -> Path:
    return folder() / "memory.json"


def log_file() -> Path:
    return paths.state_folder() / "watcher.log"


def command(module: str = MODULE) -> list[str]:
    """-E and -P keep a project's files from standing in for a module."""
    python = Path(sys.executable)
    if python.name.lower() == "pythonw.exe":  # A pass writes its interpreter into the hooks.
        return [str(python.with_name("python.exe")), "-E", "-P", "-m", module]
    return [sys.executable, "-E", "-P", "-m", module]


def detached() -> dict[str, Any]:
    """Options for a child that opens no window, and that Ctrl-C here does not reach."""
    import subprocess  # `sprag status` imports this module, and starts nothing.

    return {"start_new_session": True, "creationflags": getattr(subprocess, "CREATE_NO_WINDOW", 0)}


def variables() -> dict[str, str]:
    """The folders in use here, spelt so that they mean the same in any working directory."""
    named = {
        folders.CONFIG_VARIABLE: str(paths.config_folder()),
        folders.STATE_VARIABLE: str(paths.state_folder()),
    }
    if os.environ.get(locations.PROFILE_VARIABLE, "").strip():
        named[locations.PROFILE_VARIABLE] = locations.profile()
    if os.environ.get(locations.MANAGED_VARIABLE):
        named[locations.MANAGED_VARIABLE] = os.path.abspath(locations.managed_folder())
    return named


def environment() -> dict[str, str]:
    """The watcher serves every project, so it must not take after the one it was started in."""
    inherited = dict(os.environ)
    inherited.pop(locations.PROJECT_VARIABLE, None)
    return inherited | variables()
