"""The hits that a rule keeps to itself, because they are too few or come after too many."""

from collections import Counter
from collections.abc import Callable

from ....core.plan_types import PackPlan
from ....prose.finding import Finding
from ....prose.lint.spec import Rule

LintWith = Callable[[PackPlan], list[Finding]]


def kind_of(finding: Finding) -> tuple[str, str]:
    """A limit belongs to one check of a rule, and the message tells the checks apart."""
    return finding.rule, finding.message


def past_limits(found: list[Finding], pack: PackPlan, lint: LintWith) -> list[Finding]:
    """What is missing from `found` because a check reports only its first few hits."""
    rules = pack["lint"]["rules"]["rules"] if pack["lint"] else []
    limits = {(rule["id"], check.get("at_most")) for rule in rules for check in rule["checks"]}
    counts = Counter(map(kind_of, found))
    if limits.isdisjoint((rule, number) for (rule, _), number in counts.items()):
        return []
    return _others(found, lint(_with_rules(pack, _unlimited)))


def unreported(found: list[Finding], pack: PackPlan, lint: LintWith) -> list[Finding]:
    """Those past a limit, and the habits that are still rare."""
    eager = _with_rules(pack, lambda rule: {**_unlimited(rule), "at_least": 1, "spare": 0})
    return _others(found, lint(eager))


def _others(found: list[Finding], every: list[Finding]) -> list[Finding]:
    places = {(finding.rule, finding.start) for finding in found}
    return [finding for finding in every if (finding.rule, finding.start) not in places]


def _with_rules(pack: PackPlan, change: Callable[[Rule], Rule]) -> PackPlan:
    if not (chosen := pack["lint"]):
        return pack
    rules = chosen["rules"].copy()
    rules["rules"] = list(map(change, rules["rules"]))
    return {**pack, "lint": {**chosen, "rules": rules}}


def _unlimited(rule: Rule) -> Rule:
    checks = [check.copy() for check in rule["checks"]]
    for check in checks:
        check.pop("at_most", None)
    return {**rule, "checks": checks}
