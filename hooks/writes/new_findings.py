"""Lints a whole file, and keeps the findings that the tool call answers for."""

from __future__ import annotations

import unicodedata

from ...clients.written import plain_lines
from ...prose.finding import ADVICE, ERROR
from ...prose.lint.density import FEWEST_HABITS
from ..linting import findings_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...clients.written import Written
    from ...core.plan_types import LintPlan, PackPlan
    from ...core.project_config import ProjectConfig
    from ...prose.finding import Finding


def new_findings(
    written: Written, name: str, pack: PackPlan, lint: LintPlan, config: ProjectConfig
) -> list[Finding]:
    text = _comparable(written.text)
    findings = findings_in(text, name, pack, lint, config)
    if findings and (written.earlier or written.command):
        findings = _own(findings, text, written)
        if not lint["strict"]:
            _excuse_stray_habits(findings, lint, config)
    for finding in findings if written.place else ():
        finding.path = f"{name}, {written.place}"
    return findings


def _own(findings: list[Finding], text: str, written: Written) -> list[Finding]:
    from .authorship import in_command, not_in_earlier_text

    if written.command:
        return in_command(findings, text, _comparable(written.command), appended=written.appended)
    return not_in_earlier_text(findings, text, _comparable(written.earlier))


def _excuse_stray_habits(findings: list[Finding], lint: LintPlan, config: ProjectConfig) -> None:
    """Habits that are too few to be machine voice owe their level to the older text."""
    checks = (check for rule in lint["rules"]["rules"] for check in rule["checks"])
    on_sight = {check["message"] for check in checks if "on_sight" in check}
    habits = [
        finding
        for finding in findings
        if finding.level == ERROR
        and finding.message not in on_sight
        and finding.rule not in config.levels
    ]
    for finding in habits if len(habits) < FEWEST_HABITS else ():
        finding.level = ADVICE


def _comparable(text: str) -> str:
    """The same lines, whichever way they end and however their letters are composed."""
    return unicodedata.normalize("NFC", plain_lines(text))
