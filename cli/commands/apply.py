"""`sprag apply`."""

from ...config.apply import apply_all
from ...config.dry_run import is_dry_run
from ...health.status import find_status
from ..options import main_command
from ..output import render
from ..output.outcome import outcome_result
from ..output.pack_status import problem_blocks
from ..output.result import Say


@main_command("apply", "sprag apply --dry-run", writes=True, meets_links=True)
def apply() -> None:
    """Make every settings file match your choices again."""
    outcome = apply_all()
    result = outcome_result(outcome)
    if not is_dry_run() and not outcome.failures:
        obstacles = {pack.obstacle for pack in find_status().packs.values()} - {""}
        result.blocks.append(Say("Your settings match your choices.", "good"))
        result.blocks += problem_blocks(sorted(obstacles))
    render.show(result)
