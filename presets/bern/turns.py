"""Lets one request at a time reach a site, with a pause between them, across processes."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import filelock

from ...errors import SpragError

LONGEST_REST = 3600.0  # no header, and no change of the clock, shuts us out for longer
_QUEUE_SECONDS = 120


class Turns:
    """`folder` holds a lock and the earliest time for the next request.

    If it cannot be written, the requests of this process are still spaced.
    """

    def __init__(self, folder: Path, spacing: float) -> None:
        self._folder = folder
        self._spacing = spacing
        self._not_before = 0.0

    @contextmanager
    def take(self) -> Iterator[float]:
        """Holds the turn, and gives the seconds to wait before using it."""
        with ExitStack() as held:
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
                held.enter_context(filelock.FileLock(self._folder / "turn.lock", _QUEUE_SECONDS))
            except filelock.Timeout:
                raise SpragError(
                    "Another sprag command is still using this site.",
                    "Try again when it has finished.",
                ) from None
            except (OSError, NotImplementedError):
                pass
            self._not_before = max(self._not_before, self._read())
            try:
                yield max(0.0, self._not_before - time.time())
            finally:
                self.rest(self._spacing)
                with suppress(OSError):
                    (self._folder / "not-before").write_text(repr(self._not_before), "ascii")

    def rest(self, seconds: float) -> None:
        """Puts off the next request, whoever makes it. Call this while holding the turn."""
        self._not_before = max(self._not_before, time.time() + min(seconds, LONGEST_REST))

    def _read(self) -> float:
        try:
            moment = float((self._folder / "not-before").read_text("ascii"))
        except (OSError, ValueError):
            return 0.0
        return moment if moment <= time.time() + LONGEST_REST else 0.0
