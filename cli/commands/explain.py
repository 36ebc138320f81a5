"""`sprag explain`: what a lint or audit rule finds, and why."""

import difflib
from dataclasses import asdict
from typing import Annotated, Any

import typer

from ...audit.rule_docs import RULES
from ...config.packs.catalog import load_catalog
from ...errors import SpragError
from ..options import AsJson, main_command
from ..output import render
from ..output.result import Block, Fields, Result, Say, Verbatim

AUDIT = "audit"

_LABELS = {
    "level": "Level",
    "advice": "Advice",
    "evidence": "Evidence",
    "effect": "Effect",
    "remedy": "Remedy",
}
_EXAMPLE_HEADINGS = {"flags": "Flags", "passes": "Passes", "example": "Example"}

Rule = dict[str, Any]  # as in the JSON: its id, its source (a pack's name or "audit") and its doc


@main_command("explain", "sprag explain double-passive", "sprag explain dead-matcher")
def explain(
    rule: Annotated[str | None, typer.Argument(help="A rule's id, as in a finding.")] = None,
    as_json: AsJson = False,
) -> None:
    """Describe a lint or audit rule, with examples. Without one, list them all."""
    rules = _all_rules()
    render.show(_listing(rules) if rule is None else _explained(rule, rules), as_json=as_json)


def description_of(name: str, source: str) -> list[Block]:
    """What the command shows of one source's rule. Empty if there is no such rule."""
    rules = (rule for rule in _all_rules() if (rule["id"], rule["source"]) == (name, source))
    return next(map(_description, rules), [])


def _all_rules() -> list[Rule]:
    packs = load_catalog().packs.values()
    lint = [(p.name, asdict(doc)) for p in packs if p.lint for doc in p.lint.docs.values()]
    audit = [(AUDIT, asdict(doc)) for doc in RULES.values()]
    return [{"rule": doc["id"], "source": source, **doc} for source, doc in lint + audit]


def _listing(rules: list[Rule]) -> Result:
    blocks: list[Block] = []
    for source in dict.fromkeys(rule["source"] for rule in rules):
        rows = [(f"  {r['id']}", r["summary"]) for r in rules if r["source"] == source]
        blocks += [Say(_title(source), "heading"), Fields(rows), Say()]
    blocks.append(Say("`sprag explain RULE` shows one in full.", "quiet"))
    return Result(blocks, {"rules": rules})


def _explained(name: str, rules: list[Rule]) -> Result:
    """Two packs may each have a rule of this name. The first gives the JSON's top-level keys."""
    wanted = name.strip().lower().replace("_", "-")
    found = [rule for rule in rules if rule["id"] == wanted]
    if not found:
        raise _unknown(name, wanted, list(dict.fromkeys(rule["id"] for rule in rules)))
    blocks = [block for rule in found for block in (Say(), *_description(rule))][1:]
    return Result(blocks, {**found[0], "namesakes": found[1:]})


def _unknown(name: str, wanted: str, known: list[str]) -> SpragError:
    close = [rule for rule in known if wanted and wanted in rule][:3]
    close = close or difflib.get_close_matches(wanted, known, n=1)
    guess = f"Did you mean {' or '.join(f'`{rule}`' for rule in close)}? " if close else ""
    return SpragError(f"There is no rule {name!r}.", f"{guess}`sprag explain` lists them all.")


def _description(rule: Rule) -> list[Block]:
    rows = [(label, rule[key].strip()) for key, label in _LABELS.items() if rule.get(key)]
    if terms := rule.get("example_terms"):
        pairs = (f"{right} for {wrong}" for wrong, right in terms.items())
        rows.append(("Terms", f"In the examples, the project writes {', '.join(pairs)}."))
    blocks: list[Block] = [
        Say(f"{rule['id']} ({_title(rule['source'])})", "heading"),
        Say(rule["summary"]),
        Say(),
        Fields(rows),
    ]
    for key, heading in _EXAMPLE_HEADINGS.items():
        if shown := rule.get(key):
            examples = [shown] if isinstance(shown, str) else shown
            blocks += [Say(), Say(heading, "heading"), *map(_example, examples)]
    return blocks


def _example(text: str) -> Block:
    text = text.strip("\n")
    return Verbatim("  " + text.replace("\n", "\n  ")) if "\n" in text else Say(text, indent=2)


def _title(source: str) -> str:
    return "sprag audit" if source == AUDIT else f"sprag {source} lint"
