"""Audits a block before it is added, and refuses one that is invalid or locks the user out."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ..audit.audited_file import AuditedFile
from ..audit.handler_checks import never_fires
from ..audit.sources import Kind, Source
from ..config.settings.added_hooks import Group
from ..config.targets import Target
from ..errors import SpragError
from ..prose.finding import ERROR, Finding
from .block import Block

# Whatever their level, these mean that the client would drop a part of the block.
_REJECTIONS = ("bad-shape", "wrong-type", "unknown-event", "duplicate-key")
_MOST_REASONS = 10


@dataclass(frozen=True)
class Admitted:
    groups: list[Group]
    warnings: list[str]


def admit(block: Block, target: Target, project: Path, env: Mapping[str, str]) -> Admitted:
    """`env` is what the settings in force give to a hook."""
    file = _audited(block, target, project, env)
    findings = _about_hooks(file)
    if refusals := [f for f in findings if f.level == ERROR or f.rule in _REJECTIONS]:
        reasons = (_sentence(finding, block) for finding in refusals[:_MOST_REASONS])
        raise SpragError(
            "Nothing was added. Claude Code would reject this hook, or the hook would block every "
            "prompt or tool call.",
            "\n".join(reasons),
        )
    if not file.structure.entries:
        raise SpragError(
            f"{block.name} contains no hooks.", "Check that you copied the whole block."
        )
    groups = [(event, group) for _, event, group in file.structure.groups]
    warnings = [_sentence(finding, block) for finding in findings]
    if target.project is None:
        warnings += _in_other_projects(block, target, env, findings)
    return Admitted(groups, warnings)


def _in_other_projects(
    block: Block, target: Target, env: Mapping[str, str], here: list[Finding]
) -> list[str]:
    """A hook in the user settings runs in every project, also in one without its script."""
    with TemporaryDirectory() as empty:
        found = _about_hooks(_audited(block, target, Path(empty), env))
    known = {(finding.rule, finding.start) for finding in here}
    levels = {finding.level for finding in found if (finding.rule, finding.start) not in known}
    cause = "a hook needs a file of this project, but your user settings apply to every project"
    remedy = "Add it with `--scope project`, or with `--scope local` for you alone."
    if ERROR in levels:
        raise SpragError(
            f"Nothing was added: {cause}. "
            "In other projects, it would block every prompt or tool call.",
            remedy,
        )
    return [f"Note: {cause}, so it will fail in the others. {remedy}"] if levels else []


def _about_hooks(file: AuditedFile) -> list[Finding]:
    node = file.document.root.child("hooks")
    return [f for f in file.findings if not node or node.key_start <= f.start < node.end]


def _audited(block: Block, target: Target, project: Path, env: Mapping[str, str]) -> AuditedFile:
    with TemporaryDirectory() as folder:
        path = Path(folder, "settings.json")
        path.write_bytes(block.text.encode(errors="surrogateescape"))
        file = AuditedFile(
            Source(path, Kind(target.scope.value), project, is_draft=True), live=True
        )
        running = [e for e in file.structure.entries if not never_fires(e, project)]
        file.check(env, {entry.where for entry in running})
    return file


def _sentence(finding: Finding, block: Block) -> str:
    place = f"{block.name}, line {finding.line}: " if block.name else ""
    return f"{place}{finding.message} {finding.remedy}".strip()
