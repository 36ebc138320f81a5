"""`sprag history`."""

from pathlib import Path
from typing import Annotated

import typer

from ...config.paths import Scope, settings_file
from ...config.settings.snapshot_record import Snapshot
from ...config.settings.snapshots import all_histories
from ..options import AsJson, main_command
from ..output import render
from ..output.result import Block, Grid, Result, Say

OnlyScope = Annotated[
    Scope | None, typer.Option(case_sensitive=False, help="Look at this settings file only.")
]


@main_command("history", "sprag history", "sprag history --scope project --json")
def history(scope: OnlyScope = None, as_json: AsJson = False) -> None:
    """List the snapshots of your settings files."""
    histories = all_histories()
    if scope:
        histories = {path: histories[path] for path in nearby_settings(scope) if path in histories}
    render.show(_history_result(histories), as_json=as_json)


def nearby_settings(scope: Scope | None) -> list[Path]:
    """The settings files of this profile, and of the projects around the working directory."""
    projects = [folder for folder in (Path.cwd(), *Path.cwd().parents) if folder != Path.home()]
    scopes = [scope] if scope else list(Scope)
    return list(dict.fromkeys(settings_file(s, project) for s in scopes for project in projects))


def _history_result(histories: dict[Path, list[Snapshot]]) -> Result:
    blocks: list[Block] = []
    for path, snapshots in sorted(histories.items(), key=lambda item: -item[1][-1].time):
        rows = [(s.id, render.local_time(s.time), s.health, s.cause, s.summary) for s in snapshots]
        blocks += [
            Say(render.short_path(path), "heading"),
            Grid(("ID", "Time", "State", "Cause", "What changed"), rows[::-1]),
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
        "time": render.iso_time(snapshot.time),
        "state": snapshot.health,
        "cause": snapshot.cause,
        "changed": snapshot.summary,
        "entries": snapshot.entries,
        "size": snapshot.size,
    }
