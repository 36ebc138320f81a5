"""Suggestions about a set-up that works here, but may not elsewhere."""

from pathlib import Path

from ..clients.claude import own_entries
from ..clients.claude.settings_files import read_settings, runnable_handlers
from ..config import paths
from ..config.choices import usable_choices
from ..config.files import real_path
from ..config.paths import Scope
from ..config.targets import read_targets
from ..core.project_config import is_repository


def find_advice() -> list[str]:
    advice = []
    own = paths.settings_file(Scope.USER, Path.cwd())
    is_in_git = any(is_repository(str(folder)) for folder in real_path(own).parents)
    if is_in_git and usable_choices().portable is None and _has_unportable_hooks(own):
        advice.append(
            "Your settings lie in a git repository, and sprag's entries name paths on this "
            "machine. `sprag install --portable` makes them the same on every machine."
        )
    shared = paths.settings_file(Scope.PROJECT, Path.cwd())
    is_set_up = any(t.path == shared and t.scope is Scope.PROJECT for t in read_targets())
    if is_set_up and _has_unportable_hooks(shared):
        advice.append(
            "This project's shared entries show errors to colleagues who do not have sprag. "
            "`sprag apply` makes them silent."
        )
    return advice


def _has_unportable_hooks(path: Path) -> bool:
    handlers = runnable_handlers(read_settings(str(path)))
    return not all(own_entries.is_portable(handler) for _, handler in handlers)
