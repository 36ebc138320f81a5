"""Takes sprag out of every settings file, and on request deletes what it has stored."""

import os
from pathlib import Path

from ..clients.claude.own_entries import is_our_status_line, line_command
from ..clients.claude.settings_files import SettingsInForce, runnable_handlers
from ..errors import SpragError
from . import files, paths
from .apply import Outcome, exclusive
from .choices import Choices, read_choices
from .paths import Scope
from .settings.registration import Desired, register
from .settings.snapshot_record import Cause
from .targets import Target, known_targets, read_targets, write_targets

# By name, as the state folder may be shared: on macOS and Windows it also holds the user's packs.
_STATE_PATTERNS = (
    *("plan-*.json", "targets.json", "hooks.log*", "watcher.log*", ".*.sprag-tmp-*"),
    *("failing", "footprints", "ledger", "locks", "plugin-advised", "snapshots", "watcher"),
)


def unregister_all() -> Outcome:
    """The choices stay, for a later install. A target that fails stays on record."""
    outcome = Outcome()
    with exclusive():
        left = []
        for target in _targets():
            try:
                change = register(target.path, Desired(), cause=Cause("uninstall"))
                outcome.changes.append(change)
            except SpragError as error:
                outcome.failures.append(error)
                left.append(target)
        if read_targets():
            write_targets(left)
    return outcome


def stored_paths() -> list[Path]:
    """Everything that sprag made. The user's own packs are their work, and are not listed."""
    state = [path for pattern in _STATE_PATTERNS for path in paths.state_folder().glob(pattern)]
    return [
        path
        for path in (paths.choices_file(), *state, paths.cache_folder())
        if os.path.lexists(path)
    ]


def delete_stored() -> None:
    for path in stored_paths():
        files.remove(path)
    files.remove_if_empty([paths.user_packs_folder(), paths.config_folder(), paths.state_folder()])


def _targets() -> list[Target]:
    try:
        choices = read_choices()
    except SpragError:
        choices = Choices()  # A broken choices file must not stand in the way of leaving.
    # A project that was moved or copied is on no record under its new path.
    here = [Target(path, Scope.LOCAL, path.parent.parent) for path in _local_files()]
    targets = {target.key: target for target in (*here, *known_targets(choices))}
    return [target for target in targets.values() if not paths.is_absent(target.path)]


def _local_files() -> list[Path]:
    return [
        Path(path)
        for path, settings in SettingsInForce(os.getcwd()).files.items()
        if path.endswith(".local.json")
        and (runnable_handlers(settings) or is_our_status_line(line_command(settings)))
    ]
