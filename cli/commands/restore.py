"""`sprag restore`."""

from pathlib import Path
from typing import Annotated

import typer

from ...config.apply import find_drift
from ...config.dry_run import is_dry_run
from ...config.files import real_path
from ...config.settings import recovery
from ...config.settings.entries import Entry
from ...config.settings.snapshot_record import Snapshot
from ...errors import SpragError
from ..options import main_command
from ..output import render
from ..output.result import Block, Diff, Result, Say
from .history import OnlyScope, nearby_settings

_ENTRIES_SHOWN = 12

SnapshotId = Annotated[
    str | None,
    typer.Argument(metavar="ID", help="From `sprag history`. Default: the last good snapshot."),
]
OnlyLost = Annotated[
    bool, typer.Option("--lost", help="Put back only the lost entries, and keep newer ones.")
]


@main_command(
    "restore",
    "sprag restore --dry-run",
    "sprag restore --lost",
    "sprag restore s3fa91c",
    writes=True,
)
def restore(name: SnapshotId = None, lost: OnlyLost = False, scope: OnlyScope = None) -> None:
    """Bring back a snapshot of a settings file, or the entries lost since."""
    if name is not None:
        snapshot: Snapshot | None = recovery.find(name)
    else:
        paths = nearby_settings(scope)
        snapshot = recovery.alerted(paths, anywhere=scope is None)
        snapshot = snapshot or recovery.suggest(paths, only_lost=lost)
    if snapshot is None:
        reason = "no entry was lost" if lost else "no good snapshot differs from the settings"
        render.show(Result([Say(f"Nothing to restore: {reason}. See `sprag history`.")]))
    restored = recovery.restore(snapshot, only_lost=lost)
    render.show(Result(_restore_blocks(snapshot, restored, lost)))


def _restore_blocks(snapshot: Snapshot, restored: recovery.Restored, lost: bool) -> list[Block]:
    path = render.short_path(snapshot.path)
    source = f"snapshot {snapshot.id} ({render.local_time(snapshot.time)}, {snapshot.cause})"
    if not restored.change.changed:
        state = "has lost nothing since" if lost else "is already the same as"
        return [Say(f"Nothing to restore: {path} {state} {source}.")]
    what = f"the lost entries of {path}" if lost else path
    if is_dry_run():
        return [Diff(restored.change.diff()), Say(f"Would restore {what} from {source}.")]
    blocks: list[Block] = [Say(f"Restored {what} from {source}.", "good")]
    if snapshot.health in ("broken", "missing"):
        blocks.append(Say(f"The file was {snapshot.health} then, and is so again.", "warning"))
    blocks += _entry_blocks("Back again:", restored.regained)
    blocks += _entry_blocks("Not in that snapshot, so gone now:", restored.dropped)
    if restored.undo:
        blocks.append(Say(f"To undo this, run `sprag restore {restored.undo.id}`."))
        if restored.dropped:
            blocks.append(Say(f"To keep both, run `sprag restore {restored.undo.id} --lost`."))
    return blocks if snapshot.health == "broken" else blocks + _drift_blocks(snapshot.path)


def _entry_blocks(heading: str, entries: list[Entry]) -> list[Block]:
    lines = [str(entry) for entry in entries[:_ENTRIES_SHOWN]]
    if rest := entries[_ENTRIES_SHOWN:]:
        lines.append(f"and {len(rest):,} more")
    return [Say(heading), *(Say(line, indent=2) for line in lines)] if lines else []


def _drift_blocks(path: Path) -> list[Block]:
    try:
        drifted = {real_path(drift.target.path) for drift in find_drift()}
    except SpragError as error:
        # The restore is done, and must not look failed.
        return [Say(f"Could not check sprag's own entries: {error.cause}", "warning")]
    if real_path(path) not in drifted:
        return []
    return [Say("sprag's own entries differ from your choices. Run `sprag apply`.", "warning")]
