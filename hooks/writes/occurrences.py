"""Tells one occurrence of a match from another, however the lines around it move."""

from __future__ import annotations

from ...core.ledger import fingerprint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...prose.finding import Finding

_REACH = 120  # characters on each side
_WORDS = 5  # on each side
_SENTENCE_ENDS = ("\n", ". ", "? ", "! ")
_MAX_COUNTED = 200  # different matches; each is sought in the whole text


class Occurrence:
    """A finding in text that the tool call wrote."""

    def __init__(self, finding: Finding, place: str, total: int, added_by: str) -> None:
        self.finding = finding
        self.place = place  # the same as long as its sentence is
        self.total = total  # how often the file holds the match
        self.added_by = added_by  # names the change; empty if it may be an older one, reworded


def occurrences(
    new: list[Finding], every: list[Finding], text: str, earlier: str, *, appended: bool
) -> list[Occurrence]:
    """`new` are those of `every` finding in `text` that the tool call answers for."""
    # Equal sentences are numbered, the old ones first, so that a further copy is a new one.
    copies: dict[str, int] = {}
    places: dict[Finding, str] = {}
    for finding in sorted(every, key=set(new).__contains__) if new else ():
        sentence = f"{finding.rule} {_sentence(finding, text)}"
        copies[sentence] = copies.get(sentence, 0) + 1
        places[finding] = f"{copies[sentence]} {sentence}"
    counts: dict[str, tuple[int, int]] = {}
    found = []
    change = fingerprint(f"{earlier}\0{text}") if new else ""
    for finding in new:
        match = text[finding.start : finding.end]
        if match not in counts and len(counts) < _MAX_COUNTED:
            counts[match] = text.count(match), earlier.count(match)
        total, before = counts.get(match, (0, 0))
        is_added = appended or (bool(earlier) and total > before)
        added_by = change if is_added else ""
        found.append(Occurrence(finding, places[finding], total, added_by))
    return found


def _sentence(finding: Finding, text: str) -> str:
    """The match and the words next to it, without spacing, list marks or emphasis."""
    before = text[max(finding.start - _REACH, 0) : finding.start]
    after = text[finding.end : finding.end + _REACH]
    for end in _SENTENCE_ENDS:
        before, after = before.rpartition(end)[2], after.partition(end)[0]
    return " ".join([*_words(before)[-_WORDS:], finding.match, *_words(after)[:_WORDS]])


def _words(text: str) -> list[str]:
    return [bare for word in text.split() if (bare := "".join(filter(str.isalnum, word)))]
