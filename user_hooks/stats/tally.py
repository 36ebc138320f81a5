"""Adds up the recorded runs of each hook."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ...clients.claude.transcript_reader import TranscriptReader
from ..listing import UserHook
from .names import HookNames, shortened
from .recorded_runs import ROW_SIGNS, Ending, Run, recorded_runs
from .run_table import RunTable, Timing, run_table

MOST_HOOKS = 1000
SLOW_MS = 1000
_LONGEST_EVENT = 40


@dataclass
class HookStats:
    number: int
    event: str
    command: str  # not masked; empty for the runs that the client recorded without one
    ids: list[str]
    runs: int = 0
    failures: int = 0  # timeouts included
    timeouts: int = 0
    blocks: int = 0
    timing: Timing | None = None
    last_run: float = 0
    last_failure: Run | None = None
    last_failure_time: float = 0

    @property
    def is_slow(self) -> bool:
        return self.timing is not None and self.timing.median_ms >= SLOW_MS

    def add(self, run: Run, time: float) -> None:
        self.runs += 1
        self.last_run = max(self.last_run, time)
        self.blocks += run.ending is Ending.BLOCKED
        self.timeouts += run.ending is Ending.TIMED_OUT
        if run.ending in (Ending.FAILED, Ending.TIMED_OUT):
            self.failures += 1
            if time >= self.last_failure_time:
                error = shortened(run.error.strip())
                self.last_failure = Run(self.event, "", run.ending, None, run.exit_code, error)
                self.last_failure_time = time


@dataclass
class Stats:
    reader: TranscriptReader
    hooks: list[HookStats] = field(default_factory=list)  # the worst first
    runs_left_out: int = 0  # of further hooks, once there are MOST_HOOKS


def gather_stats(
    folder: str, since: float, known: Iterable[UserHook], report: Callable[[int, int], None]
) -> Stats:
    """Reads the transcripts below `folder`. `report` is told the progress in megabytes."""
    stats = Stats(TranscriptReader(ROW_SIGNS, report))
    stats.reader.find(folder, since)
    with run_table() as table:
        _count(stats, table, HookNames(known), since)
        for number, timing in table.timings():
            stats.hooks[number].timing = timing
    stats.hooks.sort(
        key=lambda h: (-h.failures, -(h.timing.median_ms if h.timing else -1), -h.runs)
    )
    return stats


def _count(stats: Stats, table: RunTable, names: HookNames, since: float) -> None:
    by_name: dict[tuple[str, str], HookStats] = {}
    for transcript in stats.reader.transcripts:
        for run, time, identity in recorded_runs(stats.reader.rows(transcript)):
            time = time or transcript.changed
            if time < since or (identity is not None and not table.is_new(identity)):
                continue
            key = (run.event[:_LONGEST_EVENT], names.command(run.event, run.name))
            if key not in by_name:
                if len(by_name) == MOST_HOOKS:
                    stats.runs_left_out += 1
                    continue
                by_name[key] = HookStats(len(by_name), *key, names.ids(*key))
            by_name[key].add(run, time)
            if run.duration_ms is not None:
                table.add_duration(by_name[key].number, run.duration_ms)
    stats.hooks = list(by_name.values())
