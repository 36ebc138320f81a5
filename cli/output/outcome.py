"""Shows what a command changed, or would change."""

from ...config.apply import Outcome
from ...config.dry_run import is_dry_run
from ...config.settings.change import Change
from ...config.settings.losses import loss_notice
from .render import short_path
from .result import Block, Diff, Result, Say, error_blocks


def outcome_result(outcome: Outcome, *done: Block) -> Result:
    """`done` says what now holds, so a dry run leaves it out."""
    changes = [change for change in outcome.changes if change.changed]
    blocks: list[Block] = []
    if is_dry_run():
        blocks += [Diff(change.diff()) for change in (*changes, outcome.choices) if change]
        blocks.append(
            Say("Dry run: nothing was changed." if blocks else "Nothing to change.", "quiet")
        )
    else:
        blocks += dict.fromkeys(map(_done, changes))  # Moving over edits a file a second time.
    notices = map(loss_notice, dict.fromkeys(change.path for change in changes))
    blocks += [Say(notice, "warning") for notice in notices if notice]
    for error in outcome.failures:
        blocks += error_blocks(error.cause, error.remedy)
    if not is_dry_run():
        blocks += done
    blocks += [Say(notice, "warning") for notice in outcome.notices]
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
    verb = "Created" if change.before is None else "Updated"
    return Say(f"{'Removed' if change.after is None else verb} {short_path(change.path)}.", "quiet")
