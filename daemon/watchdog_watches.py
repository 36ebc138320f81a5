"""Events on macOS, which only wake the loop early. Every file is still looked at.

That sidesteps watchdog's traps: a watch that dies without a word costs one tick, and is replaced.
"""

import os
import queue
from collections.abc import Iterable
from contextlib import suppress

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver, ObservedWatch

from . import runtime
from .log import log_polling

MOST_FOLDERS = 8  # watchdog runs a thread for each

# Opening and closing are left out, or reading a file would wake us.
_EVENTS: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileDeletedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
]


class WatchdogWatches(events.FileSystemEventHandler):
    def __init__(self) -> None:
        self.polling = False
        # Unlike an Event, a SimpleQueue may be used from a signal handler.
        self._wakes: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._files: list[str] = []
        self._names: frozenset[str] = frozenset()
        self._observer: BaseObserver | None = None
        self._watched: dict[str, tuple[int, ObservedWatch]] = {}  # by folder, with its inode

    def dispatch(self, event: events.FileSystemEvent) -> None:
        for path in (event.src_path, event.dest_path):
            if os.path.basename(path) in self._names:
                self.wake()

    def follow(
        self, files: Iterable[str], *, urgent: Iterable[str], renewed: Iterable[str]
    ) -> None:
        """Watches an urgent file's folder and, for a link, that of the file that it leads to."""
        self._files = list(files)
        if runtime.IS_WINDOWS:
            # A watch holds its folder open, so the user could not rename or replace a project.
            self.polling = True
            return
        ends = {end for file in urgent for end in (file, os.path.realpath(file))}
        self._names = frozenset(map(os.path.basename, ends))
        try:
            self._schedule(_busiest({os.path.realpath(os.path.dirname(end)) for end in ends}))
        except (OSError, RuntimeError) as error:  # out of watches, instances or threads
            self.polling = log_polling(self.polling, error)
            self.close()
        else:
            self.polling = log_polling(self.polling, None)

    def suspects(self) -> Iterable[str]:
        return self._files

    def wait(self, seconds: float) -> None:
        with suppress(queue.Empty):
            self._wakes.get(timeout=seconds)

    def wake(self) -> None:
        if self._wakes.empty():
            self._wakes.put(None)

    def close(self) -> None:
        if self._observer is not None:
            self._observer.stop()
        self._observer = None
        self._watched.clear()

    def _schedule(self, wanted: dict[str, int]) -> None:
        if self._observer is None:
            self._observer = Observer()
            self._observer.start()
        # A folder that is deleted and made again often gets its old inode, but its emitter ends.
        alive = {emitter.watch for emitter in self._observer.emitters if emitter.is_alive()}
        for folder, (inode, watch) in list(self._watched.items()):
            if wanted.get(folder) != inode or watch not in alive:
                self._observer.unschedule(watch)
                del self._watched[folder]
        for folder in wanted.keys() - self._watched.keys():
            with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
                watch = self._observer.schedule(self, folder, event_filter=_EVENTS)
                self._watched[folder] = (wanted[folder], watch)


def _busiest(folders: Iterable[str]) -> dict[str, int]:
    """The folders that changed last, with their inodes."""
    found = {}
    for folder in folders:
        with suppress(OSError):
            found[folder] = os.stat(folder)
    latest = sorted(found, key=lambda folder: found[folder].st_mtime, reverse=True)
    return {folder: found[folder].st_ino for folder in latest[:MOST_FOLDERS]}
