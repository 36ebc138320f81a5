"""Events on Linux: one inotify instance, and no thread.

Every step of the way to a file is watched, so a file needs no `stat` until there is an event.
"""

import errno
import os
import select
import sys
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress

from inotify_simple import INotify, flags  # type: ignore[import-untyped]

from .log import log_polling
from .mounts import Mounts

assert sys.platform == "linux"

# Files that are looked at each time without an event. Nothing tells of a new mount, for example.
SPOT_CHECKS = 16
_MOST_LINKS = 40

_ITSELF = flags.DELETE_SELF | flags.MOVE_SELF
_ENTRIES = flags.CREATE | flags.DELETE | flags.MOVED_FROM | flags.MOVED_TO
_CONTENT = flags.MODIFY | flags.ATTRIB
_NO_NAME, _ANY_NAME = "", "/"

Key = tuple[int, str]  # a watch, and the name in its events


class InotifyWatches:
    def __init__(self) -> None:
        self.polling = False
        self._inotify: INotify | None = None
        self._wakes, self._waker = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        self._keys: dict[str, set[Key]] = {}  # by file
        self._listeners: dict[Key, set[str]] = {}
        self._watches: set[int] = set()
        self._heard: set[str] = set()
        self._silent: set[str] = set()  # files that can change without an event
        self._turns: deque[str] = deque()

    def follow(
        self, files: Iterable[str], *, urgent: Iterable[str], renewed: Iterable[str]
    ) -> None:
        wanted = set(files)
        fresh = wanted - self._keys.keys()
        gone = self._keys.keys() - wanted
        for file in gone:
            self._forget(file)
        if fresh or gone:
            self._turns = deque(wanted)
        fresh |= wanted if self.polling else wanted.intersection(renewed)
        self._heard = (self._heard & wanted) | fresh
        self._watch(fresh)

    def suspects(self) -> Iterable[str]:
        self._read_events()
        heard, self._heard = self._heard, set()
        if heard and not self.polling:
            self._watch(heard)
        self._turns.rotate(SPOT_CHECKS)
        in_turn = (self._turns[n] for n in range(min(SPOT_CHECKS, len(self._turns))))
        return self._turns if self.polling else heard.union(self._silent, in_turn)

    def wait(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        poller = select.poll()
        poller.register(self._wakes, select.POLLIN)
        if self._inotify:
            poller.register(self._inotify, select.POLLIN)
        while (left := deadline - time.monotonic()) > 0:
            ready = dict(poller.poll(left * 1000))
            if self._wakes in ready:
                os.read(self._wakes, 4096)
                return
            if ready and self._read_events():
                return

    def wake(self) -> None:
        with suppress(BlockingIOError):
            os.write(self._waker, b"\0")

    def close(self) -> None:
        if self._inotify:
            self._inotify.close()
        self._inotify = None
        self._keys = {file: set() for file in self._turns}
        self._listeners.clear()
        self._watches.clear()

    def _read_events(self) -> bool:
        """True if one concerned a file of ours."""
        heard: set[str] = set()
        for event in self._inotify.read(timeout=0) if self._inotify else ():
            if event.mask & flags.Q_OVERFLOW:
                heard.update(self._keys)
            for name in (event.name, _ANY_NAME):
                heard.update(self._listeners.get((event.wd, name), ()))
        self._heard |= heard
        return bool(heard)

    def _forget(self, file: str) -> None:
        self._silent.discard(file)
        for key in self._keys.pop(file, ()):
            self._listeners[key].discard(file)
            if not self._listeners[key]:
                del self._listeners[key]

    def _watch(self, files: set[str]) -> None:
        mounts = Mounts()
        try:
            inotify = self._inotify = self._inotify or INotify()
            for file in files:
                self._forget(file)
                self._keys[file] = set()
                self._listen(inotify, file, mounts)
        except OSError as error:  # out of watches or instances
            self.polling = log_polling(self.polling, error)
            self.close()
            return
        self.polling = log_polling(self.polling, None)
        in_use = {watch for watch, _ in self._listeners}
        for watch in self._watches - in_use:
            with suppress(OSError):  # It went with its file.
                inotify.rm_watch(watch)
        self._watches = in_use

    def _listen(self, inotify: INotify, file: str, mounts: Mounts) -> None:
        try:
            for place, key in _watch_the_way(inotify, file):
                self._watches.add(key[0])
                self._keys[file].add(key)
                self._listeners.setdefault(key, set()).add(file)
                if key[1] != _NO_NAME and not mounts.is_local(place):
                    self._silent.add(file)
        except (OSError, ValueError) as error:
            if getattr(error, "errno", None) in (errno.ENOSPC, errno.ENOMEM):
                raise
            self._silent.add(file)  # We may not read a folder on the way, or it has just gone.


def _watch_the_way(inotify: INotify, file: str) -> Iterator[tuple[str, Key]]:
    """Resolves `file` as the system does. Each step is watched before it is taken.

    A folder on the way is watched for its own end only, or every file in the home would wake us.
    """

    def watch(place: str, mask: int, name: str) -> tuple[str, Key]:
        return place, (inotify.add_watch(place, mask | flags.MASK_ADD | flags.DONT_FOLLOW), name)

    folder, names, links = "/", _last_first(file), 0
    while names and links < _MOST_LINKS:
        name = names.pop()
        entry = os.path.normpath(os.path.join(folder, name))
        is_on_the_way = bool(names) and _is_real_folder(entry)
        if not is_on_the_way:
            yield watch(folder, _ENTRIES, name)
            is_on_the_way = bool(names) and _is_real_folder(entry)  # made just before the watch
        if is_on_the_way:
            yield watch(entry, _ITSELF | flags.ONLYDIR, _NO_NAME)
            folder = entry
        elif os.path.islink(entry):
            end = os.readlink(entry)
            folder, links = "/" if os.path.isabs(end) else folder, links + 1
            names += _last_first(end)
        else:
            # The file's own watch also hears a write through a hard link or a bind mount.
            with suppress(FileNotFoundError):
                yield watch(entry, _ITSELF | _ENTRIES | _CONTENT, _ANY_NAME)
            return


def _is_real_folder(path: str) -> bool:
    return os.path.isdir(path) and not os.path.islink(path)


def _last_first(path: str) -> list[str]:
    return [name for name in reversed(path.split("/")) if name not in ("", ".")]
