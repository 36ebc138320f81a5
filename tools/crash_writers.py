"""Kills writers, fills the disk and protects folders, then checks that nothing was lost or torn.

Usage: python tools/crash_writers.py [--kills 200] [--seed 1]

Needs fork, so not on Windows. Everything happens in temporary folders.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import resource
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from check_settings import everything

from sprag.config.dry_run import withholding_writes
from sprag.config.settings import snapshots
from sprag.config.settings.registration import Desired, register
from sprag.config.settings.snapshot_record import Cause
from sprag.core.folders import STATE_VARIABLE
from sprag.errors import SpragError

NOBODY = 65534
REFUSED = 3
_OWN_LINE = {"statusLine": {"type": "command", "command": "echo 한글"}, "hooks": {"Stop": []}}
ORIGINALS = (None, b'{ "hooks": { } }', json.dumps(_OWN_LINE, indent="\t").encode())


class Trial:
    """One settings file with its own state folder, and the two contents that it may ever have."""

    def __init__(self, folder: Path, original: bytes | None) -> None:
        self.folder = folder
        self.path = folder / "profile" / "settings.json"
        self.state = folder / "state"
        os.environ[STATE_VARIABLE] = str(self.state)
        self.path.parent.mkdir()
        if original is not None:
            self.path.write_bytes(original)
        self.original = original
        self.desired = everything(take_line=True)
        with withholding_writes():
            self.switched_on = register(self.path, self.desired, cause=Cause("on")).after

    def content(self) -> bytes | None:
        return self.path.read_bytes() if self.path.exists() else None

    def on(self) -> None:
        register(self.path, self.desired, cause=Cause("on"))

    def off(self) -> None:
        register(self.path, Desired(), cause=Cause("off"))

    def flip_for_ever(self) -> None:
        while True:
            self.on()
            self.off()

    def check_recovery(self, *, on_first: bool) -> None:
        assert self.content() in (self.original, self.switched_on), "the file is torn"
        for snapshot in snapshots.history(self.path):
            assert snapshot.read() in (self.original, self.switched_on), "a snapshot is torn"
        if on_first:
            self.on()
            assert self.content() == self.switched_on, "the next on went wrong"
        self.off()
        assert self.content() == self.original, "the next off went wrong"
        assert set(self.path.parent.iterdir()) <= {self.path}, "litter is left"


@contextmanager
def trial(original: bytes | None) -> Iterator[Trial]:
    with tempfile.TemporaryDirectory() as scratch:
        yield Trial(Path(scratch), original)


def start(work: Callable[[], None]) -> int:
    """Forks a writer. It exits with 0 when done, or with REFUSED after an expected error."""
    if pid := os.fork():
        return pid
    code = 1
    try:
        work()
        code = 0
    except SpragError:
        code = REFUSED
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(code)


def outcome_of(pid: int) -> str:
    code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    assert code in (0, REFUSED, -signal.SIGKILL), f"the writer ended with {code}"
    return {0: "written", REFUSED: "refused"}.get(code, "killed")


def time_one_round() -> float:
    """Also loads every module that a writer needs, which a forked one may not be able to read."""
    with trial(ORIGINALS[-1]) as run:
        run.on()
        started = time.monotonic()
        run.off()
        run.on()
        return time.monotonic() - started


def kill_writers(kills: int, seed: int) -> Counter[str]:
    chance, longest = random.Random(seed), 3 * time_one_round()
    outcomes: Counter[str] = Counter()
    for number in range(kills):
        with trial(ORIGINALS[number % len(ORIGINALS)]) as run:
            pid = start(run.flip_for_ever)
            time.sleep(chance.uniform(0, longest))
            os.kill(pid, signal.SIGKILL)
            assert outcome_of(pid) == "killed"
            state = "off" if run.content() == run.original else "on"
            is_mid_write = bool(set(run.path.parent.iterdir()) - {run.path})
            outcomes[state + (", mid-write" if is_mid_write else "")] += 1
            run.check_recovery(on_first=chance.random() < 0.5)
    return outcomes


def fill_disk(step: int) -> Counter[str]:
    """A limit on file size fails writes part of the way through, as a full disk does."""
    outcomes: Counter[str] = Counter()
    for original in ORIGINALS:
        for room in range(0, 4000, step):
            with trial(original) as run:

                def write(room: int = room) -> None:
                    resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
                    run.on()

                outcomes[_check_all_or_nothing(run, write)] += 1
                run.check_recovery(on_first=True)
    return outcomes


def protect_folders() -> Counter[str]:
    time_one_round()
    outcomes: Counter[str] = Counter()
    for original in ORIGINALS:
        for name in ("profile", "state", "state/snapshots", "state/footprints", "state/locks"):
            with trial(original) as run:
                protected = run.folder / name
                protected.mkdir(parents=True, exist_ok=True)
                protected.chmod(0o555)

                def write() -> None:
                    _become_ordinary_user(run.folder)
                    run.on()

                outcomes[_check_all_or_nothing(run, write)] += 1
                protected.chmod(0o755)
                run.check_recovery(on_first=True)
    return outcomes


def _check_all_or_nothing(run: Trial, write: Callable[[], None]) -> str:
    outcome = outcome_of(start(write))
    expected = run.switched_on if outcome == "written" else run.original
    assert run.content() == expected, f"the change was {outcome}, but the file says otherwise"
    return outcome


def _become_ordinary_user(folder: Path) -> None:
    if os.geteuid() == 0:
        for path in (folder, *folder.rglob("*")):
            os.chown(path, NOBODY, NOBODY)
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not __debug__:
        sys.exit("The checks are assertions, so run this without -O.")
    print("killed:", dict(kill_writers(options.kills, options.seed)))
    print("disk full:", dict(fill_disk(step=100)))
    print("read-only folder:", dict(protect_folders()))
    print("Nothing was lost or torn, and the next command recovered every time.")


if __name__ == "__main__":
    main()
