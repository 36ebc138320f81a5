"""Runs a pack's rules under the project's .sprag.toml, for the write check and the reply check."""

from __future__ import annotations

from ..core import failures
from ..core.ledger import fingerprint
from ..core.project_config import ProjectConfig, find_config

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.plan_types import LintPlan, PackPlan
    from ..prose.finding import Finding
    from .call import Call


def project_config(call: Call, folder: str) -> ProjectConfig:
    """A faulty file is reported to the user once a session, and its sound parts still count."""
    config = ProjectConfig(find_config(folder, call.project))
    if problems := " ".join(config.problems[:3]):
        try:
            is_news = call.ledger.claim(f"config.{fingerprint(problems)}")
        except OSError:
            is_news = True
        if is_news:
            failures.log(call.state, call.event, problems)
            call.notices.append(f"sprag: {problems} The check goes on without that part.")
    return config


def findings_in(
    text: str, name: str, pack: PackPlan, lint: LintPlan, config: ProjectConfig
) -> list[Finding]:
    from ..prose.lint import engine

    return engine.lint(
        text,
        name,
        lint["rules"],
        detector=pack["detector"],
        strict=lint["strict"],
        levels=config.levels,
        allow=config.allow,
    )
