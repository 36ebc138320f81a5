"""Stresses the watcher and the settings store in a temporary home. Every part is bounded.

usage: python tools/stress.py [--client PATH] [--rounds N] [--events N] [PART ...]
"""

from __future__ import annotations

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
from bench_watcher import (
    MIB,
    REPAIRS_A_START,
    has_our_hooks,
    replace_json,
    running_watcher,
    wait_for,
    wait_until_idle,
)
from claude_rig import Rig

from sprag.config.apply import change_choices, find_drift
from sprag.config.settings import snapshots, store
from sprag.config.settings.snapshot_record import Cause
from sprag.config.watcher_alerts import current_alerts
from sprag.daemon import runtime
from sprag.errors import SpragError

Figures = dict[str, float]
MUST_BE_ZERO = ("torn reads", "entries lost", "not restored", "more files", "more threads")
MAX_GROWTH_MIB = 1.0
THEIRS = {"model": "opus", "permissions": {"deny": ["Read(.env)"]}}


def events(settings: Path, options: argparse.Namespace) -> Figures:
    """Saves the file again and again, by rename and in place."""
    value = _read(settings)

    def after_saves(count: int) -> tuple[int, int, int]:
        for number in range(count):
            if number % 2:
                replace_json(settings, value | {"save": number})
            else:
                settings.write_text(json.dumps(value | {"save": number}))
            time.sleep(0.002)
        wait_until_idle(watcher)
        return watcher.memory_info().rss, watcher.num_fds(), watcher.num_threads()

    with _watcher() as watcher:
        before, after = after_saves(500), after_saves(options.events)
    return {
        "saves": options.events,
        "MiB before": round(before[0] / MIB, 2),
        "MiB more": round((after[0] - before[0]) / MIB, 2),
        "more files": after[1] - before[1],
        "more threads": after[2] - before[2],
    }


def client(settings: Path, options: argparse.Namespace) -> Figures:
    """In each round the client adds an entry, sprag switches a pack, and the watcher repairs."""
    rig = Rig(options.client, Path.home())
    _run_client(rig, "marketplace", "add", str(_marketplace(options.rounds)))
    lost: set[str] = set()
    with _counting_torn_reads(settings) as torn, ThreadPoolExecutor() as pool:
        for first in range(0, options.rounds, REPAIRS_A_START):
            with _watcher():  # A restart keeps it from pausing.
                for number in range(first, min(first + REPAIRS_A_START, options.rounds)):
                    jobs = [
                        pool.submit(_run_client, rig, "install", f"p{number}@stress"),
                        pool.submit(_soon, _sprag, "korean", "off" if number % 2 else "on"),
                        pool.submit(_soon, _drop_our_hooks, settings),
                    ]
                    for job in jobs:
                        job.result()
                    wait_for(lambda: not find_drift())
                    lost |= _missing(_read(settings), plugins=number + 1)
    return {
        "rounds": options.rounds,
        "watcher repairs": runtime.log_file().read_text().count(" Repaired "),
        "torn reads": len(torn),
        "entries lost": len(lost),
    }


