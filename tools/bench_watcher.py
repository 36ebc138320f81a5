"""Measures the watcher's idle cost and repair time. bench.py calls it in a scratch home."""

from __future__ import annotations

import json
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from sprag.core.own_command import MODULE

IDLE_SECONDS = 30
REPAIRS_A_START = 4  # a fifth would pause the watcher
STARTS = 5
MIB = 1024 * 1024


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


def _time_repair(settings: Path) -> float:
    time.sleep(1)  # The last pass goes on to audit after it has repaired.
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
    return (exact or times.user + times.system) + times.children_user + times.children_system
