"""Runs the checks that a buffer needs, again only once something has changed."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from ..core.lint import is_baseline
from ..core.project_config import ProjectConfig
from ..core.secrets import mask
from ..errors import SpragError
from .audit_check import AuditCheck, audit_stamps, audited_project
from .buffer_report import BufferReport
from .buffers import Buffer
from .check import Check
from .command_parts import CommandParts, Wording
from .lint_check import LintCheck
from .lint_sources import Packs, Projects, Trouble
from .message_check import MessageCheck, is_commit_message

_log = logging.getLogger(__name__)

_Job = Callable[[], Check]


class Checker:
    def __init__(self, pack_names: Sequence[str], parts: CommandParts) -> None:
        self._parts = parts
        self._wordings: dict[int, Wording] = {}
        self.packs = Packs(pack_names)
        self._projects = Projects(self.packs)
        self._latest: dict[str, tuple[object, BufferReport]] = {}  # with what it was made from
        self._troubles: dict[str, Trouble | None] = {}
        self._saves = 0

    def report(self, buffer: Buffer) -> BufferReport:
        """The same object as last time, if nothing has changed. Refresh `packs` first."""
        project = self._projects.of(buffer.name)
        self._troubles[buffer.uri] = project.trouble
        session = audited_project(buffer)
        others = session and (audit_stamps(session), self._saves)
        basis = (buffer, project, self.packs.revision, others)
        if buffer.uri not in self._latest or self._latest[buffer.uri][0] != basis:
            jobs = self._jobs(buffer, project.config, session)
            self._latest[buffer.uri] = basis, _run(buffer, jobs, self.wording)
        return self._latest[buffer.uri][1]

    @property
    def wording(self) -> Wording:
        """A pack is read for its titles once, and again after it has changed."""
        revision, plain = self.packs.revision, self._parts.wording
        if revision not in self._wordings:
            self._wordings = {revision: replace(plain, title=cache(plain.title))}
        return self._wordings[revision]

    def troubles(self) -> set[Trouble]:
        """Those that affect an open buffer."""
        return {*self.packs.troubles, *filter(None, self._troubles.values())}

    def note_save(self) -> None:
        """Any file may be a script that a hook starts."""
        self._saves += 1

    def forget(self, uri: str) -> None:
        self._latest.pop(uri, None)
        self._troubles.pop(uri, None)

    def _jobs(self, buffer: Buffer, config: ProjectConfig, session: Path | None) -> Iterator[_Job]:
        if session:
            yield partial(AuditCheck, buffer, session)
        if is_baseline(buffer.text.encode()):
            return
        for pack in self.packs.plans:
            if is_commit_message(buffer):
                yield partial(MessageCheck, buffer, pack, config, self._parts)
            else:
                yield partial(LintCheck, buffer, pack, config, self.wording)


def failure_note(buffer: Buffer, error: Exception) -> str:
    """Also logs what was not expected."""
    if isinstance(error, SpragError):
        return f"{error.cause} {error.remedy}"
    _log.error("Could not check %s", buffer.uri, exc_info=error)
    reason = mask(f"{type(error).__name__}: {error}")[:200]
    return f"sprag could not check this text ({reason}). The server's log has the details."


def _run(buffer: Buffer, jobs: Iterable[_Job], wording: Wording) -> BufferReport:
    checks, failures = [], []
    for job in jobs:
        try:
            checks.append(job())
        except Exception as error:
            failures.append(failure_note(buffer, error))
    return BufferReport(buffer, checks, failures, wording)
