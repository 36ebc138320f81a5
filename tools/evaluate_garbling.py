"""Measures how often the Korean lint finds one syllable whose escape had a wrong hex digit.

    python tools/evaluate_garbling.py TEXTS.jsonl

Each line is a JSON object with a `text`. Use texts that syllables.tsv was not built from.
"""

from __future__ import annotations

import argparse
import json
import random
import re
from pathlib import Path

from evaluate_lint import PRESETS
from intervals import wilson

from sprag.config.packs.lint_rules import load_lint_rules
from sprag.prose.finding import ERROR
from sprag.prose.lint.engine import lint

SYLLABLE = re.compile("[가-힣]")


def garbled(sentence: str, chance: random.Random) -> tuple[str, int]:
    """The sentence with one syllable turned into another, and that syllable's offset."""
    at = chance.choice([match.start() for match in SYLLABLE.finditer(sentence)])
    while True:
        wrong = chr(ord(sentence[at]) ^ (chance.randrange(1, 16) << 4 * chance.randrange(4)))
        if SYLLABLE.match(wrong):
            return sentence[:at] + wrong + sentence[at + 1 :], at


def report(texts: list[str], trials: int) -> list[str]:
    rules = load_lint_rules(PRESETS / "korean")
    assert rules is not None
    compiled = rules.compiled

    def odd(text: str) -> list[tuple[range, str]]:
        findings = lint(text, "text.txt", compiled, judges_fixes=False)
        return [(range(f.start, f.end), f.level) for f in findings if f.rule == "odd-syllable"]

    pieces = (piece for text in texts for piece in re.split(r"(?<=[.?!]) |\n", text))
    sentences = [piece for piece in pieces if len(SYLLABLE.findall(piece)) >= 5]
    chance = random.Random(0)
    samples = (garbled(sentence, chance) for sentence in chance.choices(sentences, k=trials))
    found = [level for text, at in samples for span, level in odd(text) if at in span]
    untouched = [level for text in texts for _, level in odd(text)]
    syllables = sum(len(SYLLABLE.findall(text)) for text in texts)
    low, high = wilson(len(found), trials)
    return [
        f"Found: {len(found) / trials:.1%} ({low:.1%} to {high:.1%})",
        f"Found as an error: {found.count(ERROR) / trials:.1%}",
        f"Untouched: {len(untouched)} findings, {untouched.count(ERROR)} of them errors,"
        f" in {syllables:,} syllables",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path)
    path = parser.parse_args().texts
    try:
        texts = [json.loads(line)["text"] for line in path.read_bytes().splitlines()]
        print(*report(texts, 3000), sep="\n")
    except (OSError, ValueError, LookupError, TypeError) as error:
        parser.error(f"cannot read Korean sentences from {path}: {error!r}. See --help.")


if __name__ == "__main__":
    main()
