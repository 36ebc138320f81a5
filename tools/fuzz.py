"""Fuzzes sprag's own parsers with atheris, for a bounded time.

    pip install atheris
    python tools/fuzz.py [--seconds 60] [--findings FOLDER] [TARGET ...]

Each target runs in a process of its own, in a temporary home. An input that fails, takes more than
ten seconds or needs more than 512 MB at once is saved in the findings folder; `--replay FILE` runs
it again. Exits 1 if there was one.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

TARGETS = (
    *("prose", "front-matter", "decoding", "settings", "transcript", "hook"),
    *("bash", "powershell", "patch", "true-patch"),
    *("block", "powershell-hook", "skill", "lint-baseline", "review-baseline", "saved-hooks"),
)
_INHERITED = ("CLAUDE", "ANTHROPIC_", "XDG_", "SPRAG_", "BERNDEUTSCH_")
_LIMITS = ("-timeout=10", "-malloc_limit_mb=512", "-max_len=4096")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=60, help="for each target")
    parser.add_argument("--findings", type=Path, default=Path(tempfile.gettempdir(), "sprag-fuzz"))
    parser.add_argument("--replay", type=Path, metavar="FILE")
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"unknown target {unknown.pop()}; choose from {', '.join(TARGETS)}")
    options.findings.mkdir(parents=True, exist_ok=True)
    passed = [_run(target, options) for target in options.targets or TARGETS]
    return 0 if all(passed) else 1


def _run(target: str, options: argparse.Namespace) -> bool:
    with tempfile.TemporaryDirectory() as home:
        environment = {k: v for k, v in os.environ.items() if not k.startswith(_INHERITED)}
        environment.update(HOME=home, USERPROFILE=home, SPRAG_MANAGED_DIR=f"{home}/managed")
        command = [
            sys.executable,
            str(Path(__file__).resolve().with_name("fuzz_targets.py")),
            target,
            str(options.replay.resolve()) if options.replay else "corpus",
            f"-max_total_time={options.seconds}",
            f"-artifact_prefix={options.findings.resolve() / target}-",
            *_LIMITS,
        ]
        ran = subprocess.run(command, cwd=home, env=environment, capture_output=True, check=False)
    log = (ran.stderr + ran.stdout).decode(errors="replace").splitlines()
    if ran.returncode:
        print(f"{target}: FAILED", *log[-40:], sep="\n  ", flush=True)
    else:
        print(f"{target}:", next((x for x in log if x.startswith("Done ")), "passed"), flush=True)
    return ran.returncode == 0


if __name__ == "__main__":
    sys.exit(main())
