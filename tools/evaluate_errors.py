"""Measures what the Korean lint's errors are worth. Run it through tools/evaluate.py."""

from __future__ import annotations

import json
import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from intervals import wilson

from sprag.errors import SpragError
from sprag.prose.finding import ERROR, Finding

PLAIN_GENRES = ("essay", "abstract", "sentences")
TECHNICAL_GENRES = ("techdoc", "translation")
# People make typos, so finding theirs is no false alarm.
TYPO_RULES = ("misspelling", "particle", "odd-syllable")
SWAPS = str.maketrans({"—": "-", "→": "->", "·": "/", "+": "&"})
# Essays have many more errors each, but users lint repositories.
SHARE_FROM_REPOSITORIES = 0.75
CONTEXT = 250  # characters on each side
QUESTION = (
    "A Korean style checker reported each part marked ⟦like this⟧, with the reason shown. You are "
    "a Korean\neditor who prepares these texts for their readers. Answer with the number and one "
    "word: fix (you\nwould change this, and the text would read better), convention (accepted in "
    "this kind of text) or\nfalse (the checker is wrong)."
)


@dataclass(frozen=True)
class Record:
    """`label` is the author or the language; `group` is the genre or the source."""

    label: str
    group: str
    filename: str
    text: str
    genre: str = ""


Linted = list[tuple[Record, list[Finding]]]
Linter = Callable[[Iterable[Record]], Linted]


def rate(hits: int, total: int) -> str:
    low, high = wilson(hits, total)
    return f"{100 * hits / total:.1f} ({100 * low:.1f} to {100 * high:.1f})"


def print_targets(title: str, linted: Linted, run: Linter) -> None:
    sides = [
        _measures([pair for pair in linted if pair[0].label == label], run)
        for label in ("human", "llm")
    ]
    print(f"| {title} | People, % | Models, % |\n|---|--:|--:|")
    for measure in sides[0]:
        print(f"| {measure} | {' | '.join(_cell(side[measure]) for side in sides)} |")
    print()


def _measures(linted: Linted, run: Linter) -> dict[str, list[bool]]:
    blocked = [record for record, findings in linted if _blocks(findings)]
    swapped = run(replace(record, text=record.text.translate(SWAPS)) for record in blocked)
    technical = [findings for record, findings in linted if record.genre in TECHNICAL_GENRES]
    return {
        "Records with an error, typos apart": [_blocks(findings) for _, findings in linted],
        "Records with a typo error": [
            any(f.level == ERROR and f.rule in TYPO_RULES for f in findings)
            for _, findings in linted
        ],
        "Technical documents with a `telegraphic` finding": [
            any(f.rule == "telegraphic" for f in findings) for findings in technical
        ],
        "Still blocked after symbols are swapped": [_blocks(findings) for _, findings in swapped],
        "The same, in repositories only": [
            _blocks(findings) for record, findings in swapped if record.genre not in PLAIN_GENRES
        ],
    }


def _blocks(findings: list[Finding]) -> bool:
    return any(f.level == ERROR and f.rule not in TYPO_RULES for f in findings)


def _cell(results: list[bool]) -> str:
    hits, total = sum(results), len(results)
    return f"{rate(hits, total)}, {hits} of {total}" if total else "no records"


def print_blind_sample(linted: Linted, size: int, seed: int, key: Path | None) -> None:
    """The labeller sees the message, as a user does. Rules and authors go to `key`."""
    chance = random.Random(seed)
    errors = [(r, f) for r, findings in linted for f in findings if f.level == ERROR]
    chance.shuffle(errors)
    plain = [error for error in errors if error[0].genre in PLAIN_GENRES]
    others = [error for error in errors if error[0].genre not in PLAIN_GENRES]
    size = max(size, 0)
    sample = others[: max(round(size * SHARE_FROM_REPOSITORIES), size - len(plain))]
    sample += plain[: size - len(sample)]
    chance.shuffle(sample)
    if key:
        rows = [
            json.dumps({"number": number, "rule": f.rule, "author": r.label, "source": r.group})
            for number, (r, f) in enumerate(sample, 1)
        ]
        try:
            key.write_text("".join(f"{row}\n" for row in rows), "utf-8")
        except OSError as error:
            raise SpragError(f"Cannot write {key}: {error.strerror}.", "Name another.") from None
    print(QUESTION)
    for number, (record, finding) in enumerate(sample, 1):
        text, start, end = record.text, finding.start, finding.end
        before, after = text[max(0, start - CONTEXT) : start], text[end : end + CONTEXT]
        print(f"\n===== {number} ({Path(record.filename).suffix} file) {finding.message}")
        print(f"{before}⟦{text[start:end]}⟧{after}".strip())
