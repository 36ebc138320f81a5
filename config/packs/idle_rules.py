"""Finds lint rules that are valid but cannot find what their author means."""

import unicodedata
from collections.abc import Iterator

from ...prose.lint.engine import lint
from ...prose.lint.spec import Check, Rule, RuleSet
from .pack import Pack

# How Unicode's names begin for the letters of scripts that put no space between words.
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HALFWIDTH KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")


def idle_rules(pack: Pack) -> list[str]:
    """A sentence for each mistake. The pack still loads, since its other rules work."""
    if not pack.lint:
        return []
    sentences = []
    for rule in pack.lint.compiled["rules"]:
        doc = pack.lint.docs[rule["id"]]
        problems = [problem for check in rule["checks"] for problem in _edge_problems(check)]
        problems += [
            f"does not find its own example {example[:60]!r}. Correct the rule or its `flags`"
            for example in doc.flags
            if not _finds(rule, example, doc.example_terms, pack.lint.compiled)
        ]
        where = f"{pack.lint.files[rule['id']]}: `rules.{rule['id']}`"
        sentences += [f"{where} {problem}." for problem in problems]
    return sentences


def _finds(rule: Rule, example: str, terms: dict[str, str], rules: RuleSet) -> bool:
    """An example may be a fragment, so what asks for a whole text or a certain block is dropped."""
    checks: list[Check] = [{**check, "skip_in": []} for check in rule["checks"]]
    alone: Rule = {**rule, "checks": checks, "at_least": 1, "spare": 0}
    only: RuleSet = {**rules, "cues": "", "rules": [alone]}
    registers = ["", *(level for check in checks for level in check.get("level_names", {}))]
    return any(
        lint(example, "example.md", only, terms=terms, register=register, judges_fixes=False)
        for register in registers
    )


def _edge_problems(check: Check) -> Iterator[str]:
    """`edge = "start"` in so many words is taken as meant: it finds the start of a sentence."""
    forms = check.get("forms", {})
    phrases = [start + rest for start, rests in forms.items() for rest in rests.split("|")]
    sides = {"": [0], "end": [-1], "both": [0, -1]}.get(check.get("edge", ""), [])
    missed = "inside a sentence, as that script has no spaces between words"
    if phrase := next((p for p in phrases if any(_is_unspaced(p[side]) for side in sides)), ""):
        yield f'cannot find {phrase!r} {missed}. Set `edge = "none"` in its check'
    if word := next((word for word in check.get("words", {}) if _is_unspaced(word[0])), ""):
        yield f'cannot find {word!r} {missed}. Use `find` with `edge = "none"` in place of `words`'


def _is_unspaced(letter: str) -> bool:
    return letter.isalpha() and unicodedata.name(letter, "").startswith(_UNSPACED)
