"""`sprag explain`: what a lint or audit rule finds, and why."""

import difflib
from dataclasses import asdict, dataclass
from typing import Annotated, Any

import typer

from ...audit.rule_docs import RULES, titles_in
from ...config.packs.catalog import load_catalog
from ...config.packs.lint_rules import RuleLevel
from ...config.packs.lint_translations import RuleTranslation
from ...errors import SpragError
from ..options import AsJson, main_command
from ..output import render
from ..output.result import Block, Fields, Result, Say, Verbatim
from ..translation import reader_language, tr

AUDIT = "audit"


@dataclass(frozen=True)
class Rule:
    id: str
    source: str  # a pack's name, or "audit"
    doc: dict[str, Any]
    translation: RuleTranslation

    @property
    def data(self) -> dict[str, Any]:
        return {"rule": self.id, "source": self.source, **self.doc}

    @property
    def summary(self) -> str:
        return self.translation.summary or self.doc["summary"]


@main_command("explain", "sprag explain double-passive", "sprag explain dead-matcher")
def explain(
    rule: Annotated[
        str | None,
        typer.Argument(
            metavar="RULE",
            help="The name in the brackets of a finding. Without it, all rules are listed.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Describe a lint or audit rule, with examples."""
    rules = _all_rules()
    render.show(_listing(rules) if rule is None else _explained(rule, rules), as_json=as_json)


def description_of(name: str, source: str) -> list[Block]:
    """What the command shows of one source's rule. Empty if there is no such rule."""
    rules = (rule for rule in _all_rules() if (rule.id, rule.source) == (name, source))
    return next(map(_description, rules), [])


def _all_rules() -> list[Rule]:
    language, rules = reader_language(), []
    for pack in load_catalog().packs.values():
        translated = pack.lint.translated(language) if pack.lint else {}
        for name, doc in pack.lint.docs.items() if pack.lint else ():
            rules += [Rule(name, pack.name, asdict(doc), translated.get(name, RuleTranslation()))]
    titles = titles_in(language)
    return rules + [
        Rule(name, AUDIT, asdict(doc), RuleTranslation(titles.get(name, "")))
        for name, doc in RULES.items()
    ]


def _listing(rules: list[Rule]) -> Result:
    blocks: list[Block] = []
    for source in dict.fromkeys(rule.source for rule in rules):
        rows = [(f"  {rule.id}", rule.summary) for rule in rules if rule.source == source]
        blocks += [Say(_command_of(source), "heading"), Fields(rows), Say()]
    blocks.append(Say(tr("To read more about one rule, run `sprag explain RULE`."), "quiet"))
    return Result(blocks, {"rules": [rule.data for rule in rules]})


def _explained(name: str, rules: list[Rule]) -> Result:
    """Two packs may each have a rule of this name. The first gives the JSON's top-level keys."""
    wanted = name.strip().lower().replace("_", "-")
    found = [rule for rule in rules if rule.id == wanted]
    if not found:
        raise _unknown(name, wanted, list(dict.fromkeys(rule.id for rule in rules)))
    blocks = [block for rule in found for block in (Say(), *_description(rule))][1:]
    return Result(blocks, {**found[0].data, "namesakes": [rule.data for rule in found[1:]]})


def _unknown(name: str, wanted: str, known: list[str]) -> SpragError:
    close = [rule for rule in known if wanted and wanted in rule][:3]
    close = close or difflib.get_close_matches(wanted, known, n=1)
    guess = f"Did you mean {' or '.join(f'`{rule}`' for rule in close)}? " if close else ""
    return SpragError(f"There is no rule {name!r}.", f"{guess}`sprag explain` lists them all.")


def _description(rule: Rule) -> list[Block]:
    doc = rule.doc
    rows = [
        (tr("Level"), doc["level"] if rule.source == AUDIT else _level_in_words(doc["level"])),
        (tr("Effect"), doc.get("effect")),
        (tr("How to fix"), doc.get("advice") or doc.get("remedy")),
        (tr("Why"), rule.translation.evidence or doc.get("evidence")),
    ]
    if terms := doc.get("example_terms"):
        pairs = (tr("{right} for {wrong}", right=terms[wrong], wrong=wrong) for wrong in terms)
        said = tr("In the examples, the project writes {terms}.", terms=", ".join(pairs))
        rows.append((tr("Terms"), said))
    blocks: list[Block] = [
        Say(f"{rule.id} ({_command_of(rule.source)})", "heading"),
        Say(rule.summary),
        Say(),
        Fields([(label, text.strip()) for label, text in rows if text]),
    ]
    headings = {
        "flags": tr("Examples that are reported"),
        "passes": tr("Examples that are not reported"),
        "example": tr("Example"),
    }
    for key, heading in headings.items():
        if shown := doc.get(key):
            examples = [shown] if isinstance(shown, str) else shown
            blocks += [Say(), Say(heading, "heading"), *map(_example, examples)]
    return blocks


def _level_in_words(level: RuleLevel) -> str:
    return {
        RuleLevel.ERROR: tr("An error."),
        RuleLevel.BY_PROJECT: tr("An error if the project sets a speech level, else a suggestion."),
        RuleLevel.BY_FORM: tr("Some forms are errors, and the others are suggestions."),
        RuleLevel.BY_DENSITY: tr(
            "A suggestion. It becomes an error if the text has so many style issues that it "
            "sounds machine-written."
        ),
        RuleLevel.ADVICE: tr("A suggestion."),
    }[level]


def _example(text: str) -> Block:
    text = text.strip("\n")
    return Verbatim("  " + text.replace("\n", "\n  ")) if "\n" in text else Say(text, indent=2)


def _command_of(source: str) -> str:
    return "sprag audit" if source == AUDIT else f"sprag {source} lint"
