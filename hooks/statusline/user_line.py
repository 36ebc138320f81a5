"""Runs the user's own status line command, and puts the chip beside what it prints."""

import os
import re
import signal
import subprocess
import sys
import threading

from ...clients.claude.shells import shell_call
from ...core.terminal_width import width

_MAX_BYTES = 64 * 1024
_STYLES_AND_LINKS = r"\x1b\[[0-9;]*m|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)"
_MARGIN = 6  # the client indents the line and cuts it short of the edge


def run_line(command: str, given: bytes, environment: dict[str, str], timeout: float) -> str:
    """What `command` printed before it ended, failed or ran out of time."""
    try:
        child = subprocess.Popen(
            shell_call(command, environment),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            env=environment,
            start_new_session=True,
        )
    except (OSError, ValueError):
        return ""

    def leave(*_: object) -> None:
        _kill(child)
        os._exit(0)

    for name in ("SIGTERM", "SIGINT", "SIGHUP"):  # The client cancels a run that is in flight.
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), leave)
    output = bytearray()
    # Threads, since the command need not read, and may leave a child that holds its output open.
    threading.Thread(target=_feed, args=(child, given), daemon=True).start()
    reader = threading.Thread(target=_collect, args=(child, output), daemon=True)
    reader.start()
    try:
        child.wait(timeout)
    except subprocess.TimeoutExpired:
        _kill(child)
    reader.join(0.2)
    return output.decode("utf-8", "replace").rstrip("\r\n")


def add_chip(line: str, chip: str) -> str:
    """On the last row if it fits there. A line that already shows the chip gets no second one."""
    if not line.strip():
        return chip
    if not chip or (chip.startswith(("✍", "⚠", "\x1b")) and chip in line):
        return line
    columns = os.environ.get("COLUMNS", "")
    joined = line.rpartition("\n")[2] + "  " + chip
    fits = (
        not columns.isdecimal()
        or width(re.sub(_STYLES_AND_LINKS, "", joined)) <= int(columns) - _MARGIN
    )
    reset = "\x1b[0m" if "\x1b[" in line and not line.endswith("\x1b[0m") else ""
    return line + reset + ("  " if fits else "\n") + chip


def _feed(child: subprocess.Popen[bytes], given: bytes) -> None:
    try:
        if child.stdin:
            with child.stdin:
                while given:
                    given = given[child.stdin.write(given) :]
    except OSError:
        pass  # It did not want its input.


def _collect(child: subprocess.Popen[bytes], output: bytearray) -> None:
    while child.stdout and len(output) < _MAX_BYTES and (chunk := child.stdout.read(4096)):
        output += chunk


def _kill(child: subprocess.Popen[bytes]) -> None:
    try:
        if sys.platform == "win32":
            # Git's bash.exe only starts the real one, and Windows has no process groups to end.
            taskkill = os.path.join(os.environ.get("SYSTEMROOT", ""), "System32", "taskkill.exe")
            subprocess.run([taskkill, "/F", "/T", "/PID", str(child.pid)], capture_output=True)
            child.kill()
        else:
            os.killpg(child.pid, signal.SIGKILL)
    except OSError:
        pass  # It has ended by itself.
