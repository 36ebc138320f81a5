"""What the loop keeps between passes: each subject's files as last seen, and when it is due."""

import time
from collections.abc import Iterable

from ..core.stamps import NO_FOLDER, stamp
from .pass_report import SHARED, PassReport, PassRequest, PassResult, Stamps


class Agenda:
    def __init__(self) -> None:
        self._reports = {SHARED: PassReport()}
        self._due = {SHARED: 0.0}
        self._next_due = 0.0
        self._seen: dict[str, set[str]] = {}  # by path; two subjects may have seen it differently

    @property
    def files(self) -> Iterable[str]:
        return self._seen.keys()

    @property
    def urgent(self) -> list[str]:
        return [path for report in self._reports.values() for path in report.urgent]

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._next_due

    def changed(self, files: Iterable[str]) -> Stamps:
        """Those of `files` that are not as they were seen, with their new stamps."""
        stamps = ((path, stamp(path)) for path in files if path in self._seen)
        return {path: now for path, now in stamps if self._seen[path] != {now}}

    def has_lost_a_folder(self, changed: Stamps) -> bool:
        return any(now == NO_FOLDER and now not in self._seen[p] for p, now in changed.items())

    def request(self) -> PassRequest:
        now = time.monotonic()
        seen = {subject: report.stamps for subject, report in self._reports.items()}
        return PassRequest(seen, [subject for subject, due in self._due.items() if due <= now])

    def take(self, result: PassResult) -> None:
        now = time.monotonic()
        reports = result.reports.items()
        self._due = {name: now + new.again_in if new else self._due[name] for name, new in reports}
        self._reports = {name: new or self._reports[name] for name, new in reports}
        self._index()

    def put_off(self, changed: Stamps, seconds: float) -> None:
        """After a failed pass. A further change is still a reason to try at once."""
        now = time.monotonic()
        for subject, report in self._reports.items():
            own = {path: changed[path] for path in report.stamps.keys() & changed.keys()}
            report.stamps.update(own)
            if own or self._due[subject] <= now:
                self._due[subject] = now + seconds
        self._index()

    def _index(self) -> None:
        self._next_due = min(self._due.values())
        self._seen = {}
        for report in self._reports.values():
            for path, seen in report.stamps.items():
                self._seen.setdefault(path, set()).add(seen)
