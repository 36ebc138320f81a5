"""Where sprag keeps its files, and where the client keeps its settings."""

import os
from enum import StrEnum
from pathlib import Path

import platformdirs

from ..clients.claude import locations, managed
from ..clients.registry import client
from ..core import folders
from ..core.pack_states import DEFAULT_AGENT


class Scope(StrEnum):
    """Where a choice holds. A later one overrides an earlier one."""

    USER = "user"
    PROFILE = "profile"  # has the same settings file as USER, so no target has this scope
    PROJECT = "project"
    LOCAL = "local"


def config_folder() -> Path:
    named = os.environ.get(folders.CONFIG_VARIABLE)
    return Path(named or platformdirs.user_config_dir("sprag", appauthor=False)).absolute()


def state_folder() -> Path:
    named = os.environ.get(folders.STATE_VARIABLE)
    return Path(named or platformdirs.user_state_dir("sprag", appauthor=False)).absolute()


def cache_folder() -> Path:
    return platformdirs.user_cache_path("sprag", appauthor=False)


def is_absent(path: Path) -> bool:
    """A file in a folder that we may not enter is not absent: reading it has to say so."""
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def choices_file() -> Path:
    return config_folder() / "choices.toml"


def user_packs_folder() -> Path:
    return config_folder() / "packs"


def shipped_packs_folder() -> Path:
    return Path(__file__).parent.parent / "presets"


def client_profile() -> Path:
    return Path(locations.profile())


def settings_file(scope: Scope, project: Path, agent: str = DEFAULT_AGENT) -> Path:
    return Path(client(agent).settings_file(scope, str(project)))


def managed_files() -> list[Path]:
    """The managed settings files that exist. A later one overrides an earlier one."""
    return [Path(path) for path in managed.policy_files()]
