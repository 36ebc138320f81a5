"""Measures the Korean and Bernese lints on labelled text. Run it through tools/evaluate.py."""

from __future__ import annotations

import argparse
import json
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from evaluate_errors import (
    PLAIN_GENRES,
    Linted,
    Linter,
    Record,
    print_blind_sample,
    print_targets,
    rate,
)

from sprag.config.packs.detector_spec import load_detector_spec
from sprag.config.packs.lint_rules import load_lint_rules
from sprag.errors import SpragError
from sprag.prose.finding import ERROR
from sprag.prose.lint.engine import lint
from sprag.prose.reading.extract import extract

PRESETS = Path(__file__).resolve().parent.parent / "presets"
JOINED_RECORDS = 5
PASSAGE_WORDS = 100
_SEE_HELP = "See --help for what it should hold."


def add_korean_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="holds dev-*.jsonl")
    parser.add_argument(
        "--apart",
        action="append",
        default=[],
        metavar="SOURCE",
        help="also report this source apart, as one that was left out of tuning (repeatable)",
    )
    parser.add_argument(
        "--blind", type=int, metavar="N", help="print N random errors with messages, for labelling"
    )
    parser.add_argument(
        "--key", type=Path, metavar="FILE", help="with --blind, write the rules and authors here"
    )
    _add_sampling(parser)


def add_bernese_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="lines of label, source and text, with tabs")
    _add_sampling(parser)


