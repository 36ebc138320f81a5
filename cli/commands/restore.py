"""`sprag restore`."""

from pathlib import Path
from typing import Annotated

import typer

from ...config.agent_files import notices_after_restore
from ...config.apply import find_drift
from ...config.dry_run import is_dry_run
from ...config.files import real_path
from ...config.paths import Scope
from ...config.settings import recovery
from ...config.settings.entries import Entry
from ...config.settings.missing import provider_entries
from ...config.settings.snapshot_record import Snapshot
from ...config.targets import check_link
from ...daemon.checks.loss_alerts import review_after_restore
from ...errors import SpragError
from ..options import AsJson, main_command
from ..output import render
from ..output.result import Block, Diff, Result, Say
from .history import OnlyScope, nearby_settings

_ENTRIES_SHOWN = 12

SnapshotId = Annotated[
    str | None,
    typer.Argument(metavar="ID", help="From `sprag history`. Default: the last good snapshot."),
]
OnlyLost = Annotated[
    bool,
    typer.Option("--lost", help="Put back only the entries that were lost. Keep all newer ones."),
]
WithEnv = Annotated[
    bool,
    typer.Option(
        "--with-env",
        help="With --lost: also put back the old API provider's settings, such as env and "
        "apiKeyHelper. Be careful: this can send one provider's token to another provider.",
    ),
]


@main_command(
    "restore",
    "sprag restore --lost",
    "sprag restore --dry-run",
    "sprag restore s3fa91c",
    writes=True,
    meets_links=True,
)
def restore(
    name: SnapshotId = None,
    lost: OnlyLost = False,
    scope: OnlyScope = None,
    with_env: WithEnv = False,
    as_json: AsJson = False,
) -> None:
    """Put an earlier version of a settings file back.

    A snapshot is a saved copy of a settings file. `sprag history` lists them. An entry is one item
    in the file, such as a hook, a permission rule or a setting. You can undo a restore.
    """
    if with_env and not lost:
        problem = "it works only with --lost. A full restore always brings back `env`"
        raise typer.BadParameter(problem, param_hint="--with-env")
    sources = [recovery.find(name)] if name is not None else _choose(scope, lost, with_env)
    if not sources:
        reason = "no good snapshot differs from the settings"
        if lost:
            reason = "none of your own entries was lost"
        said = Say(f"Nothing to restore: {reason}. See `sprag history`.")
        drifts = _drift_blocks(*nearby_settings(scope))
        render.show(Result([said, *drifts], _facts(sources, None)), as_json=as_json)
    check_link(sources[0].path)
    if lost:
        restored = recovery.restore_lost(sources, with_env=with_env)
    else:
        restored = recovery.restore(sources[0])
    if not is_dry_run():
        review_after_restore(restored.change.path)
    blocks = _restore_blocks(sources, restored, lost)
    blocks += [Say(n, "warning") for n in notices_after_restore(sources[0].agent, restored.change)]
    if with_env and provider_entries(restored.regained):
        advice = "Check that the API address and the token are from the same provider."
        blocks.append(Say(advice, "warning"))
    render.show(Result(blocks, _facts(sources, restored)), as_json=as_json)


def _choose(scope: Scope | None, lost: bool, with_env: bool) -> list[Snapshot]:
    paths, anywhere = nearby_settings(scope), scope is None
    if lost:
        return recovery.sources_of_lost(paths, anywhere=anywhere, with_env=with_env)
    snapshot = recovery.alerted(paths, anywhere=anywhere)
    snapshot = snapshot or recovery.suggest(paths, only_lost=False)
    return [snapshot] if snapshot else []


