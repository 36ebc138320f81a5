"""Runs a command hook within its time, and ends all of its processes if it takes longer."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO

from .answer import MOST_BYTES, Answer
from .launch import HookLaunch

if sys.platform == "win32":
    from .windows_job import ProcessFamily
else:
    from .process_group import ProcessFamily

# After the hook has exited, the client reads on until its output has been quiet for this long.
_QUIET_SECONDS = 0.5
_STEP_SECONDS = 0.1

Report = Callable[[int, int], None]  # gets the seconds that have passed, and the timeout


class _Collector(threading.Thread):
    """Reads past the limit too, or else the hook would wait for us."""

    def __init__(self, stream: IO[bytes] | None) -> None:
        super().__init__(daemon=True)
        self._stream = stream
        self.kept = bytearray()
        self.size = 0
        self.last_heard = 0.0
        self.start()

    def run(self) -> None:
        assert self._stream
        with self._stream:
            while chunk := self._stream.read(65536):
                self.kept += chunk[: MOST_BYTES - len(self.kept)]
                self.size, self.last_heard = self.size + len(chunk), time.monotonic()


def run_command(launch: HookLaunch, given: bytes, report: Report) -> Answer:
    if not os.path.isdir(launch.folder):
        return Answer(
            error=f"Cannot start the hook: its project's folder {launch.folder} no longer exists."
        )
    start = time.monotonic()
    try:
        child = subprocess.Popen(
            launch.words,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=launch.folder,
            env=launch.environment,
            start_new_session=True,
            creationflags=ProcessFamily.CREATION_FLAGS,
        )
    except (OSError, ValueError) as error:
        return Answer(error=_start_error(launch.words[0], error))
    family = ProcessFamily(child)
    out, err = _Collector(child.stdout), _Collector(child.stderr)
    threading.Thread(target=_feed, args=(child.stdin, given), daemon=True).start()
    exited = threading.Thread(target=child.wait, daemon=True)
    exited.start()
    deadline, is_over = start + launch.timeout, False
    try:
        with _exiting_on_signals():
            while exited.is_alive() and (left := deadline - time.monotonic()) > 0:
                report(int(time.monotonic() - start), round(launch.timeout))
                exited.join(min(left, _STEP_SECONDS))
            is_over = not exited.is_alive() and _drained([out, err], deadline)
    finally:
        duration = round((time.monotonic() - start) * 1000)
        if not is_over:
            family.end()
    return Answer(
        exit_code=child.returncode if is_over else None,
        stdout=bytes(out.kept).decode(errors="replace"),
        stderr=bytes(err.kept).decode(errors="replace"),
        duration_ms=duration,
        timed_out=not is_over,
        is_cut=max(out.size, err.size) > MOST_BYTES,
        has_left_child=is_over and (out.is_alive() or err.is_alive()),
    )


def _start_error(program: str, error: OSError | ValueError) -> str:
    cause = error.strerror if isinstance(error, OSError) else error
    said = f"Cannot start {program}: {cause}."
    if isinstance(error, FileNotFoundError) and os.path.isfile(program):
        said += " The file is there, so check the program in its first line, and its line ends."
    return said


def _feed(stream: IO[bytes], given: bytes) -> None:
    rest = memoryview(given)
    with suppress(OSError), stream:  # A hook need not read its input.
        while rest:
            rest = rest[stream.write(rest) :]


def _drained(collectors: list[_Collector], deadline: float) -> bool:
    """False if a process in the background is still printing at the deadline."""
    exit_time = time.monotonic()
    while reading := [collector for collector in collectors if collector.is_alive()]:
        last_heard = max(exit_time, *(collector.last_heard for collector in collectors))
        if last_heard > deadline + _QUIET_SECONDS:
            return False
        if (left := last_heard + _QUIET_SECONDS - time.monotonic()) <= 0:
            break
        reading[0].join(left)
    return True


@contextmanager
def _exiting_on_signals() -> Iterator[None]:
    """The hook has a session of its own, so it would outlive a sprag that is simply ended."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    before = {n: signal.signal(n, lambda number, _: sys.exit(128 + number)) for n in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
