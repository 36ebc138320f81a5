"""The kinds of check that judge a clause by how its words end: `joint` and `bare`."""

from __future__ import annotations

from .endings import Endings
from .fixing import fixed_form
from .page import REACH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .page import Page
    from .spec import Check, Hit

_AFTER_LABEL = (": ", " — ", " – ", " - ", " -- ")
_LONGEST_LABEL = 4  # words
_LONGEST_SENTENCE = 400  # characters
_AFTER_WORD = ".,!\"'”’」』]"

# What a word says about its sentence.
_NOTHING, _MARKED, _BARE, _FOREIGN = range(4)


def find_joints(page: Page, check: Check) -> Iterator[Hit]:
    """A mark between two parts of a sentence. The word before it has one of the `endings`."""
    endings = None
    for mark in check["marks"].split("|"):
        if not page.alphabet.issuperset(mark):
            continue
        # The spaces around a mark are no part of the hit, unless a fix takes the first away.
        fixed = fixed_form(mark.rstrip(), check)
        lead = 0 if fixed else len(mark) - len(mark.lstrip())
        for at in page.offsets(mark):
            if "endings" in check:
                endings = endings or Endings(check)
            if not endings or endings.fit(_word_before(page.text, at)):
                yield at + lead, at + len(mark.rstrip()), fixed


def _word_before(text: str, at: int) -> str:
    """A remark in round brackets is passed over."""
    before = text[at - REACH if at > REACH else 0 : at].rstrip(" ")
    if before[-1:] == ")":
        before = before.rpartition("(")[0].rstrip(" ")
    return before.rpartition(" ")[2].rpartition("\n")[2]


def find_bare_sentences(page: Page, check: Check) -> Iterator[Hit]:
    """A sentence of `length` words or more, of which the given `share` have none of the endings."""
    mark, gaps = check.get("mark", ""), check["length"] - 1
    words = None
    for end, sentence in _unfinished_sentences(page, check):
        if sentence.endswith(mark) and sentence.count(" ") >= gaps:
            words = words or _Words(check)
            if words.may_be_bare(sentence) and words.are_bare(body := _without_label(sentence)):
                yield end - len(body), end - body.endswith("."), None


def _unfinished_sentences(page: Page, check: Check) -> list[tuple[int, str]]:
    """Those that lack a predicate or any particle, with their ends. Few sentences do."""
    key = check["predicates"], check["particles"]
    if key not in page.unfinished:
        predicates = tuple(word + stop for stop in (".", "", "!") for word in key[0].split("|"))
        particles = [f"{particle} " for particle in key[1].split("|")]
        found = page.unfinished[key] = []
        end = -1
        for sentence in page.text.replace(". ", ".\n").split("\n"):
            end += len(sentence) + 1
            if sentence.endswith(predicates):
                for particle in particles:
                    if particle in sentence:
                        break
                else:
                    found.append((end, sentence))
            elif not sentence.isascii():
                found.append((end, sentence))
    return page.unfinished[key]


class _Words(dict[str, int]):
    """What each word says, worked out once."""

    def __init__(self, check: Check) -> None:
        self._length, self._share = check["length"], check["share"]
        self._endings = Endings(check)
        self._neutral = set(check.get("neutral_words", "").split("|"))

    def __missing__(self, token: str) -> int:
        word = token.rstrip(_AFTER_WORD)
        if not word[-1:].isalpha() or word in self._neutral:
            verdict = _NOTHING
        elif word[-1].isascii():
            verdict = _NOTHING if word[0].isdigit() else _FOREIGN
        elif self._endings.fit(word):
            verdict = _MARKED
        else:
            verdict = _NOTHING if word[0].isdigit() else _BARE  # a quantity needs no ending
        self[token] = verdict
        return verdict

    def may_be_bare(self, sentence: str) -> bool:
        """A quick test, before the sentence is taken apart."""
        if len(sentence) > _LONGEST_SENTENCE:
            return False
        # Lines of "label: value" run together into one block, but they are no sentence.
        if sentence.count(": ") > 1 and _without_brackets(sentence).count(": ") > 1:
            return False
        verdicts = list(map(self.__getitem__, sentence.replace("(", " ").split()))
        return 2 * verdicts.count(_BARE) >= self._length

    def are_bare(self, sentence: str) -> bool:
        tokens = _without_brackets(sentence).replace(" / ", ", ").replace(" · ", ", ").split()
        # The words of "a, b, c" need no ending.
        verdicts = [
            self[token]
            for previous, token in zip([",", *tokens], tokens, strict=False)
            if token[-1] != "," or previous[-1] != ","
        ]
        bare, foreign = verdicts.count(_BARE), verdicts.count(_FOREIGN)
        # This is a sentence of another language, or a row of names.
        if foreign > 2 * bare or 2 * bare < self._length:
            return False
        # A name may have several words, so foreign words count for at most half.
        bare += min(foreign, bare)
        total = bare + verdicts.count(_MARKED)
        return total >= self._length and bare / total >= self._share


def _without_label(sentence: str) -> str:
    label, _, body = min(map(sentence.partition, _AFTER_LABEL), key=lambda cut: len(cut[0]))
    return body if body and len(label.split()) <= _LONGEST_LABEL else sentence


def _without_brackets(text: str) -> str:
    """Without the remarks in round brackets. A bracket that has no partner stays."""
    first, *rest = text.split("(")
    kept = [first]
    for piece in rest:
        kept.append(f"({piece}")
        while len(kept) > 1 and ")" in kept[-1]:
            after = kept.pop().partition(")")[2]
            kept[-1] += after
    return "".join(kept)
