"""Keeps the editor's diagnostics up to date: after a pause in typing, and as files change."""

import asyncio
import os
import time
from collections.abc import Callable
from pathlib import Path

from ..prose.finding import ERROR
from .buffer_report import BufferReport, Json, note
from .buffers import Buffer
from .checker import Checker, failure_note
from .lint_sources import Trouble

_PAUSE_SECONDS = 0.15
_LONGEST_PAUSE_SECONDS = 2
# Not every editor watches files, and none watches the choices.
_LOOK_SECONDS = 1


class Publisher:
    """`send` takes the parameters of one notification, and `tell` a message for the user."""

    def __init__(
        self, checker: Checker, send: Callable[[Json], None], tell: Callable[[str], None]
    ) -> None:
        self.buffers: dict[str, Buffer] = {}
        self._checker, self._send, self._tell = checker, send, tell
        self._shown: dict[str, BufferReport] = {}
        self._failed: dict[str, BufferReport] = {}
        self._troubles: dict[Trouble, str] = {}  # each with the URI that it is shown at
        self._waiting: dict[str, asyncio.TimerHandle] = {}
        self._seconds: dict[str, float] = {}  # that the last check took
        self._next_look: asyncio.TimerHandle | None = None

    def open(self, buffer: Buffer) -> None:
        self.buffers[buffer.uri] = buffer
        self._check_after(0, buffer.uri)
        self._look_later()

    def change(self, buffer: Buffer) -> None:
        """A text that is slow to check waits for a longer pause."""
        self.buffers[buffer.uri] = buffer
        pause = max(_PAUSE_SECONDS, min(self._seconds.get(buffer.uri, 0), _LONGEST_PAUSE_SECONDS))
        self._check_after(pause, buffer.uri)

    def close(self, uri: str) -> None:
        self._stop_waiting(uri)
        for table in (self.buffers, self._shown, self._failed, self._seconds):
            table.pop(uri, None)
        self._checker.forget(uri)
        self._publish(uri)
        self._show_troubles()

    def current(self, uri: str) -> BufferReport | None:
        """For the text as it is now, even if its check was still waiting."""
        if uri not in self.buffers:
            return None
        self._stop_waiting(uri)
        self._update([uri])
        return self._shown[uri]

    def look(self) -> None:
        """Checks again each buffer that a change on disk bears on."""
        self._look_later()
        self._update([uri for uri in self.buffers if uri not in self._waiting])

    def stop(self) -> None:
        for timer in filter(None, [*self._waiting.values(), self._next_look]):
            timer.cancel()

    def _check_after(self, seconds: float, uri: str) -> None:
        self._stop_waiting(uri)
        self._waiting[uri] = asyncio.get_running_loop().call_later(seconds, self.current, uri)

    def _stop_waiting(self, uri: str) -> None:
        if timer := self._waiting.pop(uri, None):
            timer.cancel()

    def _look_later(self) -> None:
        if self._next_look:
            self._next_look.cancel()
        if self.buffers:
            self._next_look = asyncio.get_running_loop().call_later(_LOOK_SECONDS, self.look)

    def _update(self, uris: list[str]) -> None:
        for number, uri in enumerate(uris):
            start = time.monotonic()
            report = self._report(self.buffers[uri], refresh=number == 0)
            if report is not self._shown.get(uri):
                self._shown[uri], self._seconds[uri] = report, time.monotonic() - start
                self._publish(uri)
        self._show_troubles()

    def _report(self, buffer: Buffer, *, refresh: bool) -> BufferReport:
        """A failure that lasts is logged and shown once for each version, not at every look."""
        try:
            if refresh:
                self._checker.packs.refresh()
            return self._checker.report(buffer)
        except Exception as error:
            failed = self._failed.get(buffer.uri)
            if failed is None or failed.buffer is not buffer:
                failed = BufferReport(
                    buffer, [], [failure_note(buffer, error)], self._checker.wording
                )
            self._failed[buffer.uri] = failed
            return failed

    def _show_troubles(self) -> None:
        before = self._troubles
        self._troubles = {each: self._uri_of(each.path) for each in self._checker.troubles()}
        for trouble in self._troubles.keys() - before.keys():
            self._tell(trouble.message)
        for uri in {uri for _, uri in before.items() ^ self._troubles.items() if uri}:
            self._publish(uri)

    def _uri_of(self, path: str) -> str:
        """As the editor spells it, if it has the file open. A folder has no diagnostics."""
        same = os.path.normcase(path)
        uris = (uri for uri, each in self.buffers.items() if os.path.normcase(each.path) == same)
        return next(uris, "" if os.path.isdir(path) else Path(path).as_uri())

    def _publish(self, uri: str) -> None:
        found = [note(each.message, ERROR) for each, at in self._troubles.items() if at == uri]
        if report := self._shown.get(uri):
            version, found = report.buffer.version, found + report.diagnostics()
            self._send({"uri": uri, "version": version, "diagnostics": found})
        else:
            self._send({"uri": uri, "diagnostics": found})
