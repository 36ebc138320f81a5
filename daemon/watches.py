"""File system events. They only say where to look: the loop trusts nothing but `stat`."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Protocol


class Watches(Protocol):
    polling: bool  # the system has refused a watch

    def follow(
        self, files: Iterable[str], *, urgent: Iterable[str], renewed: Iterable[str]
    ) -> None:
        """From now on these are the files. Those that are `renewed` may lead elsewhere now."""

    def suspects(self) -> Iterable[str]:
        """The files that may have changed since the last call."""

    def wait(self, seconds: float) -> None:
        """Returns early on an event that concerns one of the files, or on `wake`."""

    def wake(self) -> None:
        """May be called from a signal handler."""

    def close(self) -> None: ...


def open_watches() -> Watches:
    if sys.platform == "linux":
        with suppress(ImportError):  # An editable install gains no dependency when it is updated.
            from .inotify_watches import InotifyWatches

            return InotifyWatches()
    from .watchdog_watches import WatchdogWatches

    return WatchdogWatches()
