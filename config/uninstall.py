"""Takes sprag out of every settings file, and on request deletes what it has stored."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..clients.claude.own_entries import is_our_status_line, line_command
from ..clients.claude.settings_files import SettingsInForce, read_settings
from ..errors import SpragError
from . import files, paths
from .agent_entries import nothing_in
from .apply import Outcome, bring_to, exclusive
from .choices import OTHER_AGENTS, usable_choices
from .paths import Scope
from .saved_hooks import SavedHook, missing_from, read_saved, write_saved
from .settings.document import parse_document, read_document
from .settings.handlers import ours_by_event
from .settings.snapshot_record import Cause
from .targets import Target, forget_all_but, target_for, targets_to_write

# By name, as the state folder may be shared: on macOS and Windows it also holds the user's packs.
_STATE_PATTERNS = (
    *(
        "plan-*.json",
        "plan-*.patterns",
        "targets.json",
        "agent-targets.json",
        "hooks.log*",
        "watcher.log*",
        ".*.sprag-tmp-*",
    ),
    *("failing", "footprints", "ledger", "locks", "plugin-advised", "review", "snapshots"),
    *("agents", "counts", "watcher"),
)


def unregister_all() -> Outcome:
    """The choices stay, for a later install. A target that fails stays on record."""
    outcome = Outcome()
    with exclusive():
        left = []
        for target in _targets():
            try:
                outcome.add(target, bring_to(target, nothing_in(target), Cause("uninstall")))
            except SpragError as error:
                outcome.failures.append(error)
                left.append(target)
        forget_all_but(left)
    return outcome


def stored_paths() -> list[Path]:
    """Everything that sprag made. The user's own packs are their work, and are not listed."""
    state = [path for pattern in _STATE_PATTERNS for path in paths.state_folder().glob(pattern)]
    return [
        path
        for path in (paths.choices_file(), *state, paths.cache_folder())
        if os.path.lexists(path)
    ]


def only_copies() -> list[SavedHook]:
    """The saved hooks that are not in their files. Raises SpragError if the store is damaged."""
    found = []
    for hook in read_saved():
        document = parse_document(None, hook.target.path)
        with suppress(SpragError):
            document = document if hook.target.refusal else read_document(hook.target.path)
        found += missing_from(document, [hook])
    return found


def delete_stored() -> None:
    """But for the only copy of a hook, which stays as a disabled one."""
    with suppress(SpragError):
        write_saved([replace(hook, is_disabled=True, is_kept=False) for hook in only_copies()])
    for path in stored_paths():
        files.remove(path)
    files.remove_if_empty([paths.user_packs_folder(), paths.config_folder(), paths.state_folder()])


def _targets() -> list[Target]:
    # A project that was moved or copied is on no record under its new path.
    here = [Target(path, Scope.LOCAL, path.parent.parent) for path in _local_files()]
    # So are entries that came from another machine.
    homes = (target_for(Scope.USER, Path(), agent) for agent in OTHER_AGENTS)
    here += [home for home in homes if home.holds_hooks]
    by_path = {t.path: t.followed() for t in (*here, *targets_to_write(usable_choices()))}
    return [target for target in by_path.values() if _may_hold_ours(target)]


def _may_hold_ours(target: Target) -> bool:
    """A stranger's link to a file without our entries must not make leaving fail."""
    if target.refusal:
        return _holds_ours(read_settings(str(target.path)))
    return not paths.is_absent(target.path)


def _holds_ours(settings: dict[str, Any]) -> bool:
    return bool(ours_by_event(settings)) or is_our_status_line(line_command(settings))


def _local_files() -> list[Path]:
    return [
        Path(path)
        for path, settings in SettingsInForce(os.getcwd()).files.items()
        if path.endswith(".local.json") and _holds_ours(settings)
    ]
