"""The kinds of check that judge a word by how it ends: `ending`, `chain` and `echo`."""

from __future__ import annotations

from .fixing import fixed_form
from .page import LONGEST_WORD, REACH, Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .spec import Check, Hit

FIRST_SYLLABLE, SYLLABLES = 0xAC00, 11172
FINALS = "-ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"


class Endings:
    """Tells whether a word has one of a check's endings. The longest listed ending decides."""

    def __init__(self, check: Check) -> None:
        self._verdicts = dict.fromkeys(check["endings"].split("|"), True)
        self._verdicts.update(dict.fromkeys(check.get("except_endings", "").split("|"), False))
        self._longest = max(map(len, self._verdicts))
        self._known = dict.fromkeys(check.get("except_words", "").split("|"), False)
        self._known[""] = False
        self._whole_words = check.get("edge") == "start"

    def fit(self, word: str) -> bool:
        verdict = self._known.get(word)
        if verdict is None:
            verdict = self._known[word] = self._judge(word)
        return verdict

    def _judge(self, word: str) -> bool:
        if self._whole_words:
            return self._verdicts.get(word, False)
        for length in range(min(self._longest, len(word)), 0, -1):
            if word[-length:] in self._verdicts:
                return self._verdicts[word[-length:]]
        # "*ㅁ" stands for every Hangul syllable that closes with ㅁ, and "*" for every one.
        index = ord(word[-1]) - FIRST_SYLLABLE
        if not 0 <= index < SYLLABLES:
            return False
        return self._verdicts.get("*" + FINALS[index % 28], "*" in self._verdicts)


def find_endings(page: Page, check: Check) -> Iterator[Hit]:
    """A word with one of the endings, directly before a punctuation mark."""
    text, mark, endings = page.text, check["mark"], Endings(check)
    for at in page.offsets(mark):
        end = at + len(mark)
        if text[end : end + 1] in " \n":
            start = page.word_start(at)
            if endings.fit(text[start:at]):
                yield start, end, fixed_form(text[start:end], check)


def find_chains(page: Page, check: Check) -> Iterator[Hit]:
    """`length` words with one of the endings, with at most one plain word between any two."""
    text, endings, length = page.text, Endings(check), check["length"]
    breakers = tuple(check["breakers"].split("|")) if "breakers" in check else ()
    ends = sorted(
        at + len(ending)
        for ending in check["endings"].split("|")
        for at in page.offsets(ending + " ")
    )
    taken, most_spaces = 0, 2 * (length - 1)
    for index in range(len(ends) - length + 1):
        first, last = ends[index], ends[index + length - 1]
        if first <= taken or last - first > REACH or text.count(" ", first, last) > most_spaces:
            continue
        start = page.word_start(first)
        if text[start - 1 : start].strip():  # a code span, a number or a bracket bears the ending
            start -= 1
        links = [text[start:first]]
        links += [text[ends[n] + 1 : ends[n + 1]] for n in range(index, index + length - 1)]
        if all(_is_link(link, endings, breakers) for link in links):
            taken = page.word_end(last + 1)
            yield start, taken, None


def find_echoes(page: Page, check: Check) -> Iterator[Hit]:
    """A sentence that ends in the same word as the one before it in its block."""
    text, mark, endings = page.text, check["mark"], Endings(check)
    length = check["length"]
    previous = -1
    for at in page.offsets(mark):
        end = at + len(mark)
        if text[end : end + 1] not in " \n":
            continue
        if previous >= length and text[at - length : at] == text[previous - length : previous]:
            word = text[page.word_start(at) : at]
            is_same = word == text[page.word_start(previous) : previous]
            if is_same and length <= len(word) < LONGEST_WORD and endings.fit(word):
                between = text[previous:at]
                if "\n" not in between and "? " not in between and "! " not in between:
                    yield at - len(word), at, None
        previous = at


def _is_link(link: str, endings: Endings, breakers: tuple[str, ...]) -> bool:
    modifier, _, word = link.rpartition(" ")
    if "\n" in link or not endings.fit(word):
        return False
    return not modifier or (modifier.isalnum() and not modifier.endswith(breakers))
