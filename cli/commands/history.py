"""`sprag history`."""

from pathlib import Path
from typing import Annotated

import typer

from ...config.choices import OTHER_AGENTS
from ...config.paths import Scope, settings_file
from ...config.settings.snapshot_record import Snapshot
from ...config.settings.snapshots import all_histories
from ...config.settings.snapshots import history as snapshots_of
from ...config.targets import read_agent_targets
from ...config.worktrees import local_root
from ...review.comparison import steps
from ..options import AsJson, main_command
from ..output import render
from ..output.result import Block, Grid, Result, Say

_NAMES_SHOWN = 6

Names = dict[str, list[str]]  # of the entries that were removed, added and changed

OnlyScope = Annotated[
    Scope | None,
    typer.Option(case_sensitive=False, help="Look only at the settings file of this scope."),
]


@main_command("history", "sprag history", "sprag history --scope project --json")
def history(scope: OnlyScope = None, as_json: AsJson = False) -> None:
    """List the saved versions (snapshots) of your settings files.

    sprag saves a snapshot whenever it changes a settings file. The list shows what changed in each.
    """
    histories = all_histories()
    if scope:
        histories = {path: histories[path] for path in nearby_settings(scope) if path in histories}
    render.show(_history_result(histories), as_json=as_json)


def nearby_settings(scope: Scope | None) -> list[Path]:
    """The settings files of this profile, and of the projects around the working directory.

    Another agent's file counts once it has a history.
    """
    around = (Path.cwd(), *Path.cwd().parents, local_root(Path.cwd()))
    projects = [folder for folder in around if folder != Path.home()]
    scopes = [scope] if scope else list(Scope)
    own = (settings_file(s, project) for s in scopes for project in projects)
    shared = [s for s in scopes if s in (Scope.USER, Scope.PROJECT)]
    others = [
        settings_file(s, p, agent) for agent in OTHER_AGENTS for s in shared for p in projects
    ]
    others += (t.path for t in read_agent_targets() if t.project is None and Scope.USER in scopes)
    return list(dict.fromkeys((*own, *filter(snapshots_of, others))))


def entry_lines(names: Names, most: int) -> list[str]:
    """A line for each entry, but only `most` of each kind."""
    lines = []
    for verb, entries in names.items():
        lines += [f"{verb} {entry}" for entry in entries[:most]]
        if rest := entries[most:]:
            lines.append(f"{verb} {len(rest):,} more")
    return lines


def entries_json(names: Names) -> dict[str, object]:
    return {f"{verb}_entries": names.get(verb, []) for verb in ("added", "removed", "changed")}


def _history_result(histories: dict[Path, list[Snapshot]]) -> Result:
    blocks: list[Block] = []
    names = {
        snapshot: differences.names() if differences else {}
        for snapshots in histories.values()
        for snapshot, differences in steps(snapshots)
    }
    for path, snapshots in sorted(histories.items(), key=lambda item: -item[1][-1].time):
        rows = [_row(snapshot, names[snapshot]) for snapshot in reversed(snapshots)]
        blocks += [
            Say(render.short_path(path), "heading"),
            Grid(("ID", "Time", "State", "Cause", "What changed"), rows),
            Say(),
        ]
    if histories:
        advice = (
            "To compare a snapshot with the file, run `sprag diff ID`. "
            "To put a snapshot back, run `sprag restore ID`."
        )
        blocks.append(Say(advice, "quiet"))
    else:
        blocks.append(Say("No snapshots yet. sprag takes one whenever it changes a settings file."))
    newest_first = (s for snapshots in histories.values() for s in reversed(snapshots))
    listed = [_as_json(snapshot) | entries_json(names[snapshot]) for snapshot in newest_first]
    return Result(blocks, {"snapshots": listed})


def _row(snapshot: Snapshot, names: Names) -> tuple[str, ...]:
    lines = ["no file"] if snapshot.health == "missing" else []
    changed = "\n".join(lines + entry_lines(names, _NAMES_SHOWN)) or snapshot.summary
    return snapshot.id, render.local_time(snapshot.time), snapshot.health, snapshot.cause, changed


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
