"""The prose of one file as the checks see it: blocks, sentences and words around an offset."""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from functools import cached_property, lru_cache
from itertools import accumulate, count, takewhile
from operator import add

from ..reading.stored_patterns import compiled
from .relevance import split_signs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from re import Pattern

# Nothing looks further than this from a hit, which keeps every check linear.
REACH = 60
LONGEST_WORD = 24

_LONG_TEXT = 100_000
_SAMPLE_STEP = 31
_RARE_SHARE = 0.003
_MANY_LETTERS = 60  # for more, one pass is quicker than a search for each


def _escaped(letters: Iterable[str]) -> str:
    """For a character class."""
    return "".join(letter if letter.isalnum() else "\\" + letter for letter in letters)


def multiline(regex: str) -> str:
    """What is compiled for a check's `regex`."""
    return "(?m)" + regex


def pair_codes(text: str) -> memoryview:
    """A number for the first two characters, one for the next two, and so on."""
    raw = text.encode("utf-16", "replace")[2:]
    return memoryview(raw[: len(raw) // 4 * 4]).cast("I")


@lru_cache(maxsize=4096)
def last_word(chunk: str) -> str:
    """The letters that `chunk` ends in, as far back as `Page.word_start` goes."""
    tail = chunk[-LONGEST_WORD:]
    return tail if tail.isalpha() else "".join(takewhile(str.isalpha, tail[::-1]))[::-1]


@lru_cache(maxsize=2048)
def _pairs_of(literal: str) -> list[int]:
    """Those that `Page.pairs` has if the text has `literal`."""
    return [] if "\n" in literal else pair_codes(literal).tolist()


@lru_cache(maxsize=64)
def _decoded_signs(signs: str) -> list[tuple[bytes, str]]:
    return [(sign, sign.decode("utf-8", "replace")) for sign in split_signs(signs)]


class Page:
    """`text` has one block a line."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words = text.replace("\n", " ").split(" ")  # with their punctuation
        self.distinct = set(self.words)
        self.alphabet = {*"".join(self.distinct), *filter(text.__contains__, " \n")}
        self.unfinished: dict[tuple[str, str], list[tuple[int, str]]] = {}  # for `bare` checks
        self._patterns: dict[str, Pattern[str]] = {}
        self._sample: Counter[str] = Counter()
        self._classes: dict[tuple[str, ...], str] = {}
        self._vocabulary: set[str] | None = None
        self._closing_words: dict[str, tuple[array[int], list[str]]] = {}

    def pattern(self, regex: str) -> Pattern[str]:
        """Even a stored pattern takes time to build, so it waits until a hit needs it."""
        if regex not in self._patterns:
            self._patterns[regex] = compiled(multiline(regex))
        return self._patterns[regex]

    def has_sign(self, signs: str) -> bool:
        """A letter, or the beginning of one, is found sooner in the alphabet than in the text."""
        for sign, letters in _decoded_signs(signs):
            if letters == "\ufffd":
                if sign in self._raw_alphabet:
                    return True
            elif self.alphabet.issuperset(letters) and letters in self.text:
                return True
        return False

    def has_any_pair(self, joined: str) -> bool:
        """`joined` is pairs of characters, with nothing between."""
        return not self.pairs.isdisjoint(_pairs_of(joined))

    def count_signs(self, signs: str) -> int:
        """How many letters of the text have one of them."""
        raw, sought = self.text.encode("utf-8", "replace"), split_signs(signs)
        # One pass counts all the signs that are a single byte.
        singles = len(raw) - len(raw.translate(None, b"".join(s for s in sought if len(s) == 1)))
        longer = (s for s in sought if len(s) > 1 and s[:1] in raw)
        return singles + sum(map(raw.count, longer))

    def offsets(self, literal: str) -> Iterable[int]:
        """Most literals are not in the text, and the sets tell that sooner than a search."""
        if len(literal) == 1:
            return self._search(literal) if literal in self.alphabet else ()
        return self._search(literal) if self.pairs.issuperset(_pairs_of(literal)) else ()

    def _search(self, literal: str) -> Iterator[int]:
        text, sought = self.text, literal
        if len(text) >= _LONG_TEXT and len(literal) > 1:
            sought = self._sought(literal)
        lead, length = literal.index(sought), len(literal)
        at = text.find(sought, lead)
        while at >= 0:
            if sought is literal or text.startswith(literal, at - lead):
                yield at - lead
                at = text.find(sought, at + length)
            else:
                at = text.find(sought, at + 1)

    def _sought(self, literal: str) -> str:
        """In a long text, one rare character is found many times faster than a phrase."""
        if not self._sample:
            self._sample = Counter(self.text[::_SAMPLE_STEP])
        rarest = min(literal, key=self._sample.__getitem__)
        is_rare = self._sample[rarest] * _SAMPLE_STEP < len(self.text) * _RARE_SHARE
        return rarest if is_rare else literal

    def word_start(self, at: int) -> int:
        text, limit = self.text, at - LONGEST_WORD if at > LONGEST_WORD else 0
        word = text[limit:at].rpartition(" ")[2]
        if word.isalpha():  # the usual case
            return at - len(word)
        while at > limit and text[at - 1].isalpha():
            at -= 1
        return at

    def closing_words(self, mark: str) -> tuple[array[int], list[str]]:
        """Where `mark` stands before a space or a block's end, and the word before it there."""
        if mark not in self._closing_words:
            *pieces, _ = f"{self.text} ".replace("\n", " ").split(f"{mark} ")
            # An array and one copy of each word, since a text can have millions.
            places = array("I", map(add, accumulate(map(len, pieces)), count(0, len(mark) + 1)))
            words = [last_word(piece[-LONGEST_WORD:].rpartition(" ")[2]) for piece in pieces]
            self._closing_words[mark] = places, words
        return self._closing_words[mark]

    def word_end(self, at: int) -> int:
        text, limit = self.text, min(len(self.text), at + LONGEST_WORD)
        while at < limit and text[at].isalpha():
            at += 1
        return at

    def before(self, at: int) -> str:
        """What precedes `at` in its block, within reach."""
        return self.text[max(0, at - REACH) : at].rpartition("\n")[2]

    def after(self, at: int) -> str:
        return self.text[at : at + REACH].partition("\n")[0]

    def around(self, start: int, end: int) -> str:
        return self.before(start) + self.text[start:end] + self.after(end)

    def sentence(self, start: int, end: int) -> str:
        """The sentence around a span, within reach."""
        before, after = self.before(start), self.after(end)
        for stop in (". ", "? ", "! "):
            before, after = before.rpartition(stop)[2], after.partition(stop)[0]
        return before + self.text[start:end] + after

    def present(self, ranges: list[str]) -> str:
        """The text's letters in these ranges, as a class. A whole range is slow to compile."""
        if (key := tuple(ranges)) not in self._classes:
            ordered = self._ordered_alphabet
            spans = ((bisect_left(ordered, r[0]), bisect_right(ordered, r[-1])) for r in ranges)
            self._classes[key] = _escaped("".join(ordered[first:stop] for first, stop in spans))
        return self._classes[key]

    def letter_offsets(self, letters: list[str]) -> list[int]:
        """Where any of the letters stands, in text order."""
        if len(letters) < _MANY_LETTERS:
            return sorted(at for letter in letters for at in self.offsets(letter))
        any_letter = self.pattern(f"[{_escaped(letters)}]")
        return [match.start() for match in any_letter.finditer(self.text)]

    @cached_property
    def _ordered_alphabet(self) -> str:
        return "".join(sorted(self.alphabet))

    @cached_property
    def _raw_alphabet(self) -> bytes:
        return self._ordered_alphabet.encode("utf-8", "replace")

    @cached_property
    def word_offsets(self) -> list[int]:
        """Where each of `words` starts, and where one more would."""
        return list(map(add, accumulate(map(len, self.words), initial=0), count()))

    @cached_property
    def lexicon(self) -> str:
        """Each of `words` once, between spaces. It is quicker to search than the text."""
        return f" {' '.join(self.distinct)} "

    @cached_property
    def pairs(self) -> set[int]:
        """The `pair_codes` of all neighbouring characters. They rule out most of a long list."""
        return {*pair_codes(self.lexicon), *pair_codes(self.lexicon[1:])}

    def vocabulary(self) -> set[str]:
        """Every run of letters. Looking a word up here is cheaper than searching for it."""
        if self._vocabulary is None:
            chunks = " ".join(set(self.text.split()))
            self._vocabulary = set(self.pattern(r"[^\W\d_]+").findall(chunks))
        return self._vocabulary
