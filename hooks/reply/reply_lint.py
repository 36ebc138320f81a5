"""Lints a reply or a card, and sorts the errors into those to send back and those to note."""

from __future__ import annotations

from ...core.lint import lint_text, with_overlays
from ...prose.finding import ERROR
from ...prose.lint.search import finds_terms, is_about_style
from . import habits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core.plan_types import LintPlan, PackPlan, ReplyRules
    from ...core.project_config import ProjectConfig
    from ...prose.finding import Finding
    from ...prose.lint.spec import Check, Rule
    from ..call import Call

Complaint = tuple[str, str]  # the feedback for the model, and the reason for the user

REPLY_NAME = "reply.md"  # a reply is read as Markdown
_MAX_REASONS = 2


def lint_reply(call: Call, pack: PackPlan, rules: ReplyRules) -> Complaint | None:
    pack = with_overlays(pack, call.client.memory_folders)
    if (lint := pack["lint"]) is None:
        return None
    if rules["send_back"] is None:  # Errors go back, whatever the lint's mode.
        house_style = {rule["id"] for rule in lint["rules"]["rules"] if is_about_style(rule)}
        found = _findings(call, pack, call.project_config(call.event.project))
        errors = [one for one in found if one.level == ERROR and one.rule not in house_style]
        if errors:
            from .excuses import unexcused

            errors = unexcused(call, pack, errors)
        return complain(call, rules["lint_message"], errors)
    takes_note = bool(rules["note"]) and habits.is_due(call, pack)
    corruption, style = find_errors(call, pack, rules["send_back"], with_style=takes_note)
    if lint["mode"] == "block" and corruption and not call.event.is_retry:
        return complain(call, rules["lint_message"], corruption)
    if takes_note and (corruption or style) and call.speaks_for(pack):
        habits.remember(call, pack, _describe([*corruption, *style], lint))
    return None


def find_errors(
    call: Call, pack: PackPlan, send_back: list[str], *, with_style: bool
) -> tuple[list[Finding], list[Finding]]:
    """Corruption, and the other errors. Neither `strict` nor density makes advice corruption."""
    if (lint := pack["lint"]) is None or lint["mode"] == "off":
        return [], []
    config = call.project_config(call.event.project)

    def counts(rule: Rule) -> bool:
        if finds_terms(rule):  # It also keeps the other rules off the team's own terms.
            return True
        may_be_error = any("on_sight" in check or "weight" in check for check in rule["checks"])
        may_be_error = may_be_error or lint["strict"] or config.levels.get(rule["id"]) == ERROR
        return rule["id"] in send_back or (with_style and may_be_error)

    narrowed, narrow_lint, rule_set = pack.copy(), lint.copy(), lint["rules"].copy()
    rule_set["rules"] = list(filter(counts, rule_set["rules"]))
    narrow_lint["strict"], narrow_lint["rules"], narrowed["lint"] = False, rule_set, narrow_lint
    found = _findings(call, narrowed, config)
    found = [finding for finding in found if lint["strict"] or finding.level == ERROR]
    style = [finding for finding in found if finding.rule not in send_back]
    if not (odd := [finding for finding in found if finding.rule in send_back]):
        return [], style
    from .excuses import unexcused, without_echoes

    corruption: list[Finding] = []
    for finding in without_echoes(call, unexcused(call, pack, odd)):
        finding.replacement = None
        is_certain = finding.level == ERROR and not finding.is_dense_habit
        (corruption if is_certain else style).append(finding)
    return corruption, style


def _findings(call: Call, pack: PackPlan, config: ProjectConfig) -> list[Finding]:
    """The speech level of a project's documents is not the one that its user is spoken to in."""
    reply = call.event.read_reply()
    return lint_text(reply, REPLY_NAME, pack, config, judges_fixes=False, register="")


def complain(call: Call, introduction: str, errors: list[Finding]) -> Complaint | None:
    if not errors:
        return None
    from .. import feedback

    lines = feedback.listed(feedback.grouped(errors), call.client.size)
    examples = {finding.rule: finding for finding in reversed(errors)}
    reasons = [feedback.reason(finding) for finding in reversed(examples.values())]
    return "\n".join([introduction, *lines]), "; ".join(reasons[:_MAX_REASONS])


def _describe(errors: list[Finding], lint: LintPlan) -> list[str]:
    """The commonest first. A finding's own texts may quote the reply, so the check's are used."""
    by_rule: dict[str, list[Finding]] = {}
    for finding in errors:
        by_rule.setdefault(finding.rule, []).append(finding)
    checks = {rule["id"]: rule["checks"] for rule in lint["rules"]["rules"]}
    lines = []
    for rule, found in sorted(by_rule.items(), key=lambda item: -len(item[1])):
        check = _check_of(found[0], checks[rule])
        advice = "" if "{use}" in check["advice"] else check["advice"]
        # A message names only a term or a level of the project's.
        message = found[0].message if "{use}" in check["message"] else check["message"]
        lines.append(f"- [{rule}] {message.rstrip('.')}. {advice}".rstrip())
    return lines


def _check_of(finding: Finding, checks: list[Check]) -> Check:
    return next((check for check in checks if check["advice"] == finding.remedy), checks[0])
