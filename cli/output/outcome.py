"""Shows what a command changed, or would change."""

from ...config.apply import Outcome
from ...config.dry_run import is_dry_run
from ...config.settings.change import Change
from ...config.settings.losses import loss_notice
from ..translation import tr
from .render import short_path
from .result import Block, Diff, Result, Say, error_blocks


def outcome_result(outcome: Outcome, *done: Block) -> Result:
    """`done` says what now holds, so a dry run leaves it out."""
    changes = [change for change in outcome.changes if change.changed]
    blocks: list[Block] = []
    if is_dry_run():
        blocks += [Diff(change.diff()) for change in (*changes, outcome.choices) if change]
        said = tr("Dry run: nothing was changed.") if blocks else tr("Nothing to change.")
        blocks.append(Say(said, "quiet"))
    else:
        blocks += dict.fromkeys(map(_done, changes))  # Moving over edits a file a second time.
    notices = map(loss_notice, dict.fromkeys(change.path for change in changes))
    blocks += [Say(notice, "warning") for notice in notices if notice]
    for error in outcome.failures:
        blocks += error_blocks(error.cause, error.remedy)
    if not is_dry_run():
        blocks += done
    if outcome.notices:  # The user has to act on these, so they stand apart.
        blocks += [Say(), *(Say(tr(notice), "warning") for notice in outcome.notices)]
    return Result(blocks, exit_code=1 if outcome.failures else 0)


def outcome_data(outcome: Outcome, agents: list[str]) -> dict[str, object]:
    changed = dict.fromkeys(str(change.path) for change in outcome.changes if change.changed)
    return {
        "agents": agents,
        "dry_run": is_dry_run(),
        "changed_files": list(changed),
        "notices": outcome.notices,
        "errors": [f"{error.cause} {error.remedy}".strip() for error in outcome.failures],
    }


def _done(change: Change) -> Say:
    path = short_path(change.path)
    if change.after is None:
        return Say(tr("Removed {path}.", path=path), "quiet")
    if change.before is None:
        return Say(tr("Created {path}.", path=path), "quiet")
    return Say(tr("Updated {path}.", path=path), "quiet")