def _add_sampling(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--sample", metavar="RULE", help="print random findings of one rule")
    parser.add_argument("--size", type=int, default=25, help="how many (default 25)")
    parser.add_argument("--seed", type=int, default=0)


def korean_records(folder: Path, named: list[str]) -> list[Record]:
    """Raises unless they have each of the `named` sources."""
    records = _load(_korean_records(folder), folder)
    sources = sorted({record.group for record in records})
    if unknown := set(named).difference(sources):
        raise SpragError(f"No source is named {min(unknown)}.", f"Use: {', '.join(sources)}.")
    return records


def run_korean(arguments: argparse.Namespace) -> int:
    records = korean_records(arguments.folder, arguments.apart)
    rule_ids, run = _linter("korean")
    linted = run(records)
    if arguments.sample:
        return _print_sample(linted, rule_ids, arguments)
    if arguments.blind is not None:
        print_blind_sample(linted, arguments.blind, arguments.seed, arguments.key)
        return 0
    print_targets("All sources", linted, run)
    if apart := [pair for pair in linted if pair[0].group in arguments.apart]:
        print_targets("Left out of tuning", apart, run)
    _print_rates("Author", linted, lambda record: record.label)
    _print_rates("Source", linted, lambda record: f"{record.label} {record.group}")
    _print_rates(f"{JOINED_RECORDS} joined", run(_joined(records)), lambda record: record.label)
    _print_rules(linted, rule_ids, ("human", "llm"))
    return 0


def run_bernese(arguments: argparse.Namespace) -> int:
    rule_ids, run = _linter("bern")
    linted = run(_load(_passages(arguments.file), arguments.file))
    if arguments.sample:
        return _print_sample(linted, rule_ids, arguments)
    _print_rates("Language", linted, lambda record: record.label)
    swiss = [pair for pair in linted if pair[0].label != "other"]
    _print_rates("Source", swiss, lambda record: record.group)
    _print_rules(linted, rule_ids, ("be", "gsw"))
    return 0


def _linter(pack: str) -> tuple[list[str], Linter]:
    rules, detector = load_lint_rules(PRESETS / pack), load_detector_spec(PRESETS / pack)
    assert rules is not None

    def run(records: Iterable[Record]) -> Linted:
        return [(r, lint(r.text, r.filename, rules.compiled, detector=detector)) for r in records]

    return list(rules.docs), run


def _load(records: Iterator[Record], path: Path) -> list[Record]:
    try:
        loaded = list(records)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise SpragError(f"Cannot read the records in {path}: {error}.", _SEE_HELP) from None
    if not loaded:
        raise SpragError(f"{path} holds no records.", _SEE_HELP)
    return loaded


def _korean_records(folder: Path) -> Iterator[Record]:
    for path in sorted(folder.glob("dev-*.jsonl")):
        for row in map(json.loads, filter(None, path.read_text("utf-8").split("\n"))):
            repository, _, place = row["source"].partition("@")
            genre = row["genre"]
            if genre in PLAIN_GENRES:
                yield Record(row["author"], genre, "record.txt", row["text"], genre)
            else:
                suffix = Path(place.partition("#")[0]).suffix
                yield Record(row["author"], repository, f"record{suffix}", row["text"], genre)


def _joined(records: list[Record]) -> Iterator[Record]:
    """Long documents, made of consecutive records from one source."""
    groups = defaultdict(list)
    for record in records:
        groups[record.label, record.group, record.filename].append(record)
    for group in groups.values():
        for at in range(0, len(group) - JOINED_RECORDS + 1, JOINED_RECORDS):
            texts = (record.text for record in group[at : at + JOINED_RECORDS])
            yield replace(group[at], text="\n\n".join(texts))


def _passages(path: Path) -> Iterator[Record]:
    """Consecutive sentences of one source, joined until they have enough words."""
    pending: dict[str, list[str]] = defaultdict(list)
    for line in filter(None, path.read_text("utf-8").split("\n")):
        label, source, text = line.split("\t")
        pending[source] += text.split()
        if len(pending[source]) >= PASSAGE_WORDS:
            yield Record(label, source, "passage.txt", " ".join(pending.pop(source)))


def _print_rates(title: str, linted: Linted, key: Callable[[Record], str]) -> None:
    groups = defaultdict(list)
    for record, findings in linted:
        groups[key(record)].append(findings)
    print(f"| {title} | Records | % with an error | % with any finding |\n|---|--:|--:|--:|")
    for name, group in sorted(groups.items()):
        errors = sum(any(finding.level == ERROR for finding in findings) for findings in group)
        rates = (rate(hits, len(group)) for hits in (errors, sum(map(bool, group))))
        print(f"| {name} | {len(group)} | {' | '.join(rates)} |")
    print()


def _print_rules(linted: Linted, rule_ids: list[str], labels: tuple[str, str]) -> None:
    sides = [[pair for pair in linted if pair[0].label == label] for label in labels]
    sentences = [sum(_count_sentences(record) for record, _ in side) or 1 for side in sides]
    pair = " / ".join(labels)
    print(f"| Rule | % of records, {pair} | Per 1,000 sentences, {pair} |\n|---|--:|--:|")
    for rule in rule_ids:
        counts = [[sum(f.rule == rule for f in findings) for _, findings in side] for side in sides]
        shares = (f"{100 * sum(map(bool, side)) / (len(side) or 1):.1f}" for side in counts)
        rates = (f"{1000 * sum(side) / n:.1f}" for side, n in zip(counts, sentences, strict=True))
        print(f"| `{rule}` | {' / '.join(shares)} | {' / '.join(rates)} |")


def _count_sentences(record: Record) -> int:
    """The end of a block counts as the end of a sentence."""
    return len(re.split(r"[.?!] |\n", extract(record.text, record.filename).text))


def _print_sample(linted: Linted, rule_ids: list[str], arguments: argparse.Namespace) -> int:
    if arguments.sample not in rule_ids:
        raise SpragError(f"No rule is named {arguments.sample}.", f"Use: {', '.join(rule_ids)}.")
    found = [(r, f) for r, findings in linted for f in findings if f.rule == arguments.sample]
    sample = random.Random(arguments.seed).sample(found, max(0, min(arguments.size, len(found))))
    for record, finding in sample:
        text, start, end = record.text, finding.start, finding.end
        shown = f"{text[max(0, start - 80) : start]}⟦{text[start:end]}⟧{text[end : end + 20]}"
        print(record.label, " ".join(shown.split()), sep="\t")
    print(f"{len(sample)} of {len(found)} findings")
    return 0
