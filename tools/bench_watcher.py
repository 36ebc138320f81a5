"""Measures what the watcher costs, idle and for one repair, with 1 target and with 200.

    python tools/bench_watcher.py [--targets N] [--python PROGRAM]

Each size gets a temporary home. The two watchers run side by side and are given their repairs in
turns, so that a busy host slows both alike. Linux only. bench.py calls `measure`.
"""

from __future__ import annotations

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from sprag.core.own_command import MODULE

IDLE_SECONDS = 30
REPAIRS_A_START = 4  # a fifth would pause the watcher
STARTS = 5
MIB = 1024 * 1024
# One change for all projects, as 200 commands would take minutes.
_SET_UP = """
import sys
from pathlib import Path
from sprag.config.apply import change_choices
from sprag.config.choices import state_key
from sprag.config.pack_switch import switch
from sprag.config.paths import Scope
switch("korean", "on", Scope.USER)
projects = [Path(name).resolve() for name in sys.argv[1:]]
for project in projects:
    (project / ".git").mkdir(parents=True)
edits = {state_key("cohesion", Scope.LOCAL, project): "on" for project in projects}
sys.exit(bool(change_choices(edits, cause="benchmark").failures))
"""


@dataclass(frozen=True)
class Home:
    """A throwaway home. Its targets are the user's settings and the local ones of projects."""

    python: str
    folder: Path

    @property
    def env(self) -> dict[str, str]:
        moved = {"HOME": str(self.folder), "SPRAG_MANAGED_DIR": str(self.folder / "managed")}
        return {"PATH": os.defpath, "LANG": "C.UTF-8", **moved}

    @property
    def settings(self) -> Path:
        return self.folder / ".claude" / "settings.json"

    def set_up(self, targets: int) -> None:
        self.folder.mkdir()
        projects = [str(self.folder / "code" / f"project-{n}") for n in range(1, targets)]
        command = [self.python, "-P", "-c", _SET_UP, *projects]
        subprocess.run(command, env=self.env, cwd=self.folder, check=True)


def measure(python: str, env: dict[str, str], settings: Path) -> dict[str, float]:
    """`settings` is the user's settings file under `env`, with at least one pack on."""
    seconds: list[float] = []
    for _ in range(STARTS):
        with running_watcher(python, env):
            seconds += [_time_repair(settings) for _ in range(REPAIRS_A_START)]
    with running_watcher(python, env) as watcher:
        _time_repair(settings)
        wait_until_idle(watcher)
        before = _cpu_seconds(watcher)
        time.sleep(IDLE_SECONDS)
        return {
            "idle_rss_mib": watcher.memory_info().rss / MIB,
            "idle_cpu_percent": 100 * (_cpu_seconds(watcher) - before) / IDLE_SECONDS,
            "median_repair_seconds": statistics.median(seconds),
        }


def compare(homes: list[Home]) -> dict[str, list[float]]:
    """The median of each figure, for each home."""
    samples: dict[str, dict[Home, list[float]]] = defaultdict(lambda: defaultdict(list))
    for start in range(STARTS):
        with ExitStack() as stack:
            watchers = {h: stack.enter_context(running_watcher(h.python, h.env)) for h in homes}
            for home, watcher in watchers.items():
                wait_until_idle(watcher)
                samples["pass over every target, CPU s"][home].append(_passes_seconds(watcher))
            for home, watcher in [*watchers.items()] * REPAIRS_A_START:
                before = _cpu_seconds(watcher)
                samples["repair, s"][home].append(_time_repair(home.settings, rest=0))
                wait_until_idle(watcher)
                samples["repair, CPU s"][home].append(_cpu_seconds(watcher) - before)
            if start == STARTS - 1:
                spent = {home: _cpu_seconds(watcher) for home, watcher in watchers.items()}
                time.sleep(IDLE_SECONDS)
                for home, watcher in watchers.items():
                    percent = 100 * (_cpu_seconds(watcher) - spent[home]) / IDLE_SECONDS
                    samples["idle, % CPU"][home].append(percent)
                    samples["idle, MiB"][home].append(watcher.memory_info().rss / MIB)
                    samples["threads"][home].append(watcher.num_threads())
    return {name: [statistics.median(by[home]) for home in homes] for name, by in samples.items()}


@contextmanager
def running_watcher(python: str, env: dict[str, str]) -> Iterator[psutil.Process]:
    daemon = [python, "-P", "-m", "sprag", "daemon"]
    try:
        started = subprocess.check_output([*daemon, "start", "--json"], env=env)
        yield psutil.Process(json.loads(started)["pid"])
    finally:
        subprocess.run([*daemon, "stop"], env=env, check=True, stdout=subprocess.DEVNULL)


def wait_for(condition: Callable[[], object], seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"still waiting after {seconds} s")
        time.sleep(0.005)


def wait_until_idle(watcher: psutil.Process) -> None:
    """Returns when no pass has run for a while."""
    quiet_since = time.monotonic()
    while time.monotonic() - quiet_since < 1.5:
        if watcher.children():
            quiet_since = time.monotonic()
        time.sleep(0.05)


def replace_json(path: Path, value: object) -> None:
    draft = path.with_name(f"{path.name}.draft")
    draft.write_text(json.dumps(value, indent=2), "utf-8")
    draft.replace(path)


def has_our_hooks(settings: Path) -> bool:
    return MODULE in json.dumps(json.loads(settings.read_bytes()).get("hooks"))


def _time_repair(settings: Path, rest: float = 1) -> float:
    time.sleep(rest)  # The last pass goes on to audit after it has repaired.
    value = json.loads(settings.read_bytes())
    del value["hooks"]
    replace_json(settings, value)
    began = time.perf_counter()
    wait_for(lambda: has_our_hooks(settings))
    return time.perf_counter() - began


def _cpu_seconds(watcher: psutil.Process) -> float:
    """With its children. Linux rounds `cpu_times` to 10 ms, a third of what is allowed here."""
    times = watcher.cpu_times()
    threads = list(Path(f"/proc/{watcher.pid}/task").glob("*/schedstat"))
    exact = sum(int(path.read_text().split()[0]) for path in threads) / 1e9
    return (exact or times.user + times.system) + _passes_seconds(watcher)


def _passes_seconds(watcher: psutil.Process) -> float:
    times = watcher.cpu_times()
    return times.children_user + times.children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--targets", type=int, default=200, help="in the larger home")
    parser.add_argument("--python", default=sys.executable, help="of the install to measure")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        one, many = (Home(arguments.python, Path(scratch, name)) for name in ("one", "many"))
        one.set_up(1)
        many.set_up(arguments.targets)
        figures = compare([one, many])
    print(f"| Measure | 1 target | {arguments.targets} targets |\n|---|--:|--:|")
    for name, (small, large) in figures.items():
        print(f"| {name} | {small:.3g} | {large:.3g} |")


if __name__ == "__main__":
    main()
