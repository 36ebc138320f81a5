"""The kinds of check that find a model's output gone wrong: `rare` and `stutter`."""

from __future__ import annotations

from functools import lru_cache
from itertools import compress
from operator import eq

from .passed_words import PassedWords

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from .page import Page
    from .spec import Check, Hit

_SOUNDS = range(1, 4)  # how many letters may repeat inside a word
_PHRASES = range(2, 9)  # how many words
_LONGEST_SHOWN = 60
_MARKS = ".,?!"
_LOOP = 4  # times that a sound or a phrase must stand in a row
_WINDOW = 5  # words on each side of a doubled word, in which it must occur this often too

_without_loops = PassedWords()


def find_rare_letters(page: Page, check: Check) -> Iterator[Hit]:
    """Words with a letter that the table lacks, or with a rare one among unknown neighbours.

    The table's first line that is no comment has the common letters. Each further line has a rare
    letter, those that may precede it (a space for none) and those that may follow, with tabs.
    """
    uncommon, known = page.alphabet - _common(check["table"]), check.get("known", "")
    rare = {c for span in check["letters"] for c in uncommon if span[0] <= c <= span[-1]}
    lines = {letter: _line(check["table"], letter) for letter in rare if letter not in known}
    sought = [letter for letter in lines if (lines[letter] is None) == ("unlisted" in check)]
    text, done = page.text, 0
    for at in page.letter_offsets(sought):
        before, after = lines[text[at]] or ("", "")
        previous = text[at - 1] if at and text[at - 1] >= "\u1100" else " "
        previous = previous if previous.isalpha() else " "
        if at >= done and previous not in before and (text[at + 1 : at + 2] or " ") not in after:
            done = page.word_end(at)
            yield page.word_start(at), done, None


def find_stutters(page: Page, check: Check) -> Iterator[Hit]:
    """A sound, a word or a phrase of the check's letters that is stuck on repeat."""
    bounds = [(entry[0], entry[-1]) for entry in check["letters"]]
    free = check.get("except_words", "").split("|")

    def counts(unit: str) -> bool:
        is_ours = any(low <= letter <= high for letter in unit for low, high in bounds)
        return is_ours and unit.strip(_MARKS) not in free

    text = page.text
    # Few texts have any, and their distinct words are quicker to search.
    new = _without_loops.others(page.distinct)
    long = " ".join([word for word in new if len(word) >= _LOOP and not word.isascii()])
    if not (units := {long[at : at + size] for at, _, size in _loops(long, _SOUNDS)}):
        _without_loops.update(new)
    elif any(map(counts, units)):
        for start, end, size in _loops(text, _SOUNDS):
            unit = text[start : start + size]
            if unit.isalpha() and counts(unit):
                yield page.word_start(start), page.word_end(end), None
    words = page.words
    spans = [(a, b) for a, b, n in _loops(words, _PHRASES) if any(map(counts, words[a : a + n]))]
    spans += [span for span in _fixations(words) if counts(words[span[0]])]
    for first, stop in spans:
        offsets = page.word_offsets
        start, length = offsets[first], offsets[stop] - 1 - offsets[first]
        # Cells or list items that are alike are no stutter, so one block must hold enough.
        for block in text[start : start + length].split("\n"):
            if len(block) == length or _is_stuck(block.split(" ")):
                yield start, start + min(len(block), _LONGEST_SHOWN), None
            start += len(block) + 1


@lru_cache(maxsize=2)
def _table(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


@lru_cache(maxsize=2)
def _common(path: str) -> frozenset[str]:
    table = _table(path)
    return frozenset(table[: table.find(b"\t")].splitlines()[-2].decode("utf-8", "replace"))


@lru_cache(maxsize=2048)
def _line(path: str, letter: str) -> list[str] | None:
    table = _table(path)
    if (at := table.find(f"\n{letter}\t".encode())) < 0:
        return None
    return table[at : table.find(b"\n", at + 1)].decode("utf-8", "replace").split("\t")[1:]


def _is_stuck(words: list[str]) -> bool:
    return any(_fixations(words)) or any(_loops(words, _PHRASES))


def _is_doubled(unit: Sequence[str]) -> bool:
    return len(unit) > 1 and len(set(unit)) == 1


def _loops(items: Sequence[str], sizes: range) -> Iterator[tuple[int, int, int]]:
    """The start, the end and the unit's size of each run in which a unit stands `_LOOP` times."""
    for size in sizes:
        # No such run fits between two samples.
        step, done = size * (_LOOP - 1), 0
        is_alike = map(eq, items[::step], items[size::step])
        for at in compress(range(0, len(items), step), is_alike):
            if at < done:
                continue
            start = done = at
            while start and items[start - 1] == items[start - 1 + size]:
                start -= 1
            while done + size < len(items) and items[done] == items[done + size]:
                done += 1
            if done - start >= step and not _is_doubled(items[start : start + size]):
                yield start, done + size, size


def _fixations(words: list[str]) -> Iterator[tuple[int, int]]:
    """Spans of words in which one stands `_LOOP` times in a row, or keeps coming back."""
    done = 0
    for at in compress(range(len(words)), map(eq, words, words[1:])):
        if at < done:
            continue
        word, stop = words[at].rstrip(_MARKS), at + 2
        while stop < len(words) and _is_form(words[stop], word):
            stop += 1
        window = range(max(done, at - _WINDOW), min(len(words), at + 2 + _WINDOW))
        near = [index for index in window if _is_form(words[index], word)]
        if stop - at >= _LOOP:
            yield at, (done := stop)
        elif len(near) >= _WINDOW and len(word) > 1:
            yield near[0], (done := near[-1] + 1)


def _is_form(chunk: str, word: str) -> bool:
    """A word of two letters or more may carry a particle."""
    chunk = chunk.rstrip(_MARKS)
    return chunk == word or (len(word) > 1 and chunk[:-1] == word)
