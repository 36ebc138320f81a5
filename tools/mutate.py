"""Breaks the code that must not fail, one small change at a time, and counts what tests notice.

Usage: python tools/mutate.py [SUBJECT ...] [--sample N --seed S]

Needs the `mutation` dependency group, and fork. It works on a temporary copy of the checkout.
The exit code is 1 if a subject scores under 85%.
"""

from __future__ import annotations

import argparse
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from intervals import wilson
from mutant_runs import Checkout, Outcome
from mutants import Mutant, mutants_of

ROOT = Path(__file__).resolve().parent.parent
TARGET = 0.85


class Subject(NamedTuple):
    files: list[str]
    tests: list[str]


SUBJECTS = {
    "store": Subject(
        ["config/settings/store.py", "config/settings/client_lock.py"],
        ["tests/config/settings/test_store.py", "tests/config/settings/test_contention.py"],
    ),
    "splicer": Subject(
        ["config/settings/splices.py", "config/settings/document.py", "config/settings/layout.py"],
        [f"tests/config/settings/test_{name}.py" for name in ("document", "splices", "contention")],
    ),
    "ledger": Subject(["core/ledger.py"], ["tests/core/test_ledger.py"]),
    "reply": Subject(
        [f"hooks/reply/{name}.py" for name in ("reply_check", "reply_language", "turn_language")],
        [f"tests/hooks/reply/test_{name}.py" for name in ("reply_check", "reply_lint")],
    ),
}


def main(words: list[str]) -> int:
    options = _parse(words)
    rows, is_met = [], True
    with tempfile.TemporaryDirectory(prefix="sprag-mutate-") as folder:
        checkout = Checkout(ROOT, Path(folder))
        for name in options.subjects or SUBJECTS:
            subject = SUBJECTS[name]
            mutants = [m for file in subject.files for m in mutants_of(file, checkout.read(file))]
            size = min(options.sample or len(mutants), len(mutants))
            sample = random.Random(options.seed).sample(mutants, size)
            outcomes = _try_each(checkout, subject, sample)
            rows.append(_row(name, len(mutants), outcomes))
            is_met &= outcomes[Outcome.KILLED] >= TARGET * size
    print("\n| Subject | Mutants | Tried | Killed | Timed out | Survived | Score | 95% interval |")
    print("|---|" + "--:|" * 7, *rows, sep="\n")
    return 0 if is_met else 1


def _parse(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("subjects", nargs="*", metavar="SUBJECT", help=", ".join(SUBJECTS))
    parser.add_argument("--sample", type=int, metavar="N", help="try N mutants of each subject")
    parser.add_argument("--seed", type=int, default=1, metavar="S", help="picks the sample")
    options = parser.parse_args(words)
    if unknown := [name for name in options.subjects if name not in SUBJECTS]:
        parser.error(f"{unknown[0]} is no subject. Choose from {', '.join(SUBJECTS)}.")
    if options.sample is not None and options.sample < 1:
        parser.error("--sample must be at least 1.")
    return options


def _try_each(checkout: Checkout, subject: Subject, mutants: list[Mutant]) -> Counter[Outcome]:
    """Prints each mutant that no test failed on."""
    checkout.check_unmutated(subject.tests)
    outcomes: Counter[Outcome] = Counter()
    for mutant in sorted(mutants, key=lambda mutant: (mutant.file, mutant.line)):
        outcome = checkout.try_mutant(mutant.file, mutant.source, subject.tests)
        outcomes[outcome] += 1
        if outcome is not Outcome.KILLED:
            print(f"{outcome.value}: {mutant}", flush=True)
    return outcomes


def _row(name: str, mutants: int, outcomes: Counter[Outcome]) -> str:
    """A timeout does not count as a kill: no test said what was wrong."""
    killed, tried = outcomes[Outcome.KILLED], outcomes.total()
    low, high = wilson(killed, tried)
    counts = [mutants, tried, *(outcomes[outcome] for outcome in Outcome)]
    cells = [name, *map(str, counts), f"{killed / tried:.1%}", f"{low:.1%} to {high:.1%}"]
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
