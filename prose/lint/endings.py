"""The kinds of check that judge a word by how it ends: `ending`, `chain` and `echo`."""

from __future__ import annotations

from functools import lru_cache
from itertools import compress
from operator import eq

from .fixing import fixed_form
from .page import LONGEST_WORD, REACH, Page
from .passed_words import MOST_KNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .spec import Check, Hit

FIRST_SYLLABLE, SYLLABLES = 0xAC00, 11172
FINALS = "-ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"


class Endings:
    """Tells whether a word has one of a check's endings. The longest listed ending decides."""

    def __init__(self, check: Check) -> None:
        lists = check["endings"], check.get("except_endings", ""), check.get("except_words", "")
        known = _verdicts(*lists, check.get("edge") == "start")
        if len(known) > MOST_KNOWN:
            known.clear()
        self.fit = known.__getitem__


class _Verdicts(dict[str, bool]):
    """Each word is judged once, for all the checks and texts that share these lists."""

    def __init__(self, endings: str, others: str, except_words: str, whole_words: bool) -> None:
        self._verdicts = dict.fromkeys(endings.split("|"), True)
        self._verdicts.update(dict.fromkeys(others.split("|"), False))
        # For each last letter, the length of the longest ending.
        self._longest = {ending[-1:]: len(ending) for ending in sorted(self._verdicts, key=len)}
        self._except_words = {"", *except_words.split("|")}
        self._whole_words = whole_words

    def __missing__(self, word: str) -> bool:
        verdict = self[word] = word not in self._except_words and self._judge(word)
        return verdict

    def _judge(self, word: str) -> bool:
        if self._whole_words:
            return self._verdicts.get(word, False)
        for length in range(self._longest.get(word[-1], 0), 0, -1):
            if word[-length:] in self._verdicts:
                return self._verdicts[word[-length:]]
        # "*ㅁ" stands for every Hangul syllable that closes with ㅁ, and "*" for every one.
        index = ord(word[-1]) - FIRST_SYLLABLE
        if not 0 <= index < SYLLABLES:
            return False
        return self._verdicts.get("*" + FINALS[index % 28], "*" in self._verdicts)


_verdicts = lru_cache(maxsize=32)(_Verdicts)


def find_endings(page: Page, check: Check) -> Iterator[Hit]:
    """A word with one of the endings, directly before a punctuation mark."""
    mark = check["mark"]
    places, words = page.closing_words(mark)
    for at, word in compress(zip(places, words, strict=True), map(Endings(check).fit, words)):
        yield at - len(word), at + len(mark), fixed_form(word + mark, check)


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
    places, words = page.closing_words(check["mark"])
    for index in compress(range(1, len(words)), map(eq, words, words[1:])):
        word, at = words[index], places[index]
        if check["length"] <= len(word) < LONGEST_WORD and Endings(check).fit(word):
            between = page.text[places[index - 1] : at]
            if "\n" not in between and "? " not in between and "! " not in between:
                yield at - len(word), at, None


def _is_link(link: str, endings: Endings, breakers: tuple[str, ...]) -> bool:
    modifier, _, word = link.rpartition(" ")
    if "\n" in link or not endings.fit(word):
        return False
    return not modifier or (modifier.isalnum() and not modifier.endswith(breakers))
