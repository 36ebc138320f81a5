"""The watcher's log: one line an entry, masked, and rotated."""

import logging
import os
import re
import sys
from contextlib import suppress
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from ..core import held_files
from ..core.held_files import COMMAND_SECONDS, HOOK_SECONDS
from ..core.secrets import mask
from . import runtime

MAX_BYTES = 256 * 1024
_ENTRY_CHARACTERS = 4000

log = logging.getLogger("sprag.watcher")


class _SafeFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = mask(super().format(record))[:_ENTRY_CHARACTERS]
        text = re.sub(r"##(?=\w*\[)", r"#\\u0023", text)  # A CI runner would obey it in a name.
        return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


class _PrivateFile(RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        descriptor = held_files.open_to_write(self.baseFilename, os.O_APPEND, HOOK_SECONDS)
        return open(descriptor, "a", encoding="utf-8")

    def doRollover(self) -> None:
        """A log that someone is reading grows until they let go. No entry is dropped for it."""
        self._let_go()
        with suppress(OSError):
            held_files.replace(self.baseFilename, f"{self.baseFilename}.1", HOOK_SECONDS)

    def emit(self, record: logging.LogRecord) -> None:
        super().emit(record)
        self._let_go()  # Opened for each entry, so that a log which someone deleted starts again.

    def _let_go(self) -> None:
        if self.stream:
            self.stream.close()
            self.stream = None


def open_log(*, echo: bool) -> None:
    """`echo` repeats the entries on standard output."""
    handlers: list[logging.Handler] = [
        _PrivateFile(runtime.log_file(), maxBytes=MAX_BYTES, backupCount=1, delay=True)
    ]
    if echo:
        handlers.append(logging.StreamHandler(sys.stdout))
    for handler in handlers:
        handler.setFormatter(_SafeFormatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        log.addHandler(handler)
    log.setLevel(logging.INFO)
    logging.raiseExceptions = False  # A full disk must not stop the repairs.


def log_polling(was_polling: bool, refusal: Exception | None) -> bool:
    """Says when file events stop or start to work. Returns whether the watcher has to poll."""
    if refusal and not was_polling:
        log.warning("No file events (%s). Polling instead.", refusal)
    elif was_polling and not refusal:
        log.info("File events work again.")
    return refusal is not None


def last_lines(count: int) -> list[str]:
    current = runtime.log_file()
    lines = []
    for path in (Path(f"{current}.1"), current):
        with suppress(FileNotFoundError), held_files.open_to_read(path, COMMAND_SECONDS) as file:
            lines += file.read().decode("utf-8", "replace").splitlines()
    return lines[-count:] if count else []
