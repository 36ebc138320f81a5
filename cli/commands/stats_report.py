"""What `sprag PACK stats` says."""

import shutil
import sys
from typing import TYPE_CHECKING

from ...clients.claude.adapter import CLAUDE
from ...config import paths
from ...config.choices import usable_choices
from ...config.packs.pack import Pack
from ...config.plan import pack_plan
from ...core import counts, ledger
from ...core.lint import with_overlays
from ...core.pack_states import DEFAULT_AGENT, ON
from ...effect.totals import Totals, read_totals
from ...health.agent_status import agents_in_use
from ...health.status import find_status, unwritable
from ..output import progress, render
from ..output.agent_status import agent_option
from ..output.finding_titles import rule_titles
from ..output.pack_totals import totals_blocks, totals_data
from ..output.reading_gaps import reading_gaps
from ..output.result import Block, Result, Say
from ..period import period_words, start_of

if TYPE_CHECKING:
    from ...effect.habit_rates import HabitRates


def stats_result(pack: Pack, days: int | None, transcripts: bool, rule: str | None) -> Result:
    result = _totals_result(pack, days)
    if transcripts:
        _add_habits(result, pack, days, rule)
    elif pack.lint and DEFAULT_AGENT in usable_choices().usual_agents:
        hint = (
            f"To see whether the model's replies changed, run `sprag {pack.name} stats "
            "--transcripts`. It reads Claude Code's transcripts on this machine."
        )
        result.blocks += [Say(), Say(hint, "quiet")]
    return result


def _totals_result(pack: Pack, days: int | None) -> Result:
    totals = read_totals(str(paths.state_folder()), pack.name, start_of(days))
    data = {"pack": pack.name, "days": days, **totals_data(totals)}
    problems = reading_gaps(totals.unread, totals.damaged_lines)
    # Without the ledger, a finding is not counted, as it would count again with every write.
    needed = (paths.state_folder() / name for name in (counts.FOLDER, ledger.FOLDER))
    if folder := next(filter(None, map(unwritable, needed)), None):
        place = render.short_path(folder)
        problems.append(
            f"sprag cannot save its counts, because it cannot write to {place}. Make it writable."
        )
    if totals.first is None:
        said = f"Nothing is recorded for {pack.title}{period_words(days, 'in')}."
        is_explained = folder or totals.unread
        blocks: list[Block] = [Say(said if is_explained else f"{said} {_why_not(pack, totals)}")]
    else:
        period = period_words(days, "in") or f" since {render.local_time(totals.first)}"
        blocks = [Say(f"{pack.title},{period}", "heading")]
        blocks += totals_blocks(totals, pack, _columns())
    return Result([*blocks, *(Say(problem, "warning") for problem in problems)], data)


def _why_not(pack: Pack, totals: Totals) -> str:
    if totals.latest:
        return f"The latest count is from {render.local_time(totals.latest)}. Leave out --days."
    found = [find_status(opens_transcript=False).packs[pack.name]]
    found += (agent.packs[pack.name] for agent in agents_in_use())
    status = next((status for status in found if status.state == ON), None)
    if status is None:
        command = f"sprag {pack.name} on{agent_option(*usable_choices().usual_agents)}"
        return f"The pack is not on here. Run `{command}`, and start a new session."
    if status.withheld:
        return f"The pack is not used while {' or '.join(pack.withheld_by)} is on."
    if status.obstacle:
        return status.obstacle
    start = f"a prompt in {pack.title}" if pack.detector else "your next session"
    return (
        f"The pack is on, and counting begins with {start} in {status.client.title}. "
        "If that has already happened, run `sprag status`."
    )


def _add_habits(result: Result, pack: Pack, days: int | None, rule: str | None) -> None:
    # Only this option needs the lint.
    from ...effect.habit_rates import measure_habits
    from ..output.habit_report import rates_blocks, rates_data

    folder = str(paths.client_profile() / "projects")
    plan = with_overlays(pack_plan(pack, usable_choices().pack(pack.name)), CLAUDE.memory_folders)
    with progress.counter("Reading", "MB of transcripts") as report:
        rates = measure_habits(folder, start_of(days), pack, plan, report)
    result.data["transcripts"] = rates_data(rates, rule)
    files = render.count(len(rates.reader.transcripts), "transcript") + period_words(days, "from")
    blocks: list[Block] = [Say(), Say(f"The model's replies in {files}", "heading")]
    if rates.weeks():
        blocks += rates_blocks(rates, rule, rule_titles(pack.lint), _columns())
    elif rates.reader.transcripts:
        why = "" if rates.under_other_rules else " No reply is in the pack's language."
        blocks.append(Say(f"There is too little text to compare.{why}"))
    else:
        place = render.short_path(folder)
        said = f"There are no transcripts{period_words(days, 'from')} in {place}"
        blocks = [Say(), Say(f"{said}, so there is too little text to compare.")]
    if DEFAULT_AGENT not in usable_choices().usual_agents:
        blocks.append(Say("sprag can read only Claude Code's transcripts, not other agents'."))
    result.blocks += [*blocks, *(Say(gap, "warning") for gap in _gaps(rates))]


def _gaps(rates: "HabitRates") -> list[str]:
    gaps = reading_gaps(rates.reader.unread, rates.reader.damaged_lines)
    if number := rates.under_other_rules:
        gaps.append(
            f"Replies not counted, because the model had an older tool's rules: {number:,}."
        )
    return gaps


def _columns() -> int:
    return max(40, shutil.get_terminal_size().columns) if sys.stdout.isatty() else 100