def stale(settings: Path, options: argparse.Namespace) -> Figures:
    """A writer without a lock saves an old copy, which lacks a newer entry and all of ours."""
    rounds, dropped, unrestored = max(1, options.rounds // 10), 0, 0
    for number in range(rounds):
        with _watcher() as watcher:
            old, key = _read(settings), f"key{number}"
            replace_json(settings, old | {key: 1})
            wait_until_idle(watcher)
            settings.write_text(json.dumps({k: v for k, v in old.items() if k != "hooks"}))
            wait_for(lambda: has_our_hooks(settings))
            dropped += key not in _read(settings)
            for alert in current_alerts():
                _sprag("restore", alert["snapshot"], "--lost")
            unrestored += key not in _read(settings)
    return {"rounds": rounds, "dropped by the writer": dropped, "not restored": unrestored}


def race(settings: Path, options: argparse.Namespace) -> Figures:
    """A writer without a lock adds about 5 keys a second, while sprag writes non-stop."""
    added: list[str] = []

    def add_key() -> None:
        added.append(f"key{len(added)}")
        replace_json(settings, _read(settings) | {added[-1]: 1})
        time.sleep(random.uniform(0, 0.4))

    held: set[str] = set()
    refused = 0
    with _counting_torn_reads(settings) as torn, _watcher(), _repeating(add_key):
        for number in range(options.rounds):
            edit: dict[tuple[str, ...], object] = {
                ("packs", "korean", "state"): "off" if number % 2 else "on"
            }
            refused += len(change_choices(edit, cause="stress").failures)
            for snapshot in snapshots.history(settings)[-4:]:
                with suppress(SpragError):  # pruned meanwhile
                    held.update(snapshot.document().value)
    gone = set(added) - set(_read(settings))
    return {
        "sprag commands": options.rounds,
        "commands that gave up": refused,
        "keys added": len(added),
        "keys overwritten": len(gone),
        "of those, in a snapshot": len(gone & held),
        "torn reads": len(torn),
    }


def _watcher() -> AbstractContextManager[psutil.Process]:
    return running_watcher(sys.executable, dict(os.environ))


def _read(settings: Path) -> dict[str, Any]:
    return dict(json.loads(settings.read_bytes()))


def _sprag(*arguments: str) -> None:
    command = [sys.executable, "-P", "-m", "sprag", *arguments]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def _run_client(rig: Rig, *arguments: str) -> None:
    run = rig.command("plugin", *arguments)
    if run.returncode:
        raise RuntimeError(f"claude plugin {arguments} failed: {run.stdout}{run.stderr}")


def _soon(action: Callable[..., None], *arguments: object) -> None:
    """The client is the slowest to start, so the others wait to meet it."""
    time.sleep(random.uniform(0, 0.6))
    action(*arguments)


def _drop_our_hooks(settings: Path) -> None:
    store.edit(
        settings, lambda d: d.remove(("hooks",)) if "hooks" in d.value else d, cause=Cause("drop")
    )


def _missing(value: dict[str, Any], plugins: int) -> set[str]:
    wanted = {f"p{number}@stress" for number in range(plugins)}
    changed = {key for key, item in THEIRS.items() if value.get(key) != item}
    return changed | (wanted - set(value.get("enabledPlugins", {})))


def _marketplace(size: int) -> Path:
    root = Path.home() / "marketplace"
    plugins = [{"name": f"p{number}", "source": f"./p{number}"} for number in range(size)]
    manifests: dict[Path, object] = {
        root / p["name"] / ".claude-plugin" / "plugin.json": {"name": p["name"]} for p in plugins
    }
    listing = {"name": "stress", "owner": {"name": "stress"}, "plugins": plugins}
    manifests[root / ".claude-plugin" / "marketplace.json"] = listing
    for path, manifest in manifests.items():
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(manifest))
    return root


@contextmanager
def _repeating(action: Callable[[], None]) -> Iterator[None]:
    done = threading.Event()

    def repeat() -> None:
        while not done.is_set():
            action()

    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(repeat)
        try:
            yield
        finally:
            done.set()
        job.result()


@contextmanager
def _counting_torn_reads(settings: Path) -> Iterator[list[Exception]]:
    torn: list[Exception] = []

    def read() -> None:
        try:
            _read(settings)
        except (OSError, ValueError) as error:
            torn.append(error)
        time.sleep(0.005)

    with _repeating(read):
        yield torn


@contextmanager
def _scratch_settings() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        home = os.path.realpath(folder)
        kept = {"PATH": os.environ.get("PATH", os.defpath), "LANG": "C.UTF-8"}
        os.environ.clear()
        os.environ.update(kept, HOME=home, SPRAG_MANAGED_DIR=os.path.join(home, "managed"))
        settings = Path(home, ".claude", "settings.json")
        settings.parent.mkdir()
        replace_json(settings, THEIRS)
        _sprag("cohesion", "on")
        yield settings


def main() -> None:
    parts = {part.__name__: part for part in (events, client, stale, race)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--client", type=Path, default=os.environ.get("TEST_CLAUDE_CLIENT"))
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--events", type=int, default=10_000)
    options = parser.parse_args()
    chosen = options.parts or list(parts)
    if set(chosen) - set(parts):
        parser.error(f"the parts are {', '.join(parts)}")
    if "client" in chosen and not options.client:
        parser.error("the part `client` needs --client, a Claude Code executable")
    failed = False
    for name in chosen:
        with _scratch_settings() as settings:
            figures = parts[name](settings, options)
        print(f"{name}:", ", ".join(f"{label} {n}" for label, n in figures.items()), flush=True)
        failed |= any(figures.get(label, 0) > 0 for label in MUST_BE_ZERO)
        failed |= figures.get("MiB more", 0) > MAX_GROWTH_MIB
    sys.exit(failed)


if __name__ == "__main__":
    main()
