"""Lints a whole file, and keeps the findings that the tool call answers for."""

from __future__ import annotations

from ...core.lint import lint_text
from ...prose.composing import composed
from ...prose.decoding import plain_lines
from ...prose.lint.density import excuse_few_habits
from .authorship import in_command, not_in_earlier_text
from .occurrences import Occurrence, occurrences

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...clients.written import Written
    from ...core.plan_types import PackPlan
    from ...core.project_config import ProjectConfig
    from ...prose.lint.census import Census

_MAX_NAME = 500  # A longer path would leave the feedback no room for a finding.


def new_findings(
    written: Written,
    name: str,
    pack: PackPlan,
    config: ProjectConfig,
    path: str = "",
    census: Census | None = None,
) -> list[Occurrence]:
    """`name` is shown to the model. `path` is the file's real one, if that is another."""
    register = config.register(pack["name"], path or name)
    text, earlier = comparable(written.text), ""
    findings = every = lint_text(
        text, name, pack, config, judges_fixes=False, register=register, census=census
    )
    if findings and written.command:
        command, sought = comparable(written.command), comparable(written.sought)
        own = in_command(findings, text, command, sought=sought, appended=written.appended)
        findings = excuse_few_habits(own)
    elif findings and written.earlier:
        earlier = comparable(written.earlier)
        findings = excuse_few_habits(not_in_earlier_text(findings, text, earlier))
    shown = name if len(name) <= _MAX_NAME else f"…{name[-_MAX_NAME:]}"
    for finding in findings:
        finding.path = f"{shown}, {written.place}" if written.place else shown
    return occurrences(findings, every, text, earlier, appended=written.appended)


def comparable(text: str) -> str:
    """The same lines, whichever way they end and however their letters are composed."""
    return composed(plain_lines(text))
