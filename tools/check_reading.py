"""Checks the prose extractor on real files, and measures its speed.

    python tools/check_reading.py FOLDER

FOLDER holds dev-repos.jsonl, whose records have a `source` (`repository:path#part`) and a `text`.
In Markdown, the Hangul that we read is compared with what markdown-it-py renders as text.
"""

from __future__ import annotations

import argparse
import json
import re
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from sprag.prose.reading.extract import extract

HANGUL = re.compile("[가-힣]")
REFERENCE = MarkdownIt("commonmark").enable("table")
Files = list[tuple[str, str]]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    with (parser.parse_args().folder / "dev-repos.jsonl").open(encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines]
    files = [(record["source"].partition("#")[0], record["text"]) for record in records]
    markdown = [file for file in files if file[0].endswith(".md")]
    others = [file for file in files if not file[0].endswith(".md")]

    expected, lost, extra = compare(markdown)
    misplaced = sum(count_misplaced(*file) for file in files)
    print(f"Markdown: {len(markdown)} files, {expected} syllables, {lost} lost, {extra} extra")
    print(f"Syllables traced to a wrong place, in {len(files)} files: {misplaced}")
    print(f"MB/s of CPU: Markdown {throughput(markdown):.1f}, source {throughput(others):.1f}")
    return 1 if lost or misplaced else 0


def compare(files: Files) -> tuple[int, int, int]:
    """How many syllables the reference has, how many of them we lack, and how many more we have."""
    total = lost = extra = 0
    for name, text in files:
        expected = Counter(HANGUL.findall("".join(rendered(REFERENCE.parse(text)))))
        found = Counter(HANGUL.findall(extract(text, name).text))
        total += expected.total()
        lost += (expected - found).total()
        extra += (found - expected).total()
    return total, lost, extra


def rendered(tokens: Iterable[Token]) -> Iterator[str]:
    for token in tokens:
        if token.children:
            yield from rendered(token.children)
        elif token.type in ("text", "html_block", "html_inline"):
            yield token.content


def count_misplaced(name: str, text: str) -> int:
    prose = extract(text, name)
    pairs = (
        (s[0], text[slice(*prose.source_span(*s.span()))]) for s in HANGUL.finditer(prose.text)
    )
    return sum(origin != syllable and not origin.startswith("\\u") for syllable, origin in pairs)


def throughput(files: Files) -> float:
    """The best of five rounds."""
    seconds = []
    for _ in range(5):
        start = time.process_time()
        for name, text in files:
            extract(text, name, "korean-lint")
        seconds.append(time.process_time() - start)
    return sum(len(text.encode()) for _, text in files) / min(seconds) / 1e6


if __name__ == "__main__":
    sys.exit(main())
