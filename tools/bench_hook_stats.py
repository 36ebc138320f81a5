"""Measures the time and the peak memory of `sprag hooks stats` on made-up transcripts.

    python tools/bench_hook_stats.py [--megabytes 1024]

Each input is written to a temporary home, and deleted before the next. Needs Linux or macOS.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

MIB = 1024 * 1024
_FAILURE = (
    b'{"attachment":{"type":"hook_non_blocking_error","hookEvent":"PreToolUse","stderr":"%s",'
    b'"exitCode":1,"command":"guard-%d.sh","durationMs":%d},"type":"attachment",'
    b'"uuid":"%036d","timestamp":"2026-01-01T00:00:00.000Z"}\n'
)
_TEXT = b'Some words, a \\"quotation\\" and the end of a line.\\n'

Pieces = Iterator[tuple[bytes, int]]  # each with the number of failures that it completes


def usual_sessions(size: int) -> Pieces:
    message = b'{"type":"user","message":{"role":"user","content":"%s"}}\n' % (_TEXT * 40)
    for number in count():
        piece = message * 9 + _FAILURE % (b"No.", number % 15, number % 500, number)
        if (size := size - len(piece)) < 0:
            return
        yield piece, 1


def only_hook_rows(size: int) -> Pieces:
    """With as many hooks as are counted, and no duration twice."""
    for number in count():
        piece = _FAILURE % (b"No.", number % 1000, number, number)
        if (size := size - len(piece)) < 0:
            return
        yield piece, 1


def one_line(size: int) -> Pieces:
    start, end = (_FAILURE % (b"|", 0, 54, 0)).split(b"|")
    piece = _TEXT * 1000
    yield start, 0
    yield from ((piece, 0) for _ in range(size // len(piece)))
    yield end, 1


def measure(make: Callable[[int], Pieces], size: int) -> str:
    with tempfile.TemporaryDirectory(prefix="sprag-bench-") as home:
        path = Path(home, ".claude/projects/project/session.jsonl")
        path.parent.mkdir(parents=True)
        written = 0
        with path.open("wb") as file:
            for piece, failures in make(size):
                file.write(piece)
                written += failures
        report, cost = timed_report(home, "hooks", "stats")
    counted = sum(hook["failures"] for hook in report["hooks"])
    if counted != written:
        raise SystemExit(f"{make.__name__}: counted {counted:,} of {written:,} failures")
    return f"{counted:>10,} runs {cost}"


def timed_report(home: str, *words: str) -> tuple[Any, str]:
    """A command's JSON, and its time and memory in words."""
    start = time.monotonic()
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "sprag", *words, "--json"],
        cwd=home,
        env={"HOME": home, "PATH": os.defpath, "SPRAG_MANAGED_DIR": home},
        stdout=subprocess.PIPE,
    ) as process:
        assert process.stdout
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    seconds = time.monotonic() - start
    peak = usage.ru_maxrss / (MIB if sys.platform == "darwin" else 1024)
    cpu = usage.ru_utime + usage.ru_stime
    return json.loads(output), f"{seconds:6.1f} s {cpu:6.1f} s of CPU {peak:5.0f} MiB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--megabytes", type=int, default=1024, help="the size of each input")
    size = parser.parse_args().megabytes * MIB
    for make in (usual_sessions, only_hook_rows, one_line):
        print(f"{make.__name__.replace('_', ' '):16}{measure(make, size)}", flush=True)


if __name__ == "__main__":
    main()
