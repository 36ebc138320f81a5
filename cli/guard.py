"""Turns whatever goes wrong in a command into a message and an exit code."""

from __future__ import annotations

import io
import os
import sys
import traceback
from collections.abc import Callable
from typing import NoReturn

from ..errors import SpragError
from ..hooks import failures, folders
from . import render
from .result import Block, Say, Verbatim


def guarded(command: Callable[[], object]) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        command()
    except SpragError as error:
        _fail(error.cause, error.remedy)
    except BrokenPipeError:
        # The reader left, as `head` does. Python would complain again while it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        _fail(
            f"{place}{error.strerror or error}.",
            "Check the path, its permissions and the free disk space, then run the command again.",
        )
    except Exception as error:
        failures.log(folders.state(), "command", traceback.format_exc()[-3500:])
        _fail(
            f"Unexpected {type(error).__name__}: {error}",
            f"This is a bug in sprag. The details are in {folders.state()}{os.sep}{failures.LOG}.",
        )


def _fail(cause: str, remedy: str) -> NoReturn:
    blocks: list[Block] = [Say(f"error: {cause}", "error")]
    if remedy:
        blocks.append(Verbatim(remedy) if "\n" in remedy else Say(remedy))
    render.write(blocks, sys.stderr)
    sys.exit(1)
