"""Reads the `translations` of a lint rule: its texts for people who read another language.

They stay out of the plan, so that the hooks and the model never see them.
"""

from dataclasses import dataclass, field

from ..toml_file import Table
from .language_tables import by_language


@dataclass
class RuleTranslation:
    """One rule in one language. A text that is not translated is empty or missing."""

    summary: str = ""
    evidence: str = ""
    titles: dict[str, str] = field(default_factory=dict)  # by the `title` of a finding


def read_translations(rule: Table) -> dict[str, RuleTranslation]:
    """By language."""
    found: dict[str, RuleTranslation] = {}
    for language, texts in _texts(rule, "summary", "evidence", "message").items():
        summary, evidence = texts.get("summary", ""), texts.get("evidence", "")
        titles = {rule.get(key, str): texts[key] for key in ("summary", "message") if key in texts}
        found[language] = RuleTranslation(summary, evidence, titles)
    for check in rule.tables("checks"):
        for language, texts in _texts(check, "message").items():
            titles = found.setdefault(language, RuleTranslation()).titles
            titles.update((check.get("message", str), text) for text in texts.values())
    return found


def _texts(owner: Table, *keys: str) -> dict[str, dict[str, str]]:
    found = {}
    for language, table in by_language(owner.table("translations")).items():
        table.allow_only(*keys)
        found[language] = {key: _text(table, key, owner) for key in table.values}
    return found


def _text(table: Table, key: str, owner: Table) -> str:
    if not (text := " ".join(table.get(key, str).split())):
        raise table.error(key, "is empty", "Write the translation, or remove the key.")
    if key not in owner.values:
        raise table.error(key, "has no text to translate", f"Add `{key}` beside `translations`.")
    if "{use}" in text and "{use}" not in owner.get(key, str):
        raise table.error(key, f"has {{use}}, but `{key}` does not", "Remove {use} from it.")
    return text