def _facts(sources: list[Snapshot], restored: recovery.Restored | None) -> dict[str, object]:
    missing = restored.missing if restored else {}
    return {
        "path": str(sources[0].path) if sources else None,
        "snapshots": [snapshot.id for snapshot in sources],
        "dry_run": is_dry_run(),
        "changed": bool(restored and restored.change.changed),
        "restored": list(map(str, restored.regained)) if restored else [],
        "dropped": list(map(str, restored.dropped)) if restored else [],
        "left_out": [
            {"entry": str(entry), "reason": reason, "snapshot": snapshot.id}
            for snapshot, found in missing.items()
            for reason, entries in (("provider", found.provider), ("edited", found.edited))
            for entry in entries
        ],
        "undo": restored.undo.id if restored and restored.undo and not is_dry_run() else None,
    }


def _restore_blocks(
    sources: list[Snapshot], restored: recovery.Restored, lost: bool
) -> list[Block]:
    snapshot = sources[0]
    path = render.short_path(snapshot.path)
    source = " and ".join(
        f"snapshot {s.id} ({render.local_time(s.time)}, {s.cause})" for s in sources
    )
    left_out = _left_out_blocks(restored)
    if not restored.change.changed:
        state = "has lost nothing since" if lost else "is already the same as"
        if left_out:
            return [Say(f"Nothing was put back into {path} from {source}."), *left_out]
        return [Say(f"Nothing to restore: {path} {state} {source}."), *_drift_blocks(snapshot.path)]
    what = f"the lost entries of {path}" if lost else path
    if is_dry_run():
        return [
            Diff(restored.change.diff()),
            Say(f"Would restore {what} from {source}."),
            *left_out,
        ]
    blocks: list[Block] = [Say(f"Restored {what} from {source}.", "good")]
    if snapshot.health in ("broken", "missing"):
        said = f"The file was {snapshot.health} in that snapshot, so it is {snapshot.health} again."
        blocks.append(Say(said, "warning"))
    blocks += _entry_blocks("These entries are back:", restored.regained)
    blocks += _entry_blocks(
        "These are gone now, because the snapshot does not have them:", restored.dropped
    )
    blocks += left_out
    if restored.undo:
        blocks.append(Say(f"To undo this, run `sprag restore {restored.undo.id}`."))
        if recovery.can_keep_both(restored):
            command = f"`sprag restore {restored.undo.id} --lost`"
            blocks.append(Say(f"To keep both the old and the new entries, run {command}."))
    return blocks if snapshot.health == "broken" else blocks + _drift_blocks(snapshot.path)


def _left_out_blocks(restored: recovery.Restored) -> list[Block]:
    blocks: list[Block] = []
    for snapshot, missing in restored.missing.items():
        if missing.provider:
            heading = "Not put back, because the file now has other settings for the API provider:"
            advice = (
                "Mixing the two could send one provider's token to another. To put these back "
                f"anyway, run `sprag restore {snapshot.id} --lost --with-env`."
            )
            blocks += [*_entry_blocks(heading, missing.provider), Say(advice, "warning")]
    edited = [entry for missing in restored.missing.values() for entry in missing.edited]
    heading = "Not put back, because the file has an edited version of the hook:"
    return blocks + _entry_blocks(heading, list(dict.fromkeys(edited)))


def _entry_blocks(heading: str, entries: list[Entry]) -> list[Block]:
    lines = [str(entry) for entry in entries[:_ENTRIES_SHOWN]]
    if rest := entries[_ENTRIES_SHOWN:]:
        lines.append(f"and {len(rest):,} more")
    return [Say(heading), *(Say(line, indent=2) for line in lines)] if lines else []


def _drift_blocks(*paths: Path) -> list[Block]:
    try:
        drifted = {real_path(drift.target.path) for drift in find_drift()}
    except SpragError as error:
        # The restore is done, and must not look failed.
        return [Say(f"Could not check sprag's own hooks: {error.cause}", "warning")]
    names = [render.short_path(path) for path in paths if real_path(path) in drifted]
    said = "sprag's hooks in {} are out of date. Run `sprag apply`."
    return [Say(said.format(name), "warning") for name in dict.fromkeys(names)]
