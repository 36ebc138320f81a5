"""Finds permission rules that allow, deny or ask for nothing."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from ..core.fast_json import table
from ..prose.finding import ADVICE, WARNING
from .client_facts import CLIENT
from .fault import Fault
from .rule_paths import one_slash_flaw, two_slashes_flaw
from .rule_syntax import LONGEST_RULE, Flaw, Rule, form_flaw, read_rule
from .sources import Source

_EFFECTS = {
    "deny": "This rule does not deny what it names.",
    "ask": "This rule does not make Claude Code ask.",
    "allow": "This rule does not allow what it names.",
}


def permission_faults(settings: dict[str, Any], source: Source) -> Iterator[Fault]:
    """A dead `allow` rule costs only a question, so it is advice."""
    for name, effect in _EFFECTS.items():
        listed = table(settings.get("permissions")).get(name)
        texts = listed if isinstance(listed, list) else []
        beside = {text for text in texts if isinstance(text, str)}
        for number, text in enumerate(texts):
            is_checked = isinstance(text, str) and len(text) <= LONGEST_RULE
            if is_checked and (flaw := _flaw(text, name == "allow", beside, source)):
                yield Fault(
                    ("permissions", name, number),
                    "dead-permission",
                    f"{flaw.statement}. {effect}",
                    flaw.remedy,
                    ADVICE if name == "allow" else WARNING,
                )


def _flaw(text: str, allows: bool, beside: Collection[str], source: Source) -> Flaw | None:
    rule, flaw = read_rule(text), form_flaw(text)
    if rule is None:
        return flaw
    flaw = flaw or _refusal(rule, allows)
    if flaw or not rule.pattern or rule.tool not in CLIENT.path_rule_tools:
        return flaw
    working = rule._replace(tool=CLIENT.path_rule_tools[rule.tool])
    if working == rule:
        # Some people write both forms, to be safe.
        flaw = one_slash_flaw(rule, source) or two_slashes_flaw(rule, source.project)
        return None if f"{rule.tool}(/{rule.pattern})" in beside else flaw
    # It does no harm beside a rule that works. Denying a read denies a write as well.
    covering = [working, working._replace(pattern=""), Rule(rule.tool, "")]
    covering += [] if allows else [rule._replace(tool="Read")]
    if any(str(other) in beside for other in covering):
        return None
    statement = f"Claude Code checks paths against `{working.tool}` rules, not `{rule.tool}` rules"
    further = one_slash_flaw(working, source) or two_slashes_flaw(working, source.project)
    return Flaw(statement, further.remedy if further else f"Write `{working}`.")


def _refusal(rule: Rule, allows: bool) -> Flaw | None:
    """The forms that the client skips when it loads the file."""
    tool, pattern = rule
    if tool == "WebFetch" and pattern and (not pattern.startswith("domain:") or "://" in pattern):
        remedy = "Write it as `WebFetch(domain:example.com)`."
        return Flaw("A `WebFetch` rule takes `domain:` and a host name", remedy)
    if tool == "WebSearch" and re.search("[*?]", pattern):
        return Flaw("A `WebSearch` rule cannot contain a wildcard", "Write `WebSearch`.")
    if tool.startswith("mcp__") and pattern and (allows or ":" not in pattern):
        return Flaw("This MCP rule cannot have a pattern", f"Write `{tool}`.")
    if allows and "*" in tool and not re.match(r"mcp__[\w-]+?__", tool):
        remedy = "Name each tool, or each server as in `mcp__SERVER__*`."
        return Flaw("An `allow` rule cannot have `*` in place of a tool or a server", remedy)
    return None
