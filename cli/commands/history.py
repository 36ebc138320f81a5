"""`sprag history` and `sprag restore`."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...config.paths import Scope, settings_file
from ...errors import SpragError
from ..options import AsJson, DryRun, command
from ..output import render
from ..output.result import Block, Diff, Grid, Result, Say

if TYPE_CHECKING:
    from ...config.settings.entries import Entry
    from ...config.settings.recovery import Restored
    from ...config.settings.snapshots import Snapshot

_ENTRIES_SHOWN = 12

SnapshotId = Annotated[
    str | None,
    typer.Argument(metavar="ID", help="From `sprag history`. Default: the last good snapshot."),
]
OnlyLost = Annotated[
    bool, typer.Option("--lost", help="Put back only the lost entries, and keep newer ones.")
]
OnlyScope = Annotated[
    Scope | None, typer.Option(case_sensitive=False, help="Look at this settings file only.")
]


def add_commands(group: typer.Typer) -> None:
    @command(group, "history", "sprag history", "sprag history --scope project --json")
    def history(scope: OnlyScope = None, as_json: AsJson = False) -> None:
        """List the snapshots of your settings files."""
        from ...config.settings import snapshots

        histories = snapshots.all_histories()
        if scope:
            histories = {path: histories[path] for path in _paths(scope) if path in histories}
        render.show(_history_result(histories), as_json=as_json)

    @command(
        group, "restore", "sprag restore --dry-run", "sprag restore --lost", "sprag restore s3fa91c"
    )
    def restore(
        name: SnapshotId = None,
        lost: OnlyLost = False,
        scope: OnlyScope = None,
        dry_run: DryRun = False,
    ) -> None:
        """Bring back a snapshot of a settings file, or the entries lost since."""
        from ...config.settings import recovery

        if name is not None:
            snapshot: Snapshot | None = recovery.find(name)
        else:
            paths = _paths(scope)
            snapshot = recovery.alerted(paths, anywhere=scope is None)
            snapshot = snapshot or recovery.suggest(paths, only_lost=lost)
        if snapshot is None:
            reason = "no entry was lost" if lost else "no good snapshot differs from the settings"
            render.show(Result([Say(f"Nothing to restore: {reason}. See `sprag history`.")]))
        restored = recovery.restore(snapshot, only_lost=lost, dry_run=dry_run)
        render.show(Result(_restore_blocks(snapshot, restored, lost, dry_run)))


def _paths(scope: Scope | None) -> list[Path]:
    """The settings files of this profile, and of the projects around the working directory."""
    projects = [folder for folder in (Path.cwd(), *Path.cwd().parents) if folder != Path.home()]
    scopes = [scope] if scope else list(Scope)
    return list(dict.fromkeys(settings_file(s, project) for s in scopes for project in projects))


def _history_result(histories: dict[Path, list[Snapshot]]) -> Result:
    blocks: list[Block] = []
    for path, snapshots in sorted(histories.items(), key=lambda item: -item[1][-1].time):
        rows = [(s.id, _when(s), s.health, s.cause, s.summary) for s in reversed(snapshots)]
        blocks += [
            Say(render.short_path(path), "heading"),
            Grid(("ID", "Time", "State", "Cause", "What changed"), rows),
            Say(),
        ]
    if histories:
        blocks.append(Say("`sprag restore ID --dry-run` shows what a restore would do.", "quiet"))
    else:
        blocks.append(Say("No snapshots yet. sprag takes one whenever it changes a settings file."))
    listed = [_as_json(s) for snapshots in histories.values() for s in reversed(snapshots)]
    return Result(blocks, {"snapshots": listed})


def _as_json(snapshot: Snapshot) -> dict[str, object]:
    return {
        "id": snapshot.id,
        "path": str(snapshot.path),
        "time": datetime.fromtimestamp(snapshot.time).astimezone().isoformat(timespec="seconds"),
        "state": snapshot.health,
        "cause": snapshot.cause,
        "changed": snapshot.summary,
        "entries": snapshot.entries,
        "size": snapshot.size,
    }


def _when(snapshot: Snapshot) -> str:
    return f"{datetime.fromtimestamp(snapshot.time):%Y-%m-%d %H:%M}"


def _restore_blocks(
    snapshot: Snapshot, restored: Restored, lost: bool, dry_run: bool
) -> list[Block]:
    path = render.short_path(snapshot.path)
    source = f"snapshot {snapshot.id} ({_when(snapshot)}, {snapshot.cause})"
    if not restored.change.changed:
        state = "has lost nothing since" if lost else "is already the same as"
        return [Say(f"Nothing to restore: {path} {state} {source}.")]
    what = f"the lost entries of {path}" if lost else path
    if dry_run:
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
    from ...config.apply import find_drift
    from ...config.files import real_path

    try:
        drifted = {real_path(drift.target.path) for drift in find_drift()}
    except SpragError as error:
        # The restore is done, and must not look failed.
        return [Say(f"Could not check sprag's own entries: {error.cause}", "warning")]
    if real_path(path) not in drifted:
        return []
    return [Say("sprag's own entries differ from your choices. Run `sprag apply`.", "warning")]
