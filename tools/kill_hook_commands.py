"""Kills `sprag hooks add`, `disable`, `enable` and `remove`, then checks that no hook was lost.

Usage: python tools/kill_hook_commands.py [--kills 50] [--seed 1] [CASE ...]

Each case is killed before each of its file operations in turn, and then at random moments between
them. Needs fork, so not on Windows. Everything happens in a temporary home.
"""

from __future__ import annotations

import argparse
import io
import json
import os
import random
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from sprag.cli import entry
from sprag.config import files
from sprag.config.paths import Scope
from sprag.config.saved_hooks import id_in, read_saved
from sprag.config.settings.hook_identity import by_fingerprint
from sprag.config.targets import Target, target_for

_LONGEST_DELAY = 0.002  # seconds after an operation; about the time to the next one


def _group(*words: str, **keys: str) -> dict[str, Any]:
    return {**keys, "hooks": [{"type": "command", "command": f"echo {word}"} for word in words]}


_HOOKS = {"PreToolUse": [_group("하나", "two", matcher="Bash")], "Stop": [_group("three")]}
_SETTINGS = json.dumps({"model": "opus", "hooks": _HOOKS}, indent="\t", ensure_ascii=False)
_BLOCK = json.dumps({"hooks": {"Stop": [_group("new")], "SessionEnd": [_group("newer")]}})


class Case(NamedTuple):
    """Each command is the words after `sprag hooks`. `@two` is the id of the hook `echo two`."""

    command: str
    undo: str = ""  # gives the first bytes back
    before: tuple[str, ...] = ()
    scope: Scope = Scope.USER
    settings: str | None = _SETTINGS


CASES = {
    "add": Case("add block.json", "remove @new @newer"),
    "add-keep": Case("add block.json --keep", "remove @new @newer", ("keep @two",)),
    "add-to-no-file": Case(
        "add block.json --keep --scope project", "remove @new @newer", (), Scope.PROJECT, None
    ),
    "add-disabled": Case(
        "add block.json", "remove @new @newer", ("add block.json", "disable @new")
    ),
    "disable": Case("disable @하나 @three", "enable @three @하나"),
    "disable-kept": Case("disable @two", "enable @two", ("keep @two @three",)),
    "disable-second": Case("disable @two", "enable @하나 @two", ("disable @하나",)),
    "enable": Case("enable @하나 @three", before=("disable @하나 @three",)),
    "enable-one": Case("enable @two", "enable @하나", ("keep @two", "disable @하나 @two")),
    "remove": Case("remove @two @three"),
    "remove-kept": Case("remove @new @newer", before=("add block.json --keep",)),
    "remove-disabled": Case("remove @two @three", before=("disable @하나 @two",)),
    "remove-the-file": Case(
        "remove @new @newer", "", ("add block.json --scope project",), Scope.PROJECT, None
    ),
}


class State(NamedTuple):
    settings: bytes | None
    copies: dict[str, int]  # by id, of the hooks in the settings
    disabled: set[str]
    kept: set[str]
    leftovers: list[Path]  # beside the settings

    @property
    def safe(self) -> set[str]:
        return self.copies.keys() | self.disabled


class Trial:
    """One case in a home of its own, which is put back to the same state before each kill."""

    def __init__(self, case: Case, home: Path) -> None:
        self._case, self._home, self._copy = case, home, home.with_name("copy")
        self._target: Target = target_for(case.scope, Path.cwd())
        self._ids = {
            copies[0].handler["command"].replace("echo ", "@"): id_in(self._target, name)
            for text in (_SETTINGS, _BLOCK)
            for name, copies in by_fingerprint(json.loads(text)).items()
        }
        Path("block.json").write_text(_BLOCK)
        if case.settings is not None:
            self._target.path.parent.mkdir(exist_ok=True)
            self._target.path.write_bytes(case.settings.encode())
        self._first = self._state().settings
        for command in case.before:
            self._must_run(command)
        shutil.copytree(home, self._copy)
        self._start = self._state()
        self._must_run(case.command)
        self._end = self._state()
        assert self._end != self._start, "the command does nothing"

    def kill(self, number: int, delay: float | None = None) -> str | None:
        """Before this operation, or `delay` after its start. None if the command ended first."""
        shutil.rmtree(self._home)
        shutil.copytree(self._copy, self._home)
        os.chdir(self._home / "project")
        if not _killed(lambda: self._run(self._case.command), number, delay):
            assert self._state() == self._end, "the command failed without a kill"
            return None
        try:
            return self._check_recovery()
        except AssertionError as error:
            error.add_note(f"`{self._case.command}` was killed at file operation {number}.")
            raise

    def _check_recovery(self) -> str:
        start, now, end = self._start, self._state(), self._end
        assert now.settings in (start.settings, end.settings), "the settings are torn"
        assert start.safe & end.safe <= now.safe, "a hook is lost"
        assert start.kept & end.kept <= now.kept, "a hook is no longer kept"
        assert set(now.copies.values()) <= {1}, "a hook is there twice"
        verb, *words = self._case.command.split()
        if verb == "remove":  # A hook that is already removed has no id any more.
            words = [word for word in words if self._ids[word] in now.safe | now.kept]
        if words:
            self._must_run(" ".join([verb, *words]))
            assert (again := self._state()) == end, f"the second run left {again}, not {end}"
        else:
            assert now._replace(leftovers=[]) == end
        if self._case.undo:
            self._must_run(self._case.undo)
            assert self._state().settings == self._first, "the first bytes did not come back"
            assert not (left := self._leftovers(self._home)), f"the next write left {left}"
        return "not begun" if now == start else "finished" if now == end else "half done"

    def _state(self) -> State:
        path, saved = self._target.path, read_saved()
        raw = path.read_bytes() if path.exists() else None
        present = by_fingerprint(json.loads(raw) if raw is not None else {})
        is_folder_left = raw is None and path.parent.exists()
        return State(
            raw,
            {id_in(self._target, name): len(copies) for name, copies in present.items()},
            {hook.id for hook in saved if hook.is_disabled},
            {hook.id for hook in saved if hook.is_kept},
            [path.parent] if is_folder_left else self._leftovers(path.parent),
        )

    def _leftovers(self, folder: Path) -> list[Path]:
        return [*folder.rglob("*.sprag-tmp-*"), *folder.rglob(f"{self._target.path.name}.lock")]

    def _must_run(self, command: str) -> None:
        code, said = self._run(command)
        assert code == 0, said

    def _run(self, command: str) -> tuple[object, str]:
        words = ["sprag", "hooks", *(self._ids.get(word, word) for word in command.split())]
        said = io.TextIOWrapper(io.BytesIO(), "utf-8")
        code: object = 0
        with patch.object(sys, "argv", words), redirect_stdout(said), redirect_stderr(said):
            try:
                entry.main()
            except SystemExit as end:
                code = end.code or 0
        said.seek(0)
        return code, said.read()


