"""Measures the hooks, the chip, the lint, `sprag status` and the watcher, with every pack on.

    python tools/bench.py [--rounds N] [--ccstatusline PROGRAM] [--watcher]

It installs this checkout into a temporary home, as an editable install starts more slowly.
Each figure is the median of CPU time over a baseline that ran just before it. POSIX only.
"""

from __future__ import annotations

import argparse
import json
import os
import platform
import statistics
import subprocess
import tempfile
import uuid
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import bench_watcher
from bench_inputs import (
    BERNESE,
    Case,
    cases,
    foreign_settings,
    korean_document,
    korean_source,
    write_with_terms,
)

ROOT = Path(__file__).resolve().parent.parent
SCALES = (1, 10)
PORTABLE_LIMIT = 1.5
Words = Sequence[str | Path]
Row = tuple[str, float, str]  # what, the figure, its target


@dataclass
class Home:
    """A throwaway home with every pack on."""

    python: Path
    folder: Path
    rounds: int

    @property
    def env(self) -> dict[str, str]:
        moved = {"HOME": str(self.folder), "SPRAG_MANAGED_DIR": str(self.folder / "managed")}
        path = f"{self.python.parent}{os.pathsep}{os.environ['PATH']}"
        return {"PATH": path, "LANG": "C.UTF-8", **moved}

    @property
    def settings(self) -> Path:
        return self.folder / ".claude" / "settings.json"

    def sprag(self, *words: str | Path) -> Words:
        return [self.python.with_name("sprag"), *words]

    def hook(self, event: str) -> Words:
        settings = json.loads(self.settings.read_text("utf-8"))
        if event == "statusline":
            return ["/bin/sh", "-c", settings["statusLine"]["command"]]
        handler = settings["hooks"][event][-1]["hooks"][0]  # Other tools' come first.
        if "args" not in handler:
            return ["/bin/sh", "-c", handler["command"]]
        return [handler["command"], *handler["args"]]

    def run(self, words: Words, given: bytes = b"") -> tuple[float, bytes]:
        """CPU seconds and output."""
        with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stdout:
            stdin.write(given)
            stdin.seek(0)
            child = subprocess.Popen(
                words, stdin=stdin, stdout=stdout, env=self.env, cwd=self.folder
            )
            _, child.returncode, usage = os.wait4(child.pid, 0)
            stdout.seek(0)
            return usage.ru_utime + usage.ru_stime, stdout.read()

    def python_cost(self, code: str, given: bytes = b"") -> Callable[[], float]:
        return lambda: self.run([self.python, "-c", code], given)[0]

    def ratio(self, cost: Callable[[], float], baseline: Callable[[], float]) -> float:
        return statistics.median(1 / baseline() * cost() for _ in range(self.rounds))

    def hook_cost(self, case: Case) -> float:
        """In a new session each time, so that a firing hook fires every time."""
        common = {"session_id": str(uuid.uuid4()), "cwd": str(case.folder), "prompt_id": "p"}
        self.run(self.hook("SessionStart"), _encode(common | {"source": "startup"}))
        if case.prompt:
            self.run(self.hook("UserPromptSubmit"), _encode(common | {"prompt": case.prompt}))
        if case.earlier_call:
            self.run(self.hook("PostToolUse"), _encode(common | case.earlier_call))
        seconds, output = self.run(self.hook(case.event), _encode(common | case.fields))
        if bool(output) != case.fires:
            raise SystemExit(f"{case.name}: unexpected answer {output[:200]!r}")
        return seconds


def _encode(payload: dict[str, object]) -> bytes:
    return json.dumps(payload, ensure_ascii=False).encode()


