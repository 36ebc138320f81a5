"""Audits a target, and raises an alert for errors that were not there when it was first seen."""

import os
import re
from collections import Counter

from ...audit.confinement import refusal
from ...audit.run import audit_file
from ...clients.claude.locations import PROJECT_VARIABLE
from ...config.targets import Target
from ...core import alerts
from ...core.ledger import fingerprint
from ...core.stamps import stamp
from ...prose.finding import ERROR, Finding
from ..memory import FileMemory
from ..pass_report import PassReport
from . import alert_texts


def review_errors(target: Target, memory: FileMemory, report: PassReport) -> None:
    if error := refusal(target.path, target.project):
        memory.withdraw(alerts.AUDIT)
        report.notes.append(f"Not audited: {error.cause}")
        return
    findings = audit_file(target.path, live=True).findings
    if stamp(str(target.path)) != memory.stamp:
        return  # It changed meanwhile, so another pass follows.
    errors = _by_key([finding for finding in findings if finding.level == ERROR])
    old = errors if _accepts_all(memory.old_errors, len(errors)) else set(memory.old_errors or ())
    memory.old_errors = [key for key in errors if key in old]
    memory.new_errors = [key for key in errors if key not in old]
    memory.withdraw(alerts.AUDIT)
    if new := [errors[key] for key in memory.new_errors]:
        # These are mended without a change to the settings.
        about_files = (f for f in new if f.rule in ("missing-program", "broken-script"))
        missing = [_program_path(finding, target) for finding in about_files]
        stamps = {path: stamp(path) for path in missing if os.path.isabs(path)}
        report.stamps = stamps | report.stamps
        stamps[str(target.path)] = memory.stamp
        memory.alerts.append(alert_texts.new_errors(target.path, new, stamps))


def _accepts_all(old_keys: list[str] | None, count: int) -> bool:
    """True at a file's first audit. Keys of version 0.1 name no rule, and can only be counted."""
    return old_keys is None or sum(":" not in key for key in old_keys) >= count


def _by_key(errors: list[Finding]) -> dict[str, Finding]:
    """A key outlasts a move within the file, a new layout, and a reworded message."""
    seen: Counter[str] = Counter()
    keyed = {}
    for error in errors:
        value = "" if error.match.startswith(("{", "[")) else error.match
        name = f"{error.rule}:{fingerprint(error.setting + value)}"
        seen[name] += 1
        keyed[f"{name}.{seen[name]}"] = error
    return keyed


def _program_path(finding: Finding, target: Target) -> str:
    word = re.sub(r"""\\?["']|\0""", "", finding.match)
    if target.project:
        word = re.sub(rf"\$\{{?{PROJECT_VARIABLE}\}}?", lambda _: str(target.project), word)
    path = os.path.expanduser(os.path.expandvars(word))
    # The match is JSON, so on Windows it has each backslash twice, or slashes.
    return os.path.normpath(path) if os.name == "nt" else path
