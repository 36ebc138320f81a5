"""Turns whatever goes wrong in a command into a message and an exit code."""

import io
import os
import sys
import traceback
from collections.abc import Callable

from ..core import failures, folders
from ..errors import SpragError
from .output import render
from .output.result import Block, Say, Verbatim


def guarded(command: Callable[[], object], failure_code: int = 1) -> None:
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115 - a script may have closed it
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        command()
        return
    except SpragError as error:
        _report(error.cause, error.remedy)
    except BrokenPipeError:
        pass  # The reader left, as `head` does.
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        if isinstance(error, FileNotFoundError) and not error.filename:  # from os.getcwd
            error.filename = "The current folder"
        place = f"{error.filename}: " if error.filename else ""
        _report(
            f"{place}{error.strerror or error}.",
            "Check the path, its permissions and the free disk space, then run the command again.",
        )
    except Exception as error:
        failures.log(folders.state(), "command", traceback.format_exc()[-3500:])
        _report(
            f"Unexpected {type(error).__name__}: {error}",
            f"This is a bug in sprag. The details are in {folders.state()}{os.sep}{failures.LOG}.",
        )
    try:
        sys.stdout.flush()
    except OSError:
        # Python would complain again as it flushes at exit, and change the exit code.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(failure_code)


def _report(cause: str, remedy: str) -> None:
    blocks: list[Block] = [Say(f"error: {cause}", "error")]
    if remedy:
        blocks.append(Verbatim(remedy) if "\n" in remedy else Say(remedy))
    render.write(blocks, sys.stderr)
