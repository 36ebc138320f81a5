"""Reports the runs of words that sprag's rule texts share with other texts or PDFs.

    python tools/overlap.py [--words N] [--rules FILE]... [--fail-at N] SOURCE...

Case, punctuation and markup do not count. Exit 0: measured. 1: a run reaches --fail-at.
2: a file cannot be read. 3: a PDF was given and pdftotext is missing.
"""

from __future__ import annotations

import argparse
import re
import shutil
import subprocess
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

from sprag.config.paths import shipped_packs_folder
from sprag.prose.decoding import decode


def words_of(text: str) -> list[str]:
    """NFKC also takes apart the ligatures of a PDF."""
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).replace("\xad", "").lower())


def shared_runs(ours: list[str], theirs: list[str], least: int) -> Iterator[range]:
    """The places in `ours` of runs of `least` words or more, unless a longer run contains them."""
    places = defaultdict(list)
    for start in range(len(theirs) - least + 1):
        places[tuple(theirs[start : start + least])].append(start)
    covered = 0
    for start in range(len(ours) - least + 1):
        matches = places.get(tuple(ours[start : start + least]), [])
        end = start + max((_common(ours, start, theirs, other) for other in matches), default=0)
        if matches and end > covered:
            covered = end
            yield range(start, end)


def _common(ours: list[str], start: int, theirs: list[str], other: int) -> int:
    room = min(len(ours) - start, len(theirs) - other)
    return next((n for n in range(room) if ours[start + n] != theirs[other + n]), room)


def read_words(path: Path) -> list[str]:
    try:
        raw = path.read_bytes()
    except OSError as error:
        _stop(2, f"Cannot read {path}: {error.strerror}.")
    if raw.startswith(b"%PDF-"):
        text = _pdf_text(path)
    elif decoded := decode(raw):
        text = decoded.text
    else:
        _stop(2, f"{path} is neither text nor a PDF. Convert it to one of them.")
    if not (words := words_of(text)):
        _stop(2, f"{path} has no words to compare. A scanned PDF needs OCR first.")
    return words


def _pdf_text(path: Path) -> str:
    program = shutil.which("pdftotext")
    if program is None:
        _stop(3, f"Reading {path} needs pdftotext. Install Poppler (poppler-utils on Debian).")
    done = subprocess.run([program, "-enc", "UTF-8", path.absolute(), "-"], capture_output=True)
    if done.returncode:
        _stop(2, f"pdftotext cannot read {path}: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout.decode(errors="replace")


def _stop(code: int, message: str) -> NoReturn:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(code)


def report(rules: Path, theirs: list[str], least: int) -> int:
    """Prints the runs, longest first, and returns the length of the longest."""
    ours = read_words(rules)
    runs = sorted(shared_runs(ours, theirs, least), key=len, reverse=True)
    shared = len({place for run in runs for place in run})
    name = f"{rules.parent.name}/{rules.name}"
    print(f"  {name}: {shared} of {len(ours)} words ({shared / len(ours):.1%}) in shared runs")
    for phrase in dict.fromkeys(tuple(ours[run.start : run.stop]) for run in runs):
        print(f"    {len(phrase):3}  {' '.join(phrase)}")
    return len(runs[0]) if runs else 0


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sources", nargs="+", type=Path, metavar="SOURCE", help="a text or a PDF")
    parser.add_argument("--words", type=int, default=4, help="the shortest run to report (4)")
    parser.add_argument("--rules", type=Path, action="append", help="instead of the shipped texts")
    parser.add_argument("--fail-at", type=int, help="exit 1 if a run has this many words")
    options = parser.parse_args(arguments)
    if not 1 <= options.words <= (options.fail_at or options.words):
        parser.error("--words must be at least 1, and no more than --fail-at")
    texts = options.rules or sorted(shipped_packs_folder().glob("*/*.md"))
    longest = 0
    for source in options.sources:
        theirs = read_words(source)
        print(f"{source} ({len(theirs):,} words), runs of {options.words} or more:")
        longest = max(longest, *(report(rules, theirs, options.words) for rules in texts))
    print(f"Longest shared run: {longest} words." if longest else "No shared runs.")
    return int(bool(options.fail_at) and longest >= options.fail_at)


if __name__ == "__main__":
    sys.exit(main())
