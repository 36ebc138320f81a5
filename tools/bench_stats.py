"""Measures the time and the peak memory of `sprag korean stats --transcripts`.

    python tools/bench_stats.py [--megabytes 1024]

The transcripts are made up, and written to a temporary home. Needs Linux or macOS.
"""

from __future__ import annotations

import argparse
import json
import tempfile
from pathlib import Path

from bench_hook_stats import MIB, timed_report
from bench_inputs import korean_document

_REPLIES_A_SESSION = 40
_REPLY_BYTES = 1000
_RULES = {"type": "hook_additional_context", "content": ["<korean-rules>\n</korean-rules>"]}


def write_sessions(folder: Path, size: int, other_bytes: int) -> int:
    """`other_bytes` of tool results go with each reply. Returns the number of replies."""
    folder.mkdir(parents=True)
    text = korean_document(_REPLY_BYTES)
    result = {"type": "user", "message": {"role": "user", "content": "A line. " * 500}}
    others = (json.dumps(result) + "\n") * (other_bytes // 4000)
    session = 0
    while size > 0:
        lines = [json.dumps({"attachment": _RULES}) + "\n"] * (session % 2)
        for number in range(_REPLIES_A_SESSION):
            message = {"id": f"{session}-{number}", "content": [{"type": "text", "text": text}]}
            stamp = f"2026-{session % 12 + 1:02}-{session % 28 + 1:02}T12:00:00Z"
            row = {"type": "assistant", "message": message, "timestamp": stamp}
            lines += [others, json.dumps(row, ensure_ascii=False), "\n"]
        size -= (folder / f"{session}.jsonl").write_bytes("".join(lines).encode())
        session += 1
    return session * _REPLIES_A_SESSION


def measure(size: int, other_bytes: int) -> str:
    with tempfile.TemporaryDirectory(prefix="sprag-bench-") as home:
        written = write_sessions(Path(home, ".claude/projects/project"), size, other_bytes)
        report, cost = timed_report(home, "korean", "stats", "--transcripts")
    counted = sum(report["transcripts"][side]["replies"] for side in ("without", "with"))
    if counted != written:
        raise SystemExit(f"counted {counted:,} of {written:,} replies")
    return f"{size // MIB:>6,} MiB {counted:>8,} replies {cost}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--megabytes", type=int, default=1024, help="the size of the first input")
    size = parser.parse_args().megabytes * MIB
    print(f"mostly tool results{measure(size, 48_000)}", flush=True)
    print(f"only replies       {measure(size // 16, 0)}")


if __name__ == "__main__":
    main()
