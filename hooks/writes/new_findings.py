"""Lints a whole file, and keeps the findings that the tool call answers for."""

from __future__ import annotations

import unicodedata

from ...clients.written import plain_lines
from ...core.lint import lint_text
from ...prose.lint.density import excuse_few_habits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...clients.written import Written
    from ...core.plan_types import PackPlan
    from ...core.project_config import ProjectConfig
    from ...prose.finding import Finding


def new_findings(
    written: Written, name: str, pack: PackPlan, config: ProjectConfig
) -> list[Finding]:
    text = _comparable(written.text)
    findings = lint_text(text, name, pack, config)
    if findings and (written.earlier or written.command):
        findings = _own(findings, text, written)
        excuse_few_habits(findings)
    for finding in findings if written.place else ():
        finding.path = f"{name}, {written.place}"
    return findings


def _own(findings: list[Finding], text: str, written: Written) -> list[Finding]:
    from .authorship import in_command, not_in_earlier_text

    if written.command:
        return in_command(findings, text, _comparable(written.command), appended=written.appended)
    return not_in_earlier_text(findings, text, _comparable(written.earlier))


def _comparable(text: str) -> str:
    """The same lines, whichever way they end and however their letters are composed."""
    return unicodedata.normalize("NFC", plain_lines(text))
