"""Looks after one settings file: snapshots it, and decides whether to repair it."""

import os
import time
from dataclasses import replace

from ...clients.registry import client
from ...config import paths
from ...config.agent_files import notices
from ...config.apply import bring_back_kept, repair
from ...config.paths import Scope
from ...config.saved_hooks import saved_file
from ...config.settings import snapshots, store
from ...config.settings.document import Document, SettingsSyntaxError, parse_document, read_content
from ...config.settings.snapshot_record import Cause, Origin, Snapshot
from ...config.targets import Target
from ...core import alerts
from ...core.stamps import stamp
from ...errors import SpragError, TemporaryError
from ..memory import Memory
from ..pass_report import PassReport
from . import alert_texts, loss_alerts
from .settle import Look, Sight, is_awaiting_content, read_when_quiet
from .wanted import Problems, Wanted

MAX_REPAIRS = 5
WINDOW_SECONDS = 60.0
PAUSE_SECONDS = 60.0
SHORTEST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 1.0, 60.0
_OPEN_FILE_SECONDS = 10.0
_SEEN = Cause("seen by the watcher", Origin.WATCHED)
_REPAIR = Cause("watcher repair", Origin.REPAIR)


class Reconciler:
    """One pass over one target. The caller holds the lock on the choices."""

    def __init__(self, target: Target, wanted: Wanted, memory: Memory, report: PassReport):
        self._target = target
        self._path = target.path
        self._wanted = wanted
        self._memory = memory
        self._file = memory.files[str(target.path)]
        self._report = report
        self._first_look = Look(stamp(str(target.path)), time.monotonic())
        self._failing_since = self._file.failing_since

    def run(self) -> bool:
        """True if the file is there to be audited."""
        self._file.failing_since = 0.0
        try:
            return self._look_after()
        except TemporaryError as error:
            if not self._failing_since:
                self._report.notes.append(error.cause)
            self._retry_after(error)
            return False

    def _look_after(self) -> bool:
        self._report.stamps[str(self._path)] = stamp(str(self._path))
        self._review_pause()
        # A folder that is gone was deleted on purpose, or is about to be put back.
        if self._target.is_gone or not os.path.isdir(os.path.dirname(self._target.key)):
            self._file.withdraw(alerts.BROKEN, alerts.UNREPAIRED, alerts.AUDIT, alerts.DRIFT)
            return False
        if refusal := self._target.refusal:
            self._refuse(refusal)
            return False
        sight = read_when_quiet(self._path, self._file.stamp, self._first_look)
        if sight is None or is_awaiting_content(sight):
            self._report.come_back_in(_OPEN_FILE_SECONDS if sight else 0)
            return False
        self._file.stamp = self._report.stamps[str(self._path)] = sight.stamp
        self._file.withdraw(alerts.BROKEN, alerts.DRIFT)
        if isinstance(sight.content, SpragError):
            self._file.withdraw(alerts.UNREPAIRED)
            self._retry_after(sight.content)
            self._report_broken(sight.content)
            if sight.raw is not None:
                self._snapshot(sight)
            return False
        if not sight.content.exists:
            self._file.old_errors = []
        self._reconcile(sight, sight.content)
        return self._path.exists()

    def _report_broken(self, error: SpragError) -> None:
        if isinstance(error, SettingsSyntaxError):
            error = error.for_reader(client(self._target.agent).title)
        alert = alert_texts.broken(
            self._path, error, self._stamps(), is_audited=self._target.is_claude
        )
        self._file.alerts.append(alert)

    def _refuse(self, refusal: SpragError) -> None:
        """Not even a snapshot is taken, as `history` and `restore` would show it."""
        self._file.withdraw(alerts.BROKEN, alerts.UNREPAIRED, alerts.AUDIT, alerts.DRIFT)
        if self._wanted.find_drift(self._target, parse_document(None, self._path)):
            stamps = self._stamps_with_choices() | {str(self._path): stamp(str(self._path))}
            self._file.alerts.append(alert_texts.refused_link(self._path, refusal, stamps))

    def _reconcile(self, sight: Sight, document: Document) -> None:
        problems = self._wanted.find_drift(self._target, document)
        earlier = self._snapshot(sight)
        if not (problems and self._failing_since):  # During a retry, the alert stays on show.
            self._file.withdraw(alerts.UNREPAIRED)
        if self._target.scope is Scope.PROJECT:
            stamps = self._stamps_with_choices()
            if found := problems.packs:
                self._file.alerts.append(alert_texts.shared_drift(self._target, found, stamps))
            if found := problems.kept:
                self._file.alerts.append(alert_texts.shared_kept(self._path, found, stamps))
            return
        loss_alerts.note_write(self._file, earlier, document, drifts=bool(problems))
        self._review_losses(document)
        if problems and not self._file.paused_until:
            self._memory.save()  # Whoever sees the repair must see the loss too.
            latest = snapshots.history(self._path)[-1:]
            if stamp(str(self._path)) == sight.stamp:
                self._repair(problems, document)
                self._review_repair(latest)
                self._memory.save()

    def _snapshot(self, sight: Sight) -> list[Snapshot]:
        """The history before this content. Empty if it is on record, as all that we write is."""
        with store.locked(self._path):
            earlier = snapshots.history(self._path)
            if sight.raw is None and not earlier:
                return []
            taken = snapshots.take(self._path, sight.raw, replace(_SEEN, agent=self._target.agent))
        return [] if taken in earlier else earlier

    def _repair(self, problems: Problems, document: Document) -> None:
        self._file.withdraw(alerts.UNREPAIRED)
        try:
            if problems.packs:
                self._wanted.check_repair(self._target, document)
                change = repair(self._target, _REPAIR, (self._wanted.choices, self._wanted.plan))
            else:
                change = bring_back_kept(self._target, _REPAIR)
        except SpragError as error:
            stamps = self._stamps_with_choices()
            self._file.alerts.append(alert_texts.unrepaired(self._path, error, stamps))
            self._retry_after(error)
            return
        if change.changed:
            said = " ".join([*problems.packs, *problems.kept, *notices(self._target, change)])
            self._report.notes.append(f"Repaired {self._path}: {said}")
            # Our own write is no reason for another pass. Any later one is.
            written = stamp(str(self._path))
            if read_content(self._path) == change.after:
                self._file.stamp = self._report.stamps[str(self._path)] = written
            else:
                self._file.stamp = ""
                self._report.come_back_in(0)

    def _retry_after(self, error: SpragError) -> None:
        """No event tells that such trouble is over. The wait is half as long as it has lasted."""
        if isinstance(error, TemporaryError):
            now = time.time()
            self._file.failing_since = min(self._failing_since or now, now)
            wait = max((now - self._file.failing_since) / 2, SHORTEST_RETRY_SECONDS)
            self._report.come_back_in(min(wait, LONGEST_RETRY_SECONDS))

    def _review_repair(self, latest: list[Snapshot]) -> None:
        """The store writes again if someone gets in between. Only the history shows that."""
        number = latest[0].number if latest else 0
        since = [snapshot for snapshot in snapshots.history(self._path) if snapshot.number > number]
        self._count_repairs(sum(snapshot.origin is Origin.REPAIR for snapshot in since))
        if overwrites := [s for s in since if s.origin is Origin.WATCHED]:
            loss_alerts.note_overwrites(self._file, latest + overwrites)
        if self._file.losses and since and since[-1].health != "broken":
            self._review_losses(since[-1].document())

    def _review_losses(self, now: Document) -> None:
        self._file.withdraw(alerts.LOST)
        self._file.alerts += loss_alerts.review_losses(self._file, now)

    def _count_repairs(self, count: int) -> None:
        now = time.time()
        recent = [then for then in self._file.repairs if 0 <= now - then < WINDOW_SECONDS]
        self._file.repairs = recent + [now] * count
        if len(self._file.repairs) >= MAX_REPAIRS:
            self._file.paused_until = until = now + PAUSE_SECONDS
            self._file.alerts.append(alert_texts.paused(self._path, len(self._file.repairs), until))
            self._report.come_back_in(PAUSE_SECONDS)

    def _review_pause(self) -> None:
        left = self._file.paused_until - time.time()
        if 0 < left <= PAUSE_SECONDS:  # More would mean that the clock was set back.
            self._report.come_back_in(left)
        elif self._file.paused_until:
            self._file.resume()
            self._report.notes.append(f"Repairing {self._path} again.")

    def _stamps(self) -> dict[str, str]:
        return {str(self._path): self._file.stamp}

    def _stamps_with_choices(self) -> dict[str, str]:
        """For alerts about drift, which other choices or a released hook can end as well."""
        sources = map(str, (paths.choices_file(), saved_file()))
        return self._stamps() | {source: stamp(source) for source in sources}
