"""Prints the status line: the user's own line, if we wrap one, and the chip."""

import os
import sys

from ...core import failures, fast_json, own_command, plan_file
from .. import streams
from ..arguments import Arguments
from . import chip

NESTED_VARIABLE = "SPRAG_INSIDE_STATUS_LINE"
_USUAL_TIMEOUT = 3.0
# A script that asks for the bare chip may hold standard input open without writing to it.
_INPUT_WAIT = 0.25


def show(arguments: Arguments) -> None:
    raw = streams.read_input() if arguments.wrapped or _input_arrives() else b""
    timeout = _USUAL_TIMEOUT
    try:
        plan = plan_file.load(arguments.config, arguments.state)
        timeout = plan["line_timeout"]
        style = arguments.style or plan["chip_style"]
        payload = fast_json.parse_object(raw.decode(errors="replace")) or {}
        line = chip.render(plan, payload, arguments.state, style)
    except Exception as error:
        failures.log(arguments.state, "statusline", f"{type(error).__name__}: {error}")
        line = chip.warning("sprag failed: sprag doctor", arguments.style)
    if arguments.wrapped and NESTED_VARIABLE not in os.environ:
        from .user_line import add_chip, run_line

        environment = {**os.environ, NESTED_VARIABLE: "1"}
        command = own_command.unescaped(arguments.wrapped)
        line = add_chip(run_line(command, raw, environment, timeout), line)
    if line:
        streams.write_output(line)


def _input_arrives() -> bool:
    """False only if standard input stays open and silent."""
    try:
        if sys.platform != "win32":
            import select

            return bool(select.select([sys.stdin], [], [], _INPUT_WAIT)[0])
        # There, `select` takes only sockets.
        import _winapi
        import msvcrt
        import time

        pipe, deadline = msvcrt.get_osfhandle(sys.stdin.fileno()), time.monotonic() + _INPUT_WAIT
        while not _winapi.PeekNamedPipe(pipe)[0]:
            if time.monotonic() > deadline:
                return False
            time.sleep(0.005)
    except (AttributeError, OSError, TypeError, ValueError):
        pass  # It is closed, or no pipe, so reading it cannot hang.
    return True
