"""Compiles the patterns that the lint is likely to need, so that a hook does not have to."""

from collections.abc import Iterable

from ...prose.lint import terms  # noqa: F401  # It declares patterns, as the readers do.
from ...prose.lint.context import regexes
from ...prose.lint.page import multiline
from ...prose.lint.spec import RuleSet

# Importing a reader declares its patterns. These two read nearly all that the hooks lint.
from ...prose.reading import extract, lazy_patterns, markdown, source  # noqa: F401
from ...prose.reading.stored_patterns import make_store


def pattern_store(rule_sets: Iterable[RuleSet]) -> bytes:
    checks = (check for rules in rule_sets for rule in rules["rules"] for check in rule["checks"])
    of_checks = [multiline(regex) for check in checks for regex in regexes(check)]
    return make_store([*lazy_patterns.declared, *of_checks])
