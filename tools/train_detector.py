"""Trains the Bernese detector's table from a folder of TSV files.

The model is a softmax regression from a word's hashed features to the classes that use it.
On one machine, the same files give the same bytes.
"""

import argparse
import re
import sys
from pathlib import Path

import numpy as np
from detector_corpus import CLASSES, Sentence, add_chat_words, count_words, read_sentences
from numpy.typing import NDArray

from sprag.errors import SpragError
from sprag.prose.detect.table import MAX_BYTES, STEPS, ZERO, features, pack_table

Floats = NDArray[np.float32]

SHIPPED_TABLE = Path(__file__).resolve().parent.parent / "presets" / "bern" / "detector.bin"
HELD_OUT = re.compile(r"(?<![a-z])(dev|test)(?![a-z])", re.IGNORECASE)
MAX_BUCKETS = (MAX_BYTES - len(pack_table(list(CLASSES), b""))) // len(CLASSES) - 1
ROUNDS = 150
PENALTY = 1.5  # L2, against a loss that is summed over the words
LEARNING_RATE = 0.2


class Design:
    """The sparse matrix of words by table rows, as `TrainedTable.probabilities` sums them."""

    def __init__(self, words: list[str], buckets: int) -> None:
        rows, values = [], []
        for word in words:
            whole, grams = features(word, buckets)
            rows.append(np.array([0, *whole, *grams]))
            values.append(np.array([1] * (1 + len(whole)) + [len(grams) ** -0.5] * len(grams), "f"))
        self.size = buckets + 1
        self.lengths = np.array([len(row) for row in rows])
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.rows = np.concatenate(rows)
        self.values = np.concatenate(values)

    def logits(self, weights: Floats) -> Floats:
        """Classes by table rows in, classes by words out."""
        sums = [np.add.reduceat(row[self.rows] * self.values, self.starts) for row in weights]
        return np.array(sums, np.float32)

    def gradient(self, errors: Floats) -> Floats:
        """Classes by words in, classes by table rows out."""
        sums = [
            np.bincount(self.rows, np.repeat(row, self.lengths) * self.values, self.size)
            for row in errors
        ]
        return np.array(sums, np.float32)


def training_sentences(folder: Path) -> list[Sentence]:
    """The sentences of every TSV file in `folder` that is not named as held out."""
    if not folder.is_dir():
        raise SpragError(f"{folder} is not a folder.", "Give the folder that holds train.tsv.")
    sentences = []
    for path in sorted(folder.glob("*.tsv")):
        if HELD_OUT.search(path.stem):
            print(f"Skipping {path.name}: it is held out.")
        else:
            sentences += read_sentences(path)
    return sentences


def train(sentences: list[Sentence], buckets: int, rounds: int) -> bytes:
    counts = count_words(sentences)
    if not counts:
        raise SpragError("There are no words to train on.", "Add a train.tsv to the folder.")
    add_chat_words(counts)
    words = sorted(counts)
    targets = np.array([counts[word] for word in words], np.float32).T.copy()
    # With classes of equal mass, a word's probabilities are in the ratio of its frequencies.
    mass = targets.sum(axis=1, keepdims=True)
    targets *= mass.mean() / np.maximum(mass, 1)
    weights = fit(Design(words, buckets), targets, rounds)
    stored = np.clip(np.rint(weights.T * STEPS) + ZERO, 0, 255).astype(np.uint8)
    return pack_table(list(CLASSES), stored.tobytes())


def fit(design: Design, targets: Floats, rounds: int) -> Floats:
    """Full-batch Adam, with a learning rate that falls to nothing."""
    weights = np.zeros((len(targets), design.size), np.float32)
    mean, variance = np.zeros_like(weights), np.zeros_like(weights)
    totals = targets.sum(axis=0)
    for step in range(1, rounds + 1):
        logits = design.logits(weights)
        odds = np.exp(logits - logits.max(axis=0))
        gradient = design.gradient(odds * (totals / odds.sum(axis=0)) - targets)
        gradient += PENALTY * weights
        mean += 0.1 * (gradient - mean)
        variance += 0.05 * (gradient**2 - variance)
        direction = mean / (1 - 0.9**step) / (np.sqrt(variance / (1 - 0.95**step)) + 1e-6)
        weights -= LEARNING_RATE * (1 - (step - 1) / rounds) * direction
    return weights


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="TSV files; dev.tsv and test.tsv are skipped")
    parser.add_argument("-o", "--output", type=Path, default=SHIPPED_TABLE)
    parser.add_argument("--buckets", type=int, default=MAX_BUCKETS)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    arguments = parser.parse_args(argv)
    if not 1 <= arguments.buckets <= MAX_BUCKETS or arguments.rounds < 1:
        parser.error(f"--buckets must be from 1 to {MAX_BUCKETS}, and --rounds at least 1")
    if not arguments.output.parent.is_dir():
        parser.error(f"the folder {arguments.output.parent} does not exist")
    try:
        sentences = training_sentences(arguments.folder)
        table = train(sentences, arguments.buckets, arguments.rounds)
        arguments.output.write_bytes(table)
    except (SpragError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    print(f"Wrote {arguments.output}: {len(table):,} bytes from {len(sentences):,} sentences.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
