"""File system events, which only wake the loop early. The loop trusts nothing but `stat`.

That sidesteps watchdog's traps: a watch that dies without a word costs one tick, and is replaced.
"""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver, ObservedWatch

from .log import log

# Opening and closing are left out, or reading a file would wake us.
_EVENTS: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileDeletedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
]


class Watches(events.FileSystemEventHandler):
    """Calls `wake`, from another thread, when one of the files may have changed."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self.polling = False  # the system has refused a watch
        self._wake = wake
        self._names: frozenset[str] = frozenset()
        self._observer: BaseObserver | None = None
        self._watched: dict[str, tuple[int, ObservedWatch]] = {}  # by folder, with its inode

    def dispatch(self, event: events.FileSystemEvent) -> None:
        for path in (event.src_path, event.dest_path):
            if os.path.basename(path) in self._names:
                self._wake()

    def follow(self, files: Iterable[str]) -> None:
        """Watches each file's folder and, for a link, the folder of the file that it leads to."""
        ends = {end for file in files for end in (file, os.path.realpath(file))}
        self._names = frozenset(map(os.path.basename, ends))
        try:
            self._schedule(_inodes({os.path.realpath(os.path.dirname(end)) for end in ends}))
        except (OSError, RuntimeError) as error:  # out of watches, instances or threads
            if not self.polling:
                log.warning("No file events (%s). Polling instead.", error)
            self.polling = True
            self.close()
        else:
            if self.polling:
                log.info("File events work again.")
            self.polling = False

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


def _inodes(folders: Iterable[str]) -> dict[str, int]:
    found = {}
    for folder in folders:
        with suppress(OSError):
            found[folder] = os.stat(folder).st_ino
    return found
