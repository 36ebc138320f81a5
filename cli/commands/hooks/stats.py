"""`sprag hooks stats`."""

from pathlib import Path

from ....config import paths
from ....core.secrets import mask
from ....user_hooks.hidden_values import Hider
from ....user_hooks.listing import find_hooks
from ....user_hooks.stats.recorded_runs import NOT_RECORDED, Ending
from ....user_hooks.stats.tally import MOST_HOOKS, HookStats, Stats, gather_stats
from ...options import AsJson, command
from ...output import progress, render
from ...output.reading_gaps import reading_gaps
from ...output.result import Block, Grid, Result, Say
from ...period import Days, period_words, start_of
from .group import group

_NO_NAME = "(command not recorded)"
_MOST_ROWS = 40


@command(group, "stats", "sprag hooks stats", "sprag hooks stats --days 7 --json")
def stats(days: Days = None, as_json: AsJson = False) -> None:
    """Show which hooks failed or were slow in past sessions.

    It reads Claude Code's transcripts of all your projects. It runs no hook.
    """
    listing = find_hooks(Path.cwd())
    folder = paths.client_profile() / "projects"
    with progress.counter("Reading", "MB of transcripts") as report:
        found = gather_stats(str(folder), start_of(days), listing.hooks, report)
    hide = Hider(listing.env.values())
    for hook in found.hooks:
        hook.command = mask(hook.command)
        if hook.last_failure:
            hook.last_failure = hook.last_failure._replace(error=hide(hook.last_failure.error))
    data = {
        "hooks": [_as_json(hook) for hook in found.hooks],
        "days": days,
        "transcripts": len(found.reader.transcripts),
        "damaged_lines": found.reader.damaged_lines,
        "unread": found.reader.unread,
        "runs_left_out": found.runs_left_out,
        "not_recorded": NOT_RECORDED,
    }
    render.show(Result(_blocks(found, folder, days), dict(data)), as_json=as_json)


def _blocks(found: Stats, folder: Path, days: int | None) -> list[Block]:
    period = period_words(days, "from")
    files = render.count(len(found.reader.transcripts), "transcript") + period
    if not found.reader.transcripts:
        said = f"There are no transcripts{period} in {render.short_path(folder)}."
        return [Say(said), *_gaps(found)]
    blocks: list[Block] = [Say(f"No run of a hook is recorded in {files}.")]
    if found.hooks:
        headers = ("ID", "Event", "Runs", "Failed", "Blocked", "Median", "Longest", "Command")
        blocks = [Grid(headers, [_row(hook) for hook in found.hooks[:_MOST_ROWS]])]
        if (more := len(found.hooks) - _MOST_ROWS) > 0:
            blocks.append(Say(f"--json lists {more:,} more.", "quiet"))
        blocks += [Say(), *_troubles(found.hooks[:_MOST_ROWS]), Say(_summary(found.hooks, files))]
    return [
        *blocks,
        *_gaps(found),
        Say(),
        Say("Your hooks may have run more often than this shows:", "quiet"),
        *(Say(sentence, "quiet", 2) for sentence in NOT_RECORDED),
    ]


def _row(hook: HookStats) -> list[str]:
    counts = (f"{number:,}" for number in (hook.runs, hook.failures, hook.blocks))
    times = map(_duration, hook.timing) if hook.timing else ("-", "-")
    return ["\n".join(hook.ids) or "-", hook.event, *counts, *times, _name(hook)]


def _troubles(hooks: list[HookStats]) -> list[Block]:
    blocks: list[Block] = []
    for hook in (hook for hook in hooks if hook.failures or hook.is_slow):
        blocks.append(Say(f"{' '.join([*hook.ids, hook.event])}: {_name(hook)}", "heading"))
        if last := hook.last_failure:
            timeouts = f" ({render.count(hook.timeouts, 'timeout')})" if hook.timeouts else ""
            code = f", with exit code {last.exit_code}" if last.exit_code and hook.command else ""
            blocks.append(
                Say(
                    f"Failed {render.count(hook.failures, 'time')}{timeouts}, "
                    f"last on {render.local_time(hook.last_failure_time)}{code}.",
                    "error",
                    2,
                )
            )
            blocks += [Say(_one_line(last.error, 200), indent=2)] if last.error else []
        if hook.timing and hook.is_slow:
            said = f"Slow: a typical recorded run takes {_duration(hook.timing.median_ms)}."
            blocks.append(Say(said, "warning", 2))
        blocks.append(Say())
    return blocks


def _summary(hooks: list[HookStats], files: str) -> str:
    failing, slow = [hook for hook in hooks if hook.failures], sum(hook.is_slow for hook in hooks)
    said = f"Read {files}. Hooks that failed: {len(failing):,}. Slow hooks: {slow:,}."
    if first := next((hook.ids[0] for hook in failing if hook.ids), None):
        said += f" To try one now, run `sprag hooks test {first}`."
    return said


def _gaps(found: Stats) -> list[Block]:
    said = reading_gaps(found.reader.unread, found.reader.damaged_lines)
    if found.runs_left_out:
        runs = render.count(found.runs_left_out, "run")
        said.append(f"sprag skipped {runs}, because it counts only {MOST_HOOKS:,} different hooks.")
    return [Say(sentence, "warning") for sentence in said]


def _name(hook: HookStats) -> str:
    return _one_line(hook.command, 70) or _NO_NAME


def _one_line(text: str, room: int) -> str:
    """The end of a command names its script, and the end of an error often gives the cause."""
    line = " ".join(text.split())
    return line if len(line) <= room else f"{line[: room // 3]} ... {line[5 - room * 2 // 3 :]}"


def _duration(ms: int) -> str:
    return f"{ms} ms" if ms < 1000 else f"{ms / 1000:,.1f} s"


def _as_json(hook: HookStats) -> dict[str, object]:
    last = hook.last_failure
    return {
        "id": hook.ids[0] if len(hook.ids) == 1 else None,
        "ids": hook.ids,
        "event": hook.event,
        "command": hook.command,
        "runs": hook.runs,
        "failures": hook.failures,
        "timeouts": hook.timeouts,
        "blocks": hook.blocks,
        "median_ms": hook.timing.median_ms if hook.timing else None,
        "max_ms": hook.timing.max_ms if hook.timing else None,
        "slow": hook.is_slow,
        "last_run": render.iso_time(hook.last_run),
        "last_failure": last
        and {
            "time": render.iso_time(hook.last_failure_time),
            "timed_out": last.ending is Ending.TIMED_OUT,
            "exit_code": last.exit_code,
            "stderr": last.error,
        },
    }
