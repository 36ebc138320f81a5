"""The watcher's loop: it stats the files, and runs a pass when one has changed."""

import queue
import time
from contextlib import suppress

from ..core.stamps import NO_FOLDER, stamp
from ..errors import SpragError
from .log import log
from .pass_report import PassReport, run_pass
from .watches import Watches

TICK_SECONDS = 1.0
POLLING_TICK_SECONDS = 0.5
QUICK_TICK_SECONDS = 0.1
QUICK_SECONDS = 10.0
_QUIET_SECONDS = 0.03
_LONGEST_BURST_SECONDS = 0.5
_LONGEST_RETRY_SECONDS = 300.0


class Loop:
    def __init__(self) -> None:
        # Unlike an Event, a SimpleQueue may be used from a signal handler.
        self._wakes: queue.SimpleQueue[None] = queue.SimpleQueue()
        self.watches = Watches(self.wake)
        self._report = PassReport()
        self._due = 0.0
        self._quick_until = 0.0
        self._retry_seconds = 1.0
        self._has_passed = False

    def wake(self) -> None:
        if self._wakes.empty():
            self._wakes.put(None)

    @property
    def tick(self) -> float:
        if time.monotonic() < self._quick_until:
            return QUICK_TICK_SECONDS
        return POLLING_TICK_SECONDS if self.watches.polling else TICK_SECONDS

    def sleep(self) -> None:
        with suppress(queue.Empty):
            self._wakes.get(timeout=self.tick)

    def step(self) -> None:
        stamps = self._stamps()
        if stamps == self._report.stamps and time.monotonic() < self._due:
            return
        stamps = self._after_burst(stamps)
        earlier = self._report.stamps
        try:
            self._report = run_pass(first=not self._has_passed)
        except SpragError as error:
            log.error("A pass failed: %s", error)
            self._retry_seconds = min(2 * self._retry_seconds, _LONGEST_RETRY_SECONDS)
            self._report = PassReport(stamps, self._report.urgent, again_in=self._retry_seconds)
        else:
            self._retry_seconds = 1.0
            self._has_passed = True
        self._due = time.monotonic() + self._report.again_in
        # A folder that has just gone is often made again, and no event tells of that.
        if _has_lost_a_folder(earlier, self._report.stamps):
            self._quick_until = time.monotonic() + QUICK_SECONDS
        for note in self._report.notes:
            log.info("%s", note)
        self.watches.follow(self._report.urgent)
        self.wake()  # A file may have changed before its watch was set.

    def _stamps(self) -> dict[str, str]:
        return {path: stamp(path) for path in self._report.stamps}

    def _after_burst(self, stamps: dict[str, str]) -> dict[str, str]:
        """One save is often several writes."""
        deadline = time.monotonic() + _LONGEST_BURST_SECONDS
        while time.monotonic() < deadline:
            time.sleep(_QUIET_SECONDS)
            earlier, stamps = stamps, self._stamps()
            if stamps == earlier:
                break
        return stamps


def _has_lost_a_folder(earlier: dict[str, str], now: dict[str, str]) -> bool:
    return any(seen != NO_FOLDER and now.get(path) == NO_FOLDER for path, seen in earlier.items())
