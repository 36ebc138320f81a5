"""Measures the hooks, the chip, the lint, `sprag status` and the watcher, with everything on.

    python tools/bench.py [--only REGEX] [--vale PROGRAM] [--ccstatusline PROGRAM] [--watcher]

It installs this checkout into a temporary home. Each ratio is the median of CPU time over a
baseline that ran just before it. The table names the targets that are missed. POSIX only.
"""

from __future__ import annotations

import argparse
import json
import platform
import re
import statistics
import sys
import tempfile
import uuid
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

import bench_vale
import bench_watcher
from bench_home import ROOT, Home, install
from bench_inputs import (
    BERNESE,
    LIGHT,
    Case,
    cases,
    foreign_settings,
    korean_document,
    korean_source,
    write_with_terms,
)
from bench_table import SCALES, Row, Target, table

PORTABLE_LIMIT = 1.5


def rows(home: Home, scale: int, arguments: argparse.Namespace) -> Iterator[Row]:
    """Measure a row before you ask for the next one, because the settings change on the way."""
    _switch_everything_on(home, scale)
    every_case = cases(home.folder, scale)
    yield from _hook_rows(home, every_case)
    yield from _command_rows(home, scale)
    if arguments.vale:
        yield from bench_vale.rows(home, scale, arguments.vale)
    if arguments.ccstatusline:
        given = _encode({"session_id": "s", "model": {"display_name": "Model"}, "cwd": "."})
        ratio = partial(
            home.ratio,
            partial(_hook_cost, home, every_case[-1]),
            lambda: home.run(["/bin/sh", "-c", arguments.ccstatusline], given)[0],
        )
        yield Row("chip / ccstatusline", ratio, Target("under", 0.1))
    if arguments.watcher:
        yield from _watcher_rows(home)


def _switch_everything_on(home: Home, scale: int) -> None:
    """With a pack come its lint, the checks of replies and cards, the counts and the chip."""
    home.settings.parent.mkdir(parents=True)
    home.settings.write_text(foreign_settings(scale))
    packs = sorted(path.parent.name for path in ROOT.glob("presets/*/pack.toml"))
    _, output = home.run(home.sprag("install", "--json", *(f"--with={name}" for name in packs)))
    if sorted(json.loads(output)["packs_on"]["claude"]) != packs:
        raise SystemExit(f"Not every pack is on: {output!r}")


def _hook_rows(home: Home, every_case: list[Case]) -> Iterator[Row]:
    over_json = partial(home.ratio, baseline=home.python_cost("import json"))
    yield Row("bare interpreter / import json", partial(over_json, home.python_cost("pass")))
    (home.folder / "nothing.py").write_text("import os; os._exit(0)")
    floor = partial(over_json, lambda: home.run([home.python, "-m", "nothing"])[0])
    yield Row("empty module under -m / import json", floor)
    ratios = [(case, partial(over_json, partial(_hook_cost, home, case))) for case in every_case]
    for case, ratio in ratios:
        target = Target("at most", case.limit, grows=case.limit > LIGHT) if case.limit else None
        yield Row(f"{case.name} / import json", ratio, target)
    home.run(home.sprag("install", "--portable"))
    for case, ratio in ratios:
        if case.limit == LIGHT:
            target = Target("at most", PORTABLE_LIMIT)
            yield Row(f"portable: {case.name} / import json", ratio, target)
    home.run(home.sprag("install", "--no-portable"))


