"""Finds all that breaks a rule, to tell a fixed finding from one that is only hidden."""

from __future__ import annotations

from ..prose.lint.search import finds_terms
from .lint import lint_text
from .project_config import ProjectConfig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

    from ..prose.finding import Finding
    from .plan_types import PackPlan


def every_sighting(
    text: str,
    name: str,
    pack: PackPlan,
    config: ProjectConfig,
    *,
    register: str,
    only: Container[str],
) -> list[Finding]:
    """Also what is too rare to report, and what an opt-out line, `allow` or `levels` hides.

    `only` holds the ids of the rules that are needed. That for a team's terms applies in any case,
    as it keeps the others off them.
    """
    if (lint := pack["lint"]) is None:
        return []
    rule_set = lint["rules"].copy()
    rule_set["marker"] = ""
    rule_set["rules"] = [
        {**rule, "at_least": 1}
        for rule in rule_set["rules"]
        if rule["id"] in only or finds_terms(rule)
    ]
    house_style = ProjectConfig()
    house_style.styles = config.styles
    unsparing: PackPlan = {**pack, "lint": {**lint, "rules": rule_set}}
    return lint_text(text, name, unsparing, house_style, judges_fixes=False, register=register)
