"""Measures the `register` and `term` rules on Korean text. Run it through tools/evaluate.py.

No record comes with a house style. So each is held to the speech level that its source mostly
uses, and the terms are the commonest nouns of the texts themselves.
"""

from __future__ import annotations

import argparse
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from evaluate_errors import Linted, Record, rate
from evaluate_lint import PRESETS, korean_records

from sprag.config.packs.lint_rules import load_lint_rules
from sprag.core.house_style import REGISTERS
from sprag.prose.finding import ERROR, Finding
from sprag.prose.lint.engine import lint
from sprag.prose.lint.spec import RuleSet

TERMS = 300
OWN_TERMS = ("용어", "낱말", "명칭")  # They end in a vowel, in ㄹ, and in another consonant.
CONTEXT = 100  # characters on each side
SAMPLES = ("mixed", "set", "term")
_OBJECT = re.compile(r"\b([가-힣]{2,6})[을를]\b")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="holds dev-*.jsonl")
    parser.add_argument("--source", action="append", help="only this source (repeatable)")
    parser.add_argument("--sample", choices=SAMPLES, help="print random findings of one kind")
    parser.add_argument("--size", type=int, default=40, help="how many (default 40)")
    parser.add_argument("--seed", type=int, default=0)


def run(arguments: argparse.Namespace) -> int:
    records = korean_records(arguments.folder, arguments.source or [])
    if arguments.source:
        records = [record for record in records if record.group in arguments.source]
    sources = defaultdict(list)
    for record in records:
        sources[f"{record.label} {record.group}"].append(record)
    register, term = _only("register"), _only("term")
    mixed = {name: _linted(group, register) for name, group in sources.items()}
    held = {name: _held_to_usual_level(group, register) for name, group in sources.items()}
    terms = _commonest_nouns(records)
    with_terms = [(r, lint(r.text, r.filename, term, terms=terms)) for r in records]
    if arguments.sample:
        linted = {
            "mixed": [pair for pairs in mixed.values() for pair in pairs],
            "set": [pair for _, pairs in held.values() for pair in pairs],
            "term": with_terms,
        }
        _print_sample(linted[arguments.sample], arguments.size, arguments.seed)
        return 0
    print("| Source | Records | No level set, % with advice | Usual level | Set, % with an error |")
    print("|---|--:|--:|---|--:|")
    for name, (level, pairs) in sorted(held.items()):
        advised = rate(sum(bool(found) for _, found in mixed[name]), len(pairs))
        blocked = rate(sum(any(f.level == ERROR for f in found) for _, found in pairs), len(pairs))
        print(f"| {name} | {len(pairs)} | {advised} | {level} | {blocked} |")
    found = [finding for _, findings in with_terms for finding in findings]
    fixes = sum(finding.replacement is not None for finding in found)
    print(f"\n{len(terms)} nouns as wrong terms: {len(found):,} findings, {fixes:,} with a fix.")
    return 0


def _only(rule: str) -> RuleSet:
    loaded = load_lint_rules(PRESETS / "korean")
    assert loaded is not None
    return {**loaded.compiled, "rules": [r for r in loaded.compiled["rules"] if r["id"] == rule]}


def _linted(records: list[Record], rules: RuleSet, register: str = "") -> Linted:
    return [(r, lint(r.text, r.filename, rules, register=register)) for r in records]


def _held_to_usual_level(records: list[Record], rules: RuleSet) -> tuple[str, Linted]:
    """The usual level is the one that the fewest sentences break, wherever they stand."""
    tried = [(level, _linted(records, rules, level)) for level in REGISTERS]
    return min(tried, key=lambda one: sum(len(found) for _, found in one[1]))


def _commonest_nouns(records: list[Record]) -> dict[str, str]:
    nouns = Counter(noun for record in records for noun in _OBJECT.findall(record.text))
    wrong = [noun for noun, _ in nouns.most_common() if noun not in OWN_TERMS][:TERMS]
    return {noun: OWN_TERMS[rank % len(OWN_TERMS)] for rank, noun in enumerate(wrong)}


def _print_sample(linted: Linted, size: int, seed: int) -> None:
    found = list(_each(linted))
    sample = random.Random(seed).sample(found, max(0, min(size, len(found))))
    for record, finding in sample:
        text, start, end = record.text, finding.start, finding.end
        before = text[max(0, start - CONTEXT) : start].rpartition("\n\n")[2]
        after = text[end : end + CONTEXT // 4].partition("\n")[0]
        shown = " ".join(f"{before}⟦{text[start:end]}⟧{after}".split())
        print(finding.level, finding.replacement or finding.message.split()[-1], shown, sep="\t")
    print(f"{len(sample)} of {len(found)} findings")


def _each(linted: Linted) -> Iterator[tuple[Record, Finding]]:
    return ((record, finding) for record, findings in linted for finding in findings)
