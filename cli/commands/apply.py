"""`sprag apply`."""

from ...config.apply import apply_all, find_kept_drift
from ...config.dry_run import is_dry_run
from ...config.saved_hooks import kept_by_file, store_problems
from ...health.agent_status import agents_in_use
from ...health.status import find_status
from ..options import main_command
from ..output import render
from ..output.outcome import outcome_result
from ..output.overview import drift_sentence
from ..output.pack_status import problem_blocks
from ..output.result import Say
from ..translation import tr


@main_command("apply", "sprag apply --dry-run", writes=True, meets_links=True)
def apply() -> None:
    """Repair and update sprag's hooks in every settings file.

    Afterwards, the hooks match the packs that you have switched on. Your own hooks that you keep
    with `sprag hooks keep` are put back too.
    """
    outcome = apply_all()
    result = outcome_result(outcome)
    if not is_dry_run() and not outcome.failures:
        packs = [*find_status().packs_on, *(p for one in agents_in_use() for p in one.packs_on)]
        obstacles = {pack.obstacle for pack in packs} - {""}
        left = [drift_sentence(drift) for drift in find_kept_drift(kept_by_file())]
        left += store_problems()
        if not left:
            result.blocks.append(Say(tr("Your settings are up to date."), "good"))
        result.blocks += problem_blocks([*left, *sorted(obstacles)])
    render.show(result)