def _command_rows(home: Home, scale: int) -> Iterator[Row]:
    many, few = (write_with_terms(home.folder, scale, count) for count in (1000, 10))

    def command(case: Case) -> float:
        return home.run(home.sprag("korean", "lint", case.folder / "doc.md"))[0]

    for name, cost in (("write check", partial(_hook_cost, home)), ("sprag korean lint", command)):
        ratio = partial(home.ratio, partial(cost, many), partial(cost, few))
        yield Row(f"{name}, 1,000 terms / 10 terms", ratio, Target("at most", 1.3))

    huge: dict[str, object] = {"prompt": "log line 42\n" * 83_000 * scale + BERNESE}
    long_prompt = Case("long prompt", "UserPromptSubmit", huge, True, 0, home.folder)
    parse = home.python_cost("import json, sys; json.loads(sys.stdin.read())", _encode(huge))
    ratio = partial(home.ratio, partial(_hook_cost, home, long_prompt), parse)
    yield Row("1 MB prompt / parsing its JSON", ratio)
    yield Row("prompt hook, peak MiB", partial(_peak_mib, home, scale), Target("under", 25))

    typer = home.python_cost("import typer")
    ratio = partial(home.ratio, lambda: home.run(home.sprag("status"))[0], typer)
    yield Row("sprag status / import typer", ratio, Target("at most", 2.5))
    speed = partial(_lint_speed, home, korean_document(900_000 * scale), "a.md")
    yield Row("lint of 0.9 MB, MB/s", speed, Target("at least", 2))
    speed = partial(_lint_speed, home, korean_source("py", 300_000 * scale), "a.py")
    yield Row("lint of 0.3 MB of Python, MB/s", speed)
    (home.folder / "many.json").write_text(foreign_settings(100 * scale, "./hook.sh"))
    yield Row(
        "audit of 1,000 faulty handlers, CPU s",
        lambda: statistics.median(home.run(home.sprag("audit", "many.json"))[0] for _ in range(3)),
        Target("under", 1, grows=True),
    )


def _watcher_rows(home: Home) -> Iterator[Row]:
    found = cache(partial(bench_watcher.measure, str(home.python), home.env, home.settings))
    yield Row("watcher idle, MiB", lambda: found()["idle_rss_mib"], Target("under", 30))
    yield Row("watcher idle, % CPU", lambda: found()["idle_cpu_percent"], Target("under", 0.1))
    repair = Target("under", 0.5)
    yield Row("watcher median repair, s", lambda: found()["median_repair_seconds"], repair)


def _hook_cost(home: Home, case: Case) -> float:
    """In a new session each time, so that a hook that answers does so every time."""
    common = {"session_id": str(uuid.uuid4()), "cwd": str(case.folder), "prompt_id": "p"}
    home.run(home.hook("SessionStart"), _encode(common | {"source": "startup"}))
    if case.prompt:
        home.run(home.hook("UserPromptSubmit"), _encode(common | {"prompt": case.prompt}))
    if case.earlier_call:
        home.run(home.hook("PostToolUse"), _encode(common | case.earlier_call))
    seconds, output = home.run(home.hook(case.event), _encode(common | case.fields))
    if bool(output) != case.fires:
        raise SystemExit(f"{case.name}: unexpected answer {output[:200]!r}")
    return seconds


def _encode(payload: dict[str, object]) -> bytes:
    return json.dumps(payload, ensure_ascii=False).encode()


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
    parser.add_argument("--only", type=re.compile, default="", metavar="REGEX", help="of rows")
    parser.add_argument("--usual-size", action="store_true", help="leaves out ten times the size")
    parser.add_argument("--python", type=Path, help="of a regular install to use instead")
    parser.add_argument("--vale", type=bench_vale.program, metavar="PROGRAM", help="Vale 3")
    parser.add_argument("--ccstatusline", metavar="PROGRAM", help="an npm install of it")
    parser.add_argument("--watcher", action="store_true", help="takes two more minutes")
    arguments = parser.parse_args()
    targets: dict[str, Target | None] = {}
    figures: dict[str, dict[int, float]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        python = arguments.python.absolute() if arguments.python else install(Path(scratch))
        for scale in [1] if arguments.usual_size else SCALES:
            home = Home(python, Path(scratch, f"x{scale}"), arguments.rounds)
            for row in rows(home, scale, arguments):
                if arguments.only.search(row.name):
                    targets[row.name] = row.target
                    figure = figures.setdefault(row.name, {})[scale] = row.measure()
                    print(f"{row.name}, {SCALES[scale]}: {figure:.3f}", file=sys.stderr)
            if not targets:
                parser.error(
                    "--only matches no row. Some need --vale, --ccstatusline or --watcher."
                )
    print(table(targets, figures))


if __name__ == "__main__":
    main()
