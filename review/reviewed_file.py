"""Compares one file that holds hooks or permissions with its baseline."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..audit.audited_file import AuditedFile
from ..audit.front_matter_file import FrontMatterFile
from ..audit.sources import Kind, Source
from ..config.paths import is_absent
from ..config.settings import baseline as baselines
from ..config.settings import own_writes, store
from ..config.settings.baseline import Baseline
from ..config.settings.document import Document
from ..config.settings.facts import Fact, facts_of, hook_facts
from ..config.settings.handlers import HOOKS
from ..core import links
from ..core.secrets import mask
from ..errors import SpragError
from .changes import ChangeKind, Unread, Unreviewed
from .emptied import stays_as_seen
from .hook_changes import hook_changes, hooks_in
from .loosening import loosenings
from .report import Report

_OWN_SETTINGS = (Kind.USER, Kind.PROJECT, Kind.LOCAL)
_IGNORED = (
    "Claude Code now ignores the whole file, so its hooks and deny rules do not apply. "
    "`sprag audit` shows why"
)


def baseline_name(source: Source) -> str:
    """A marketplace lists the hooks of several plugins in one file."""
    path = os.path.abspath(source.path)
    is_listed = source.hook_places[0][:1] != HOOKS
    return f"{path}#{source.plugin}" if is_listed else path


class ReviewedFile:
    """`earlier` names the baseline to compare with. With None, all that the file holds is new."""

    def __init__(self, source: Source, earlier: str | None, report: Report) -> None:
        self.source, self.name = source, baseline_name(source)
        self.is_shared = source.kind is Kind.PROJECT
        self.changes: list[Unreviewed] = []
        self.settings: dict[str, Any] = {}
        self.is_read = False
        self._earlier, self._report = earlier, report
        self._link = links.way_out(source.path, source.holder) if source.holder else ""
        self._is_ignored = self._is_blank = False
        report.depends_on(source.path)
        # Under the lock, a write of ours and its entry in the baseline are one step.
        with store.locked(self.source.path):
            self._old = baselines.read_baseline(earlier) if earlier else Baseline()
            self.accepted = self.facts = self._old.facts if self._old else frozenset()
            try:
                document = self._read()
            except SpragError as error:
                self._note_unread(error)
            else:
                self._compare(self._old or self._first_sight(document))
            if self.changes:
                report.ends_with(baselines.baseline_file(self.name))
        report.changes += self.changes

    def hooks(self, facts: frozenset[Fact]) -> set[Fact]:
        return hooks_in(facts, is_shared=self.is_shared)

    def accept(self) -> None:
        self._save(self.facts, is_acceptance=True)

    def follow(self) -> None:
        """With nothing to report, the baseline moves on: a new deny rule is guarded from now on.

        A grant that has gone is no longer accepted. sprag's own hooks may come back.
        """
        if not self.is_read or self._old is None or self._old.is_damaged:
            return
        hooks = {fact for fact in self.accepted if fact.is_hook}
        facts, path = self.facts | hooks, self.source.path
        may_be_saving = self._is_blank and facts != self.accepted
        if may_be_saving and not stays_as_seen(path, self._report.stamps[str(path)]):
            return
        if self._earlier != self.name or self._with(self._old, facts) != self._old:
            self._save(facts, is_acceptance=False)

    def _read(self) -> Document:
        kind, path = self.source.kind, self.source.path
        file = (FrontMatterFile if kind.is_front_matter else AuditedFile)(self.source, live=True)
        document = file.document
        is_parsed = (file.loads or bool(document.value)) if kind.is_front_matter else file.is_json
        if not is_parsed and not is_absent(path):
            fault = file.findings[0]
            raise SpragError(f"{path}, line {fault.line}: {fault.message}", fault.remedy)
        self._is_ignored = document.exists and not file.loads
        self._is_blank = not (document.content or b"").strip()
        if kind.is_settings:
            self.settings, self.facts = document.value, facts_of(document.value)
        else:
            nodes = filter(None, map(document.find, self.source.hook_places))
            self.facts = frozenset().union(*(hook_facts(node.value) for node in nodes))
        if self.source.kind in _OWN_SETTINGS and document.exists:
            self._report.settings[self.source.path] = document.raw
        self.is_read = True
        return document

    def _first_sight(self, document: Document) -> Baseline:
        self.accepted = self.facts
        self._old = self._with(own_writes.first_sight(document), self.facts)
        baselines.save_baseline(self.name, self._old)
        baselines.note_link(self._path())
        if document.exists:
            self._report.first_seen.append(self.source.path)
        return self._old

    def _compare(self, old: Baseline) -> None:
        path, owner = self.source.path, "" if self.source.kind.is_settings else self.source.label
        self.changes += hook_changes(self.hooks(old.facts), self.hooks(self.facts), path, owner)
        looser = [] if owner else loosenings(old.facts, self.facts, is_shared=self.is_shared)
        has_guards = any(f.is_hook or f.path == ("permissions", "deny") for f in self.facts)
        if self._is_ignored and old.is_ignored is False and has_guards:
            looser.append(_IGNORED)
        self.changes += [Unreviewed(ChangeKind.PERMISSIONS_LOOSENED, path, s) for s in looser]
        if old.is_damaged:
            self._report.damaged.append(path)
        elif self.changes and self._earlier == self.name and old.having_seen(self.facts) != old:
            baselines.save_baseline(self.name, old.having_seen(self.facts))

    def _note_unread(self, error: SpragError) -> None:
        path, old = self.source.path, self._old
        is_link = isinstance(error, links.OutsideLinkError)
        if is_link and old and old.link != self._link:
            detail = mask(f"It is now a link to {self._link}, which is outside the project")
            self.changes.append(Unreviewed(ChangeKind.HOOK_CHANGED, path, detail, can_accept=False))
        was_read = bool(old and old.facts) and not is_link
        self._report.unread.append(Unread(path, mask(error.cause), error.remedy, was_read))

    def _save(self, facts: frozenset[Fact], *, is_acceptance: bool) -> None:
        """Only the difference is applied, since sprag may have written the file meanwhile."""
        with store.locked(self.source.path):
            stored = baselines.read_baseline(self.name) if self._earlier == self.name else None
            if stored:
                facts = (stored.facts - (self.accepted - facts)) | (facts - self.accepted)
            new = self._with(stored or Baseline(), facts)
            if is_acceptance:
                new = new.after_acceptance()
            baselines.save_baseline(self.name, new)
            baselines.note_link(self._path())

    def _with(self, old: Baseline, facts: frozenset[Fact]) -> Baseline:
        return replace(old, facts=facts, link=self._link, is_ignored=self._is_ignored)

    def _path(self) -> Path:
        return Path(os.path.abspath(self.source.path))