def install(folder: Path) -> Path:
    kept = ("PATH", "PYTHON", "PIP_", "SSL_", "HTTP", "http")
    env = {name: value for name, value in os.environ.items() if name.startswith(kept)}
    env |= {"HOME": str(folder), "SPRAG_MANAGED_DIR": str(folder / "managed")}
    command: Words = ["sh", ROOT / "packaging/install.sh", "--no-input"]
    subprocess.run(command, env=env, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return folder / ".local/share/sprag/env/bin/python"


def measure(home: Home, scale: int, arguments: argparse.Namespace) -> Iterator[Row]:
    home.settings.parent.mkdir(parents=True)
    home.settings.write_text(foreign_settings(scale))
    home.run(home.sprag("install", "--with=korean", "--with=bern", "--with=cohesion"))
    import_json = home.python_cost("import json")
    yield "bare interpreter / import json", home.ratio(home.python_cost("pass"), import_json), ""
    (home.folder / "nothing.py").write_text("import os; os._exit(0)")
    floor = home.ratio(lambda: home.run([home.python, "-m", "nothing"])[0], import_json)
    yield "empty module under -m / import json", floor, ""
    every_case = cases(home.folder, scale)
    for case in every_case:
        ratio = home.ratio(partial(home.hook_cost, case), import_json)
        yield f"{case.name} / import json", ratio, f"at most {case.limit}"
    home.run(home.sprag("install", "--portable"))
    for case in every_case:
        if case.limit < PORTABLE_LIMIT:
            ratio = home.ratio(partial(home.hook_cost, case), import_json)
            yield f"portable: {case.name} / import json", ratio, f"at most {PORTABLE_LIMIT}"
    home.run(home.sprag("install", "--no-portable"))
    yield from _cost_of_terms(home, scale)

    huge = {"prompt": "log line 42\n" * 83_000 * scale + BERNESE}
    long_prompt = Case("long prompt", "UserPromptSubmit", dict(huge), True, 0, home.folder)
    parse = home.python_cost("import json, sys; json.loads(sys.stdin.read())", _encode(dict(huge)))
    ratio = home.ratio(lambda: home.hook_cost(long_prompt), parse)
    yield "1 MB prompt / parsing its JSON", ratio, "about 1"
    yield "prompt hook, peak MiB", _peak_mib(home, scale), "under 25"

    status = home.ratio(lambda: home.run(home.sprag("status"))[0], home.python_cost("import typer"))
    yield "sprag status / import typer", status, "at most 2.5"
    document, code = korean_document(900_000 * scale), korean_source("py", 300_000 * scale)
    yield "lint of 0.9 MB, MB/s", _lint_speed(home, document, "a.md"), "at least 2"
    yield "lint of 0.3 MB of Python, MB/s", _lint_speed(home, code, "a.py"), ""
    (home.folder / "many.json").write_text(foreign_settings(100 * scale, "./hook.sh"))
    audit = statistics.median(home.run(home.sprag("audit", "many.json"))[0] for _ in range(3))
    yield "audit of 1,000 faulty handlers, CPU s", audit, "under 1"
    if arguments.ccstatusline:
        given = _encode({"session_id": "s", "model": {"display_name": "Model"}, "cwd": "."})
        ratio = home.ratio(
            lambda: home.hook_cost(every_case[-1]),
            lambda: home.run(["/bin/sh", "-c", arguments.ccstatusline], given)[0],
        )
        yield "chip / ccstatusline", ratio, "at most 0.15"
    if arguments.watcher:
        found = bench_watcher.measure(str(home.python), home.env, home.settings)
        yield "watcher idle, MiB", found["idle_rss_mib"], "under 30"
        yield "watcher idle, % CPU", found["idle_cpu_percent"], "under 0.1"
        yield "watcher median repair, s", found["median_repair_seconds"], "under 0.5"


def _cost_of_terms(home: Home, scale: int) -> Iterator[Row]:
    many, few = (write_with_terms(home.folder, scale, count) for count in (1000, 10))

    def command(case: Case) -> float:
        return home.run(home.sprag("korean", "lint", case.folder / "doc.md"))[0]

    for name, cost in (("write check", home.hook_cost), ("sprag korean lint", command)):
        ratio = home.ratio(partial(cost, many), partial(cost, few))
        yield f"{name}, 1,000 terms / 10 terms", ratio, "at most 1.3"


def _peak_mib(home: Home, scale: int) -> float:
    # A child's peak counts what it was forked with, so a small process has to start it.
    code = (
        "import os, resource, sys; os.spawnv(os.P_WAIT, sys.argv[1], sys.argv[1:])\n"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    given = _encode({"session_id": "peak", "prompt": BERNESE * 2 * scale})
    _, output = home.run([home.python, "-c", code, *home.hook("UserPromptSubmit")], given)
    return int(output.split()[-1]) / (1024**2 if platform.system() == "Darwin" else 1024)


def _lint_speed(home: Home, text: str, name: str) -> float:
    """The engine alone: extraction, rules and findings, without start-up and printing."""
    code = (
        "import sys, time; from sprag.config.packs.catalog import find_pack\n"
        "from sprag.prose.lint.engine import lint\n"
        "rules, text = find_pack('korean').lint.compiled, sys.stdin.read()\n"
        "start = time.process_time(); lint(text, sys.argv[1], rules)\n"
        "print(time.process_time() - start)"
    )
    given = text.encode()
    seconds = [float(home.run([home.python, "-c", code, name], given)[1]) for _ in range(3)]
    return len(given) / 1e6 / statistics.median(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--python", type=Path, help="of a regular install to use instead")
    parser.add_argument("--ccstatusline", metavar="PROGRAM", help="an npm install of it")
    parser.add_argument("--watcher", action="store_true", help="takes two more minutes")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        python = arguments.python or install(Path(scratch))
        homes = {
            scale: Home(python, Path(scratch, f"x{scale}"), arguments.rounds) for scale in SCALES
        }
        columns = [list(measure(home, scale, arguments)) for scale, home in homes.items()]
    print("| Measure | Usual size | Ten times | Target at usual size |\n|---|--:|--:|---|")
    for (name, usual, target), (_, large, _) in zip(*columns, strict=True):
        print(f"| {name} | {usual:.2f} | {large:.2f} | {target} |")


if __name__ == "__main__":
    main()
