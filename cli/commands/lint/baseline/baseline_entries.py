"""Describes a finding by the words around it, so that it is known again wherever it moves."""

import re
from bisect import bisect_left
from collections.abc import Hashable, Sequence

from .....core.plan_types import PackPlan
from .....prose.finding import Finding
from .....prose.lint.spec import Check
from .....prose.reading.extract import extract
from ..pairing import pair
from .baseline_file import Entry

_WORDS = 3  # on each side
_REACH = 120  # characters in which they are sought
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
    """The same words around the match fit best. In an edited sentence, one of them will do."""
    return pair(accepted, found, lambda entry: [wording(entry)], _next_words, _any_word)


def wording(entry: Entry) -> Hashable:
    return entry.rule, entry.match, entry.before, entry.after


def without_thresholds(pack: PackPlan) -> PackPlan:
    """A pack that also reports a habit that is still rare, and the hits beyond a check's limit."""
    if not (chosen := pack["lint"]):
        return pack
    rules = chosen["rules"].copy()
    rules["rules"] = [
        {**rule, "at_least": 1, "spare": 0, "checks": list(map(_unlimited, rule["checks"]))}
        for rule in rules["rules"]
    ]
    return {**pack, "lint": {**chosen, "rules": rules}}


def _unlimited(check: Check) -> Check:
    check = check.copy()
    check.pop("at_most", None)
    return check


def _next_words(entry: Entry) -> list[Hashable]:
    return [(entry.rule, entry.match, entry.before.rpartition(" ")[2], entry.after.split(" ")[0])]


def _any_word(entry: Entry) -> list[Hashable]:
    """An unreported hit may well be in its old place still, so it must not take a new one."""
    words = [] if entry.unreported else [*reversed(entry.before.split()), *entry.after.split()]
    return [(entry.rule, entry.match, word) for word in words]


def _words(text: str) -> list[str]:
    return [bare for word in text.split() if (bare := "".join(filter(str.isalpha, word)))]
