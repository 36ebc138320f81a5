"""Describes a finding by the words around it, so that it is known again wherever it moves."""

import re
from bisect import bisect_left
from collections.abc import Hashable, Sequence
from itertools import combinations

from .....prose.finding import Finding
from .....prose.reading.extract import extract
from ..pairing import pair
from .baseline_file import Entry

_WORDS = 3  # on each side
_REACH = 120  # characters in which they are sought
_KEPT_WORDS = 2  # One would not do: many sentences share a word such as the 수 of 할 수 있다.
_SENTENCE_END = re.compile(r"[.?!] |\n")


def entries_for(findings: Sequence[Finding], text: str, path: str, pack: str) -> list[Entry]:
    """The level is no part of an entry, since new text elsewhere can change it."""
    if not findings:
        return []
    # In the prose, wrapped lines are joined, and markup and code are gone.
    prose = extract(text, findings[0].path)
    offsets = range(len(prose.text))
    entries = []
    for finding in findings:
        start = bisect_left(offsets, finding.start, key=lambda at: prose.source_span(at, at + 1)[0])
        end = start + len(finding.match)
        before = _SENTENCE_END.split(prose.text[max(start - _REACH, 0) : start])[-1]
        # From the match's last character, which may be the end of the sentence.
        after = _SENTENCE_END.split(prose.text[max(end - 1, 0) : end + _REACH])[0][1:]
        around = " ".join(_words(before)[-_WORDS:]), " ".join(_words(after)[:_WORDS])
        entries.append(Entry(path, pack, finding.rule, finding.match, *around))
    return entries


def pair_entries(accepted: Sequence[Entry], found: Sequence[Entry]) -> dict[int, int]:
    """The same words around the match fit best. In an edited sentence, some of them will do."""
    return pair(
        [(entry, True) for entry in accepted],
        [(entry, False) for entry in found],
        lambda one: [wording(one[0])],
        lambda one: _some_words(*one),
    )


def wording(entry: Entry) -> Hashable:
    return entry.rule, entry.match, entry.before, entry.after


def _some_words(entry: Entry, is_accepted: bool) -> list[Hashable]:
    """An accepted entry with too few words needs those that it has."""
    words = [("before", word) for word in entry.before.split()]
    words += [("after", word) for word in entry.after.split()]
    sizes = [min(len(words), _KEPT_WORDS)] if is_accepted else range(_KEPT_WORDS, 0, -1)
    return [(entry.rule, entry.match, some) for n in sizes for some in combinations(words, n)]


def _words(text: str) -> list[str]:
    return [bare for word in text.split() if (bare := "".join(filter(str.isalpha, word)))]
