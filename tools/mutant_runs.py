"""Runs tests against a changed file in a copy of the checkout, for tools/mutate.py.

Each run is a fork of this process, which has imported the test libraries but nothing of sprag.
"""

from __future__ import annotations

import compileall
import enum
import gc
import importlib
import math
import os
import resource
import shutil
import signal
import sys
import sysconfig
import tempfile
import traceback
import venv
from contextlib import suppress
from pathlib import Path

import pytest

MEMORY_BYTES = 2 * 1024**3
# Limits, as multiples of the CPU time of the unmutated tests. The one on the clock is for a mutant
# that only sleeps, and is wide enough for a busy machine.
CPU_FACTOR = 4
CLOCK_FACTOR = 30
_UNMUTATED_SECONDS = 120
_PRELOADED = ("hypothesis.strategies", "filelock", "platformdirs", "tomlkit", "typer", "pdb")
_NOT_COPIED = shutil.ignore_patterns(".*", "__pycache__", "build", "venv", "*.egg-info")


class Outcome(enum.Enum):
    KILLED = "killed"
    TIMED_OUT = "timed out"
    SURVIVED = "survived"


class Checkout:
    """A copy of `source` in `folder`. It is the `sprag` of every test and of their children."""

    def __init__(self, source: Path, folder: Path) -> None:
        self._folder = folder
        self._root = folder / "src" / "sprag"
        self._log = folder / "log"
        self._seconds = float(_UNMUTATED_SECONDS)
        self._kills = _KillsFirst(folder / "killer")
        shutil.copytree(source, self._root, ignore=_NOT_COPIED)
        self._python = _interpreter_for(self._root, folder / "venv")
        for name in _PRELOADED:
            importlib.import_module(name)
        gc.freeze()

    def read(self, file: str) -> str:
        return (self._root / file).read_text("utf-8")

    def check_unmutated(self, tests: list[str]) -> None:
        """Also compiles what the tests import, and measures how long they take."""
        compileall.compile_dir(self._root, quiet=2)
        self._seconds = _UNMUTATED_SECONDS
        outcome, self._seconds = self._run(tests, is_mutated=False)
        if outcome is not Outcome.SURVIVED:
            sys.exit(f"{self._log.read_text('utf-8')}\nThe tests must pass before any mutation.")

    def try_mutant(self, file: str, mutated: str, tests: list[str]) -> Outcome:
        original = self.read(file)
        try:
            self._write(file, mutated)
            return self._run(tests, is_mutated=True)[0]
        finally:
            self._write(file, original)

    def _write(self, file: str, text: str) -> None:
        path = self._root / file
        path.write_text(text, "utf-8")
        # Python takes compiled code for current if the size and the second are the same.
        for compiled in path.parent.glob(f"__pycache__/{path.stem}.*"):
            compiled.unlink()

    def _run(self, tests: list[str], *, is_mutated: bool) -> tuple[Outcome, float]:
        """The outcome, and the CPU seconds that it took."""
        with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
            sys.stdout.flush()
            if (child := os.fork()) == 0:
                try:
                    self._confine(scratch)
                    os._exit(self._test(tests, scratch, is_mutated))
                except BaseException:
                    traceback.print_exc()
                finally:
                    os._exit(1)
            try:
                _, status, usage = os.wait4(child, 0)
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(child, signal.SIGKILL)  # whatever the tests started
        self._kills.collect()
        code = os.waitstatus_to_exitcode(status)
        if code in (-signal.SIGXCPU, -signal.SIGALRM):
            return Outcome.TIMED_OUT, self._seconds
        return Outcome.KILLED if code else Outcome.SURVIVED, usage.ru_utime + usage.ru_stime

    def _confine(self, scratch: str) -> None:
        os.setsid()
        os.nice(10)
        log = os.open(self._log, os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
        os.dup2(log, 1)
        os.dup2(log, 2)
        cpu = math.ceil(CPU_FACTOR * self._seconds)
        resource.setrlimit(resource.RLIMIT_CPU, (cpu, cpu + 5))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # macOS has no such limit
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
        signal.alarm(math.ceil(CLOCK_FACTOR * self._seconds))
        os.environ.update(HOME=scratch, TMPDIR=scratch, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
        tempfile.tempdir = scratch
        os.chdir(self._root)
        sys.executable = str(self._python)
        sys.path.insert(0, str(self._root.parent))
        if importlib.import_module("sprag").__path__ != [str(self._root)]:
            raise ImportError("another sprag hides the copy")

    def _test(self, tests: list[str], scratch: str, is_mutated: bool) -> int:
        terse = ["--tb=no"] if is_mutated else []
        options = ["-xq", "--assert=plain", "-pno:cacheprovider", f"--basetemp={scratch}/tests"]
        code = pytest.main([*options, *terse, *tests], plugins=[self._kills])
        sys.stdout.flush()
        return int(code)


class _KillsFirst:
    """A pytest plugin. A mutant is often killed by the test that killed its neighbour."""

    def __init__(self, file: Path) -> None:
        self._file = file  # how a fork names its failed test
        self._killers: list[str] = []  # the latest first

    def collect(self) -> None:
        with suppress(FileNotFoundError):
            self._killers.insert(0, self._file.read_text("utf-8"))
            self._file.unlink()

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        order = [*self._killers, *(item.nodeid for item in items)]
        items.sort(key=lambda item: order.index(item.nodeid))

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed:
            self._file.write_text(report.nodeid, "utf-8")


def _interpreter_for(root: Path, folder: Path) -> Path:
    """Hooks run under `python -E`, so only an environment can point them at the copy."""
    venv.create(folder, symlinks=True)
    site = sysconfig.get_path("purelib", "venv", {"base": str(folder)})
    paths = [str(root.parent), *filter(os.path.isdir, sys.path[1:])]
    Path(site, "copy.pth").write_text("\n".join(paths), "utf-8")
    return folder / "bin" / "python"