@contextmanager
def trial(name: str) -> Iterator[Trial]:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch).resolve() / "home"
        (home / "project").mkdir(parents=True)
        variables = {"HOME": str(home), "SPRAG_MANAGED_DIR": str(home / "managed")}
        variables["PATH"] = os.defpath
        with patch.dict(os.environ, variables, clear=True), chdir(home / "project"):
            yield Trial(CASES[name], home)


def _killed(work: Callable[[], object], number: int, delay: float | None) -> bool:
    """Forks, and sends SIGKILL once the child tells that it has reached the operation."""
    reader, writer = os.pipe()
    if not (pid := os.fork()):
        try:
            files._lock_at.cache_clear()  # filelock refuses a lock that was made before the fork.
            sys.addaudithook(_telling(writer, number, waits=delay is None))
            work()
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(0)
    os.close(writer)
    if os.read(reader, 1):
        time.sleep(delay or 0)
        os.kill(pid, signal.SIGKILL)
    os.close(reader)
    return os.WIFSIGNALED(os.waitpid(pid, 0)[1])


def _telling(pipe: int, number: int, *, waits: bool) -> Callable[[str, tuple[Any, ...]], None]:
    """Python raises an audit event just before each operation, whichever code asks for it."""
    numbers = count(1)

    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        if _changes_a_file(event, arguments) and next(numbers) == number:
            os.write(pipe, b"!")
            if waits:
                signal.pause()

    return on_event


def _changes_a_file(event: str, arguments: tuple[Any, ...]) -> bool:
    if event == "open":
        # `open` with an opener raises the event twice, and only `os.open` gives no mode.
        path, mode, flags = arguments
        is_repeat = mode is not None and flags & os.O_EXCL
        is_lock = str(path).endswith(".lock") and os.path.exists(path)
        return bool(flags & (os.O_WRONLY | os.O_RDWR)) and not (is_repeat or is_lock)
    if event in ("os.mkdir", "os.remove"):
        return os.path.lexists(arguments[0]) == (event == "os.remove")
    return event in ("os.rename", "os.rmdir")


def kill_at_each_operation(run: Trial) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    while outcome := run.kill(outcomes.total() + 1):
        outcomes[outcome] += 1
    return outcomes


def kill_at_random(run: Trial, operations: int, kills: int, chance: random.Random) -> Counter[str]:
    moments = ((chance.randint(1, operations), chance.random()) for _ in range(kills))
    return Counter(run.kill(at, part * _LONGEST_DELAY) or "too late" for at, part in moments)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--kills", type=int, default=50, help="at random moments, for each case")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.cases) - set(CASES):
        parser.error(f"unknown case {unknown.pop()}; choose from {', '.join(CASES)}")
    if not __debug__:
        sys.exit("The checks are assertions, so run this without -O.")
    chance = random.Random(options.seed)
    for name in options.cases or CASES:
        with trial(name) as run:
            in_turn = kill_at_each_operation(run)
            at_random = kill_at_random(run, in_turn.total(), options.kills, chance)
        print(f"{name}: in turn {dict(in_turn)}, at random {dict(at_random)}", flush=True)
    print("No hook was lost or doubled, and running the command again finished it every time.")


if __name__ == "__main__":
    main()
