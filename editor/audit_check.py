"""Audits a buffer with Claude Code's settings, as `sprag audit FILE` would once it is saved."""

import fnmatch
from collections import Counter
from pathlib import Path

from ..audit.fix.proposals import REPAIRS, audit_unsaved, with_repair
from ..audit.sources import same_file, settings_sources
from ..clients.claude.locations import FOLDER
from ..config import paths
from ..config.saved_hooks import saved_file
from ..config.settings.encoding import Encoding, decode_settings
from ..config.settings.splices import Splice
from ..config.targets import targets_file
from ..core.stamps import stamp
from ..core.text_files import read_start
from ..errors import SpragError
from ..prose.finding import Finding
from .buffers import Buffer
from .check import Fix
from .positions import MARK
from .text_edits import edits_between

AUDIT = "audit"

_REMOVE_MARK = Splice(-1, 0)  # Offsets count from after a byte order mark.

_Kinds = Counter[tuple[str, str]]  # how many findings have each rule and match


def audited_project(buffer: Buffer) -> Path | None:
    """The folder of the session that a settings file is judged in. None for any other buffer."""
    path, workspace = Path(buffer.path), Path(buffer.workspace)
    if path.suffix != ".json":
        return None
    if fnmatch.fnmatchcase(path.name, "settings*.json"):
        is_in_home = same_file(path.parent.parent, Path.home())
        is_profile = is_in_home and path.parent.name.startswith(FOLDER)
        if is_profile or same_file(path.parent, paths.client_profile()):
            return workspace
        if path.parent.name == FOLDER:
            return path.parent.parent
    # A managed file, or one that is opened where its link leads.
    is_read = any(same_file(path, source.path) for source in settings_sources(workspace))
    return workspace if is_read else None


def audit_stamps(project: Path) -> list[str]:
    """Of the other files that decide most of what the audit finds."""
    files = [source.path for source in settings_sources(project)]
    return [stamp(str(file)) for file in (*files, targets_file(), saved_file())]


class AuditCheck:
    def __init__(self, buffer: Buffer, project: Path) -> None:
        self.source = AUDIT
        self._buffer, self._path, self._project = buffer, Path(buffer.path), project
        self._encoding = _encoding_on_save(buffer)
        self._raw = self._encoding.encode(buffer.text)
        report = audit_unsaved(self._raw, self._path, project)
        self.findings = report.findings
        self.refusals = list(report.unread.values())
        self._repairs: dict[str, tuple[list[Splice], _Kinds]] = {}

    def fix(self, finding: Finding) -> Fix | None:
        """A rule's repair has limits, so it is offered only for a finding that it ends."""
        if finding.rule not in REPAIRS:
            return None
        if finding.rule not in self._repairs:
            self._repairs[finding.rule] = self._repair(finding.rule)
        edits, ended = self._repairs[finding.rule]
        is_ended = ended[finding.rule, finding.match] > 0
        return Fix(REPAIRS[finding.rule], edits) if edits and is_ended else None

    def fixed(self, text: str) -> str:
        """Editors fix all on each save, and a repair deletes comments or starts a hook."""
        return text

    def _repair(self, rule: str) -> tuple[list[Splice], _Kinds]:
        raw = with_repair(rule, self._raw, self._path, self._project)
        if raw == self._raw:
            return [], Counter()
        text, encoding = decode_settings(raw)
        edits = edits_between(self._buffer.text, text)
        if self._buffer.has_mark and not encoding.bom:
            edits.insert(0, _REMOVE_MARK)
        left = audit_unsaved(raw, self._path, self._project).findings
        return edits, _kinds(self.findings) - _kinds(left)


def _kinds(findings: list[Finding]) -> _Kinds:
    return Counter((finding.rule, finding.match) for finding in findings)


def _encoding_on_save(buffer: Buffer) -> Encoding:
    """An editor that hides the mark writes it again, along with the file's encoding."""
    if buffer.has_mark or buffer.shows_mark:
        return Encoding(bom=MARK.encode() if buffer.has_mark else b"")
    try:
        return decode_settings(read_start(buffer.path, 3))[1]
    except SpragError:
        return Encoding()
