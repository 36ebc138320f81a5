"""`sprag review`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from ...config.dry_run import is_dry_run
from ...config.settings import snapshots
from ...config.settings.snapshot_record import Cause, Origin
from ...config.watcher_alerts import current_alerts
from ...core.alerts import REVIEW
from ...errors import SpragError
from ...review import look
from ...review.changes import ChangeKind, Unread, Unreviewed
from ...review.places import places_around
from ...review.report import Report
from ..options import AsJson, main_command
from ..output import render
from ..output.result import Block, Diff, Result, Say

Accept = Annotated[
    bool, typer.Option("--accept", help="List the changes, and accept them as they are.")
]

_DIFF_LINES = 60
_LABELS = {
    ChangeKind.HOOK_ADDED: "Hook added",
    ChangeKind.HOOK_REMOVED: "Hook removed",
    ChangeKind.HOOK_CHANGED: "Hook changed",
    ChangeKind.SCRIPT_CHANGED: "Script changed",
    ChangeKind.PERMISSIONS_LOOSENED: "Permissions allow more",
}


@main_command("review", "sprag review", "sprag review --accept", writes=True, meets_links=True)
def review(accept: Accept = False, as_json: AsJson = False) -> None:
    """Show what has changed in hooks and permissions.

    It compares them with the version that you last accepted. It checks your settings, your
    plugins, this project, and the scripts that their hooks run. It never changes those files.
    The exit code is 0 even if there are changes.
    """
    reports = [look.look_at(place) for place in places_around(Path.cwd())]
    found = dict.fromkeys(change for report in reports for change in report.changes)
    changes = sorted(found, key=lambda change: change.path)
    unread = list({file.path: file for report in reports for file in report.unread}.values())
    if not as_json:
        # First, so that nothing is accepted which could not be printed.
        render.write([*_change_blocks(changes), *_notes(reports, unread)])
    for report in reports if accept else ():
        look.accept(report)
    for report in reports:
        _take_snapshots(report, is_accepted=accept)
        if accept and report.place.project:
            look.look_at(report.place)  # A hook that was just accepted may run a script here.
    elsewhere = _alerted_elsewhere(reports, {c.path for c in changes} | {f.path for f in unread})
    blocks = [_conclusion(changes, accept, is_complete=not unread)]
    blocks += [
        Say(f"There are changes to review in {render.short_path(f)} too. Run `sprag review` there.")
        for f in elsewhere
    ]
    data: dict[str, object] = {
        "changes": [_as_json(change, accept) for change in changes],
        "unread": [{"path": str(f.path), "cause": f.cause, "remedy": f.remedy} for f in unread],
        "first_seen": [str(path) for report in reports for path in report.first_seen],
        "elsewhere": elsewhere,
        "unrecorded": next((r.unrecorded.cause for r in reports if r.unrecorded), None),
        "dry_run": is_dry_run(),
    }
    render.show(Result(list(blocks), data), as_json=as_json)


def _take_snapshots(report: Report, *, is_accepted: bool) -> None:
    """They give `sprag diff` and `sprag restore` a version to go back to."""
    for path, raw in () if is_dry_run() else report.settings.items():
        if is_accepted or not snapshots.history(path):
            cause = "review --accept" if is_accepted else "review"
            with suppress(SpragError):
                snapshots.take(path, raw, Cause(cause, Origin.FOUND))


def _alerted_elsewhere(reports: Sequence[Report], listed: set[Path]) -> list[str]:
    """The chip names no folder, so this is where its reader ends up."""
    here = {str(report.place.folder) for report in reports}
    folders = (
        alert.get("folder", "")
        for alert in current_alerts()
        if alert["kind"] == REVIEW
        and not listed.issuperset(map(Path, alert.get("files", [alert["path"]])))
    )
    return sorted(set(folders) - here - {""})


def _as_json(change: Unreviewed, accept: bool) -> dict[str, object]:
    return {
        "kind": change.kind.value,
        "path": str(change.path),
        "detail": change.detail,
        "diff": change.diff,
        "accepted": accept and change.can_accept and not is_dry_run(),
    }


def _change_blocks(changes: Sequence[Unreviewed]) -> Iterator[Block]:
    for path, in_file in groupby(changes, lambda change: change.path):
        yield Say(render.short_path(path), "heading")
        for kind, alike in groupby(in_file, lambda change: change.kind):
            yield Say(f"{_LABELS[kind]}:", "warning", indent=2)
            for change in alike:
                yield Say(change.detail, indent=4)
                yield from _diff_blocks(change.diff)
        yield Say()


def _diff_blocks(diff: str) -> Iterator[Block]:
    lines = diff.split("\n")[2:-1]  # The heading has named the file.
    if lines:
        yield Diff("\n".join(lines[:_DIFF_LINES]))
    if rest := lines[_DIFF_LINES:]:
        more = render.count(len(rest), "more line")
        yield Say(f"The diff has {more}. `sprag review --json` has all of it.", "quiet")


def _notes(reports: Sequence[Report], unread: Sequence[Unread]) -> Iterator[Block]:
    for file in unread:
        yield Say(f"Not reviewed: {file.cause} {file.remedy}", "warning")
    if error := next((report.unrecorded for report in reports if report.unrecorded), None):
        yield Say(f"sprag could not save this review. {error.cause} {error.remedy}", "warning")
    for path in (path for report in reports for path in report.damaged):
        yield Say(
            f"The record of what you accepted in {render.short_path(path)} is damaged or "
            "unreadable, so all of the file counts as new. `sprag review --accept` writes the "
            "record again.",
            "warning",
        )
    if first := [render.short_path(path) for report in reports for path in report.first_seen]:
        would = "would be" if is_dry_run() else "are"
        yield Say(
            f"This is the first review of {', '.join(first)}. Changes {would} listed from now on. "
            "`sprag audit` shows the hooks that are there already."
        )


def _conclusion(changes: Sequence[Unreviewed], accept: bool, *, is_complete: bool) -> Say:
    if not changes:
        scope = "" if is_complete else " in the files that could be read"
        return Say(f"No changes to review{scope}.", "good")
    if not accept:
        count, them = render.count(len(changes), "change"), "them" if changes[1:] else "it"
        return Say(f"{count} to review. If you expected {them}, run `sprag review --accept`.")
    accepted = sum(change.can_accept for change in changes)
    said = f"{'Would accept' if is_dry_run() else 'Accepted'} {render.count(accepted, 'change')}."
    if left := len(changes) - accepted:
        rest = f"{render.count(left, 'change')} could not be accepted"
        return Say(f"{said} {rest}, because sprag cannot read the file.", "warning")
    return Say(said, "good")
