"""The watcher's loop: it stats the files that may have changed, and runs a pass when one has."""

import time

from ..errors import SpragError
from .agenda import Agenda
from .log import log
from .pass_report import Stamps, run_pass
from .watches import open_watches

TICK_SECONDS = 1.0
POLLING_TICK_SECONDS = 0.5
QUICK_TICK_SECONDS = 0.1
QUICK_SECONDS = 10.0
_QUIET_SECONDS = 0.03
_LONGEST_BURST_SECONDS = 0.5
_LONGEST_RETRY_SECONDS = 300.0


class Loop:
    def __init__(self) -> None:
        self.watches = open_watches()
        self._agenda = Agenda()
        self._quick_until = 0.0
        self._retry_seconds = 1.0
        self._last_failure = ""
        self._has_passed = False

    def wake(self) -> None:
        self.watches.wake()

    @property
    def tick(self) -> float:
        if time.monotonic() < self._quick_until:
            return QUICK_TICK_SECONDS
        return POLLING_TICK_SECONDS if self.watches.polling else TICK_SECONDS

    def sleep(self) -> None:
        self.watches.wait(self.tick)

    def step(self) -> None:
        changed = self._agenda.changed(self.watches.suspects())
        if not changed and not self._agenda.is_due:
            return
        changed = self._after_burst(changed)
        # A folder that has just gone is often made again, and not every system tells of that.
        if self._agenda.has_lost_a_folder(changed):
            self._quick_until = time.monotonic() + QUICK_SECONDS
        try:
            result = run_pass(self._agenda.request(), first=not self._has_passed)
        except SpragError as error:
            if str(error) != self._last_failure:
                log.error("A check of the settings failed: %s", error)
            self._last_failure = str(error)
            self._retry_seconds = min(2 * self._retry_seconds, _LONGEST_RETRY_SECONDS)
            self._agenda.put_off(changed, self._retry_seconds)
        else:
            self._retry_seconds, self._last_failure = 1.0, ""
            self._has_passed = True
            self._agenda.take(result)
            changed |= result.stamps
            for note in result.notes:
                log.info("%s", note)
        self.watches.follow(self._agenda.files, urgent=self._agenda.urgent, renewed=changed)
        self.wake()  # More may be due, or a file may have changed before its watch was set.

    def _after_burst(self, changed: Stamps) -> Stamps:
        """One save is often several writes."""
        deadline = time.monotonic() + _LONGEST_BURST_SECONDS
        while changed and time.monotonic() < deadline:
            time.sleep(_QUIET_SECONDS)
            earlier, changed = changed, self._agenda.changed({*changed, *self.watches.suspects()})
            if changed == earlier:
                break
        return changed
