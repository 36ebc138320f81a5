"""Loads a pack's lint.toml: the rules compiled for the hooks, and their documentation."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from ...prose.lint.spec import Rule, RuleSet
from ..paths import shipped_packs_folder
from ..toml_file import Table, read_table
from .lint_checks import SHARED_KEYS, SPEECH_KEYS, compile_check, read_keys
from .lint_notation import Notation, escape_beginnings, signs
from .lint_translations import RuleTranslation, read_translations

VERSION = 1

_PART_KEYS = ("lists", "rules")
_KEYS = ("marker", "letters", "cues", "common_words", "quotes", "voice_length", "include")
_RULE_KEYS = (
    "summary",
    "evidence",
    "flags",
    "passes",
    "example_terms",
    "at_least",
    "spare",
    "cap",
    "no_fix",
    "checks",
    "translations",
)


class RuleLevel(StrEnum):
    """The values are those of `sprag explain --json`."""

    ERROR = "error"
    BY_PROJECT = "error if the project sets a speech level; otherwise advice"
    BY_FORM = "error or advice, by form"
    BY_DENSITY = "advice; error when dense"
    ADVICE = "advice"


@dataclass(frozen=True)
class RuleDoc:
    """`flags` and `passes` are examples."""

    id: str
    summary: str
    advice: str
    evidence: str
    level: RuleLevel
    flags: tuple[str, ...]
    passes: tuple[str, ...]
    example_terms: dict[str, str]  # the project's terms that the examples assume


@dataclass(frozen=True)
class LintRules:
    compiled: RuleSet
    docs: dict[str, RuleDoc]
    files: dict[str, Path] = field(default_factory=dict)  # where each rule is written
    translations: dict[str, dict[str, RuleTranslation]] = field(default_factory=dict)

    def translated(self, language: str) -> dict[str, RuleTranslation]:
        """By rule id, for the rules that have texts in this language."""
        return {rule: by[language] for rule, by in self.translations.items() if language in by}


def load_lint_rules(folder: Path) -> LintRules | None:
    """None if the pack has no lint.toml."""
    path = folder / "lint.toml"
    if not os.path.lexists(path):
        return None
    top = read_table(path, VERSION, *_KEYS, *_PART_KEYS)
    # To compile every pattern, only to find a mistake, would be most of a command's start-up.
    notation = Notation(top.table("lists"), is_tested=folder.parent == shipped_packs_folder())
    rules: list[Rule] = []
    docs: dict[str, RuleDoc] = {}
    files: dict[str, Path] = {}
    translations = {}
    for part, lists in [(top, notation), *_included(top, notation)]:
        tables = part.table("rules")
        for name in tables.values:
            if name in docs:
                raise tables.error(name, "is also in another file of the pack", "Rename one.")
            rules.append(_compile_rule(tables, name, lists))
            docs[name] = _document(rules[-1], tables.table(name))
            files[name] = part.path
            translations[name] = read_translations(tables.table(name))
    if not rules:
        raise top.error("rules", "is missing or empty", "Add a rule, as [rules.my-rule].")
    has_letters = "letters" in top.values
    compiled = RuleSet(
        version=VERSION,
        marker=(top.get("marker", str, "") or f"{folder.name}-lint").lower(),
        signs=signs(top, "letters") if has_letters else "",
        escapes=escape_beginnings(top, "letters") if has_letters else "",
        cues=_latin_words(top, "cues", notation),
        common_words=_latin_words(top, "common_words", notation),
        quotes=_quotes(top),
        voice_length=top.between("voice_length", 1, 1_000_000, default=1000),
        rules=rules,
    )
    return LintRules(compiled, docs, files, translations)


def _included(top: Table, notation: Notation) -> Iterator[tuple[Table, Notation]]:
    for name in top.strings("include"):
        # The plan notices changes only to the files of the pack's own folder.
        if not re.fullmatch(r"[\w.-]+\.toml", name):
            remedy = 'Name a TOML file beside lint.toml, such as "lint-spelling.toml".'
            raise top.error("include", f"cannot contain {name!r}", remedy)
        part = read_table(top.path.with_name(name), VERSION, *_PART_KEYS)
        yield part, Notation(part.table("lists"), notation)


def _compile_rule(tables: Table, name: str, notation: Notation) -> Rule:
    if not re.fullmatch(r"[a-z][a-z0-9-]*", name):
        raise tables.error(name, "is not a valid rule id", "Use lower-case letters and hyphens.")
    table = tables.table(name)
    kinds = {check.get("kind", str, "") for check in table.tables("checks")}
    is_about_speech = bool(kinds) and kinds <= {"register", "register-mix"}
    keys = (*SHARED_KEYS, *(SPEECH_KEYS if is_about_speech else ()))
    table.allow_only(*_RULE_KEYS, *keys)
    shared = {"message": table.get("summary", str), **read_keys(table, keys, notation)}
    if "no_fix" in table.values:
        shared["no_fix"] = notation.regex(table, "no_fix")
    checks = [compile_check(check, shared, notation) for check in table.tables("checks")]
    if not checks:
        raise table.error("checks", "is missing", f"Add a check, as [[rules.{name}.checks]].")
    return Rule(
        id=name,
        checks=checks,
        at_least=table.between("at_least", 1, 1000, default=1),
        spare=table.between("spare", 0, 1000, default=0),
        cap=table.between("cap", 0.0, 1.0, default=1.0),
    )


def _document(rule: Rule, table: Table) -> RuleDoc:
    advice = table.get("advice", str, rule["checks"][0]["advice"])
    terms = table.table("example_terms")
    return RuleDoc(
        id=rule["id"],
        summary=table.get("summary", str),
        advice=advice.replace("{use}", "…"),
        evidence=" ".join(table.get("evidence", str, "").split()),
        level=_level(rule),
        flags=tuple(table.strings("flags")),
        passes=tuple(table.strings("passes")),
        example_terms={wrong: terms.get(wrong, str) for wrong in terms.values},
    )


def _level(rule: Rule) -> RuleLevel:
    habits = [check for check in rule["checks"] if "on_sight" not in check]
    if not habits:
        return RuleLevel.ERROR
    if any(check["kind"] == "register" for check in rule["checks"]):
        return RuleLevel.BY_PROJECT
    if len(habits) < len(rule["checks"]):
        return RuleLevel.BY_FORM
    can_block = any("weight" in check and "never_error" not in check for check in habits)
    return RuleLevel.BY_DENSITY if can_block else RuleLevel.ADVICE


def _latin_words(top: Table, key: str, notation: Notation) -> str:
    cues = sorted({cue.lower() for cue in notation.words(top, key)})
    for cue in cues:
        if not cue.isalpha() or max(cue) > "\xff":
            remedy = "For another script, use `letters`."
            raise top.error(key, f"must be single words in Latin-1 letters, not {cue!r}", remedy)
    return "|".join(cues)


def _quotes(top: Table) -> list[str]:
    quotes = top.strings("quotes")
    if any(len(pair) != 2 for pair in quotes):
        raise top.error(
            "quotes", 'must contain pairs of an opening and a closing mark, such as "“”"'
        )
    return quotes
