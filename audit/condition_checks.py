"""Finds an `if` that keeps its handler from ever running."""

from pathlib import Path

from .client_facts import CLIENT, EVENTS
from .loading.structure import HookEntry
from .matcher_checks import judge_matcher, leaves_out
from .rule_paths import two_slashes_flaw
from .rule_syntax import (
    LONGEST_RULE,
    Flaw,
    Rule,
    joins_commands,
    name_flaw,
    pattern_flaw,
    read_rule,
)

_ONE_EACH = "Write one rule, such as Bash(git commit *). For several rules, add a hook for each."


def condition_flaw(entry: HookEntry, project: Path | None) -> Flaw | None:
    event, condition = entry.event, entry.handler.get("if")
    if not condition or not isinstance(condition, str) or event not in EVENTS:
        return None
    if event not in CLIENT.tool_events:
        statement = f"`if` works only on tool events, and {event} is not one"
        return Flaw(statement, "Remove `if`, and let the command check its input.")
    if len(condition) > LONGEST_RULE:
        return None
    rule = read_rule(condition)
    if rule is None or "|" in rule.tool or "," in rule.tool:
        return Flaw("`if` takes one permission rule", _ONE_EACH)
    flaw = name_flaw(rule) or _tool_flaw(rule, entry)
    if not flaw and rule.tool == "Bash" and joins_commands(rule.pattern):
        statement = "`if` sees one command at a time, so it finds no `|` or `&&` between commands"
        return Flaw(f'{statement}, and `|` does not mean "or"', _ONE_EACH)
    has_path = rule.tool in CLIENT.path_rule_tools
    return flaw or pattern_flaw(rule) or (two_slashes_flaw(rule, project) if has_path else None)


def _tool_flaw(rule: Rule, entry: HookEntry) -> Flaw | None:
    tool = rule.tool
    if "*" in tool or (tool.startswith("mcp__") and tool.count("__") < 2):
        remedy = "Name one tool, or remove `if` and choose the tools with the matcher."
        return Flaw("`if` needs the whole name of one tool", remedy)
    dead = judge_matcher(entry.event, entry.matcher)
    if not (dead and dead.is_whole) and leaves_out(entry.matcher, tool):
        remedy = f"Add `{tool}` to the matcher, or name one of the matcher's tools in `if`."
        return Flaw(f"`if` names `{tool}`, which the group's matcher does not include", remedy)
    return None
