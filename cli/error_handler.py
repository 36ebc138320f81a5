"""Turns whatever goes wrong in a command into a message and an exit code."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress

from ..core import failures, folders
from ..core.held_files import HeldError
from ..core.output_streams import prepare_output
from ..errors import SpragError
from .output import render
from .output.result import error_blocks


def guarded(command: Callable[[], object], failure_code: int = 1) -> None:
    prepare_output()
    try:
        try:
            command()
        finally:
            render.flush(sys.stdout)  # At exit, a failure would be Python's to report.
        return
    except SpragError as error:
        _report(error.cause, error.remedy)
    except BrokenPipeError:
        pass  # The reader left, as `head` does.
    except KeyboardInterrupt:
        sys.exit(130)
    except HeldError as error:
        _report(f"{error}.", error.remedy)
    except OSError as error:
        if isinstance(error, FileNotFoundError) and not error.filename:  # from os.getcwd
            error.filename = "The current folder"
        place = f"{error.filename}: " if error.filename else ""
        _report(
            f"{place}{error.strerror or error}.",
            "Check the path, its permissions and the free disk space, then run the command again.",
        )
    except Exception as error:
        import traceback

        from ..core.secrets import mask

        failures.log(folders.state(), "command", mask(traceback.format_exc())[-3500:])
        _report(
            mask(f"Unexpected {type(error).__name__}: {error}"),
            f"This is a bug in sprag. The details are in {folders.state()}{os.sep}{failures.LOG}.",
        )
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            # Python would complain again as it flushes at exit, and change the exit code.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(failure_code)


def _report(cause: str, remedy: str) -> None:
    with suppress(SpragError, BrokenPipeError):  # Then the exit code has to say it all.
        render.write(error_blocks(cause, remedy), sys.stderr)
