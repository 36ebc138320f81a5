"""What each audit rule means, for `sprag explain`, for SARIF and for the titles of findings."""

from dataclasses import dataclass

from .client_facts import read_data


@dataclass(frozen=True)
class AuditRule:
    id: str
    summary: str
    level: str  # in words, since it can depend on where the fault is
    effect: str
    remedy: str
    example: str


_DATA = read_data("rules")
# Apart from the rules, since those are printed as JSON, which is the same in every language.
_TITLES: dict[str, dict[str, str]] = {name: rule.pop("title") for name, rule in _DATA.items()}
RULES = {name: AuditRule(name, **fields) for name, fields in _DATA.items()}


def titles_in(language: str) -> dict[str, str]:
    """By rule. Empty for a language that has none. In English, the message says it all."""
    return {name: titles[language] for name, titles in _TITLES.items() if language in titles}
