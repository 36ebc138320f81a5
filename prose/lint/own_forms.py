"""Takes the forms that a user's overlay names out of a dialect's lint rules."""

from __future__ import annotations

import re
from itertools import pairwise

from .context import in_context
from .overlay_reading import read_overlay
from .page import Page
from .search import KINDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .spec import Check, RuleSet


def without_own_forms(rules: RuleSet, overlay: str) -> RuleSet:
    used, chosen = map(Page, read_overlay(overlay))
    kept = rules.copy()
    kept["rules"] = [rule.copy() for rule in rules["rules"]]
    for rule in kept["rules"]:
        checks = []
        for check in rule["checks"]:
            # A German overlay has `sind` in its prose, and any may mention a Zurich word.
            page = chosen if "on_sight" in check or "judge_sentence" in check else used
            if not _is_habit(check, page):
                checks.append(_without_words(check, page))
        rule["checks"] = checks
    return kept


def _is_habit(check: Check, page: Page) -> bool:
    """A habit is named in words, or shown by one example."""
    if "habit" not in check or check["kind"] not in KINDS:
        return False
    hits = in_context(page, check, KINDS[check["kind"]](page, check))
    return any(hits) or bool(re.search(check["habit"], page.text, re.IGNORECASE))


def _without_words(check: Check, page: Page) -> Check:
    words = re.findall(r"[\w-]+", page.text.lower())
    named = {*words, *map(" ".join, pairwise(words))}
    check = check.copy()
    for key in ("words", "rivals"):
        if key in check:
            check[key] = {
                form: use for form, use in check[key].items() if form.lower() not in named
            }
    return check
