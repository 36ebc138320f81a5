"""`sprag diff`."""

from typing import Annotated

import typer

from ...config.settings import recovery, snapshots
from ...config.settings.snapshot_record import Snapshot
from ...review import comparison
from ...review.comparison import Comparison
from ..options import AsJson, main_command
from ..output import render
from ..output.result import Block, Diff, Result, Say
from .history import OnlyScope, entries_json, entry_lines, nearby_settings

_NAMES_SHOWN = 20

Older = Annotated[
    str | None,
    typer.Argument(
        metavar="SNAPSHOT",
        help="An ID from `sprag history`. Default: the snapshot before the latest change.",
        show_default=False,
    ),
]
Newer = Annotated[
    str | None,
    typer.Argument(
        metavar="SNAPSHOT", help="A second ID. Default: the file as it is now.", show_default=False
    ),
]


@main_command(
    "diff", "sprag diff", "sprag diff s3fa91c", "sprag diff s3fa91c s7ed8d9", meets_links=True
)
def diff(
    older: Older = None, newer: Newer = None, scope: OnlyScope = None, as_json: AsJson = False
) -> None:
    """Compare a snapshot with the current file or another snapshot."""
    if older is not None and scope:
        raise typer.BadParameter("leave it out when you give an ID", param_hint="--scope")
    if older is not None:
        second = None if newer is None else recovery.find(newer)
        render.show(_result(comparison.between(recovery.find(older), second)), as_json=as_json)
    paths = nearby_settings(scope)
    if found := comparison.latest_change(paths):
        render.show(_result(found), as_json=as_json)
    said = "There is no snapshot of these settings yet. `sprag review` takes the first one."
    if any(map(snapshots.history, paths)):
        said = "No snapshot differs from the settings. See `sprag history`."
    data = {"path": None, "from": None, "to": None, "changed": False, "diff": ""}
    render.show(Result([Say(said)], {**data, **entries_json({})}), as_json=as_json)


def _result(found: Comparison) -> Result:
    change, differences = found.change, found.differences
    names, text = differences.names() if differences else {}, change.diff()
    newer = _named(found.new) if found.new else "the file as it is now"
    if change.path != found.old.path:
        newer += f" of {render.short_path(change.path)}"
    blocks: list[Block] = [
        Say(render.short_path(found.old.path), "heading"),
        Say(f"From {_named(found.old)} to {newer}."),
    ]
    if not change.changed:
        blocks.append(Say("There is no difference."))
    elif differences is None:
        blocks.append(Say("One of the two is not valid JSON, so only the text is compared."))
    elif lines := entry_lines(names, _NAMES_SHOWN):
        blocks += [Say(line, indent=2) for line in lines]
    else:
        blocks.append(Say("The settings are the same. Only their formatting differs."))
    if "\n@@" in text:
        blocks += [Say(), Diff(text)]
    data = {
        "path": str(change.path),
        "from": found.old.id,
        "to": found.new and found.new.id,
        "changed": change.changed,
        "diff": text,
    }
    return Result(blocks, {**data, **entries_json(names)})


def _named(snapshot: Snapshot) -> str:
    return f"snapshot {snapshot.id} ({render.local_time(snapshot.time)}, {snapshot.cause})"
