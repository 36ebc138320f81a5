"""Finds a project's terms in a text: the wrong ones for the `term` kind of check, and its own."""

from __future__ import annotations

from bisect import bisect_left
from functools import cached_property, lru_cache
from itertools import compress
from operator import and_

from ..reading.block_kinds import STRING
from ..reading.lazy_patterns import lazy
from .page import pair_codes
from .particles import can_follow
from .relevance import has_sign, latin_words
from .term_fixes import term_hit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..reading.extract import Prose
    from .page import Page
    from .spec import Check, Hit

# The reader hides only paths and names that hold the pack's letters.
_NAME_BEFORE = lazy(r"(?:[/\\<%&{]|\w[-.:=]|::|(?:^|\W)(?:--?|\.))$")
_NAME_AFTER = lazy(r"[/\\@=]|[-.:][A-Za-z0-9]|::|\((?:\)|[a-z'\"])")
_LATIN_BEFORE = lazy(r"[A-Za-z] $")
_LATIN_AFTER = lazy(r" [A-Za-z]")
_NAME_SIGNS = ("_", "@", "#", "$")


class TermList:
    """Made once for a project, so that each text pays only for the terms that it may hold."""

    def __init__(self, pairs: tuple[tuple[str, str], ...], signs: str) -> None:
        self.rights = dict(pairs)
        self.own = set(self.rights.values())
        self._signs = signs
        every = {*self.rights, *self.own}
        self._paired = [term for term in every if len(term) > 1 and max(term) <= "\uffff"]
        self._starts = pair_codes("".join([term[:2] for term in self._paired]))
        self._ends = pair_codes("".join([term[-2:] for term in self._paired]))
        self._unpaired = every.difference(self._paired)

    def present(self, page: Page) -> list[str]:
        """Those that the text may hold. Their first and last two letters rule out most."""
        has_pair, has_word = page.pairs.__contains__, page.lexicon.__contains__
        has_both = map(and_, map(has_pair, self._starts), map(has_pair, self._ends))
        likely = compress(self._paired, has_both)
        unpaired = filter(page.alphabet.issuperset, self._unpaired)
        return [term for term in (*likely, *unpaired) if all(map(has_word, term.split(" ")))]

    def is_native(self, text: str) -> bool:
        """Whether it has any of the pack's letters."""
        return has_sign(text.encode("utf-8", "replace"), self._signs)

    def may_be_in_foreign(self, text: str) -> bool:
        """The cheap test for a text without the pack's letters."""
        return bool(self._foreign_words) and not self._foreign_words.isdisjoint(latin_words(text))

    @cached_property
    def _foreign_words(self) -> set[bytes]:
        foreign = (wrong for wrong, right in self.rights.items() if _is_latin(wrong + right))
        return {word for wrong in foreign for word in latin_words(wrong)[:1]}


term_list = lru_cache(maxsize=4)(TermList)


class Terms:
    """The terms in one text. `check` says what may follow a term within its word."""

    def __init__(self, prose: Prose, page: Page, check: Check, listed: TermList) -> None:
        self._prose, self._page, self._check, self._listed = prose, page, check, listed
        present = listed.present(page)
        self._places = [(at, term) for term in present for at in page.offsets(term)]
        self._own = sorted(place for place in self._places if place[1] in listed.own)
        self._longest = max(map(len, present), default=0)

    def wrong_ones(self) -> Iterator[Hit]:
        for start, wrong in self._longest_words.items():
            right = self._listed.rights.get(wrong)
            if right and not self._is_meant(start, wrong, right):
                yield term_hit(self._page, start, wrong, right, self._is_tail)

    def right_at(self, start: int) -> str:
        """The team's term for the wrong one that starts there."""
        return self._listed.rights[self._longest_words[start]]

    def is_own(self, hit: Hit) -> bool:
        """Whether another rule's hit is against a team's term, and no other fault near one."""
        start, end, replacement = hit
        text, own = self._page.text, self._own
        near = own[bisect_left(own, (start - self._longest,)) : bisect_left(own, (end,))]
        for at, term in near:
            if (stop := at + len(term)) <= start:
                continue
            if replacement is not None:
                if text[max(at, start) : min(stop, end)] not in replacement:
                    return True
            elif at <= start and (end <= stop or self._is_tail(stop, end)):
                return True
        return False

    @cached_property
    def _longest_words(self) -> dict[int, str]:
        """By their starts. Of terms that overlap the longest stays, and of equals the team's."""
        words = [place for place in self._places if self._is_word(*place)]
        words.sort(key=lambda place: (-len(place[1]), place[1] not in self._listed.own, place[0]))
        taken = bytearray(len(self._page.text))
        kept = []
        for start, term in words:
            if taken.find(1, start, start + len(term)) < 0:
                taken[start : start + len(term)] = b"\1" * len(term)
                kept.append((start, term))
        return dict(sorted(kept))

    def _is_word(self, start: int, term: str) -> bool:
        page, stop = self._page, start + len(term)
        before, after = page.text[start - 1 : start], page.text[stop : stop + 1]
        if before.isalnum() or before in _NAME_SIGNS or after == "_":
            return False
        if _is_latin(term[0]) and _NAME_BEFORE.search(page.before(start)[-3:]):
            return False
        if _is_latin(term[-1]):
            goes_on = after.isalnum() and _is_latin(after)  # Another script begins a new word.
            return not goes_on and not _NAME_AFTER.match(page.text, stop)
        if not after.isalnum():
            return True
        end = page.word_end(stop)
        is_other_word = f"|{page.text[start:end]}|" in f"|{self._check.get('except_words', '')}|"
        fits = self._is_tail(stop, end) and can_follow(term, page.text[stop:end])
        return fits and not is_other_word

    def _is_tail(self, start: int, end: int) -> bool:
        """Whether the span is all particles, suffixes and endings."""
        found = self._page.pattern(self._check["regex"]).match(self._page.text, start)
        return found is not None and found.end() == end

    def _is_meant(self, start: int, wrong: str, right: str) -> bool:
        """Whether the wrong term is right in this place."""
        page, stop = self._page, start + len(wrong)
        before = page.before(start)
        lead, is_part, _ = right.partition(wrong)
        if is_part and page.text.startswith(right, max(start - len(lead), 0)):
            return True
        if before.endswith((f"{right}(", f"{right} (")) and page.text.startswith(")", stop):
            return True  # a gloss
        if not _is_latin(wrong):
            return False
        is_in_native_sentence = self._listed.is_native(page.sentence(start, stop))
        if _is_latin(right):  # A string without the pack's letters is often a key.
            return not is_in_native_sentence and self._prose.kind_at(start) == STRING
        is_in_name = _LATIN_BEFORE.search(before[-2:]) or _LATIN_AFTER.match(page.text, stop)
        return bool(is_in_name) or not is_in_native_sentence


def _is_latin(text: str) -> bool:
    """Digits, spaces and hyphens count too."""
    return max(text) < "\u0250"
