"""Korean particles: which form follows a word, and the kinds of check that need to know it."""

from __future__ import annotations

from functools import cached_property, lru_cache
from itertools import compress

from ..reading.block_kinds import OBJECT
from .endings import FINALS, FIRST_SYLLABLE, SYLLABLES
from .page import LONGEST_WORD, pair_codes
from .passed_words import PassedWords

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .page import Page
    from .spec import Check, Hit

_VOWEL = FINALS[0]
# The form after a consonant, and the form after a vowel.
_PAIRS = (("을", "를"), ("은", "는"), ("이", "가"), ("과", "와"), ("으로", "로"))
_PAIR_OF = {form: pair for pair in _PAIRS for form in pair}
_STACKABLE = ("과", "와", "으로", "로")
_STACKED = ("는", "도", "의", "만", "서", "써", "부터", "부터의", "서의", "서는")
# These take 이 after a consonant. Some may keep it after a vowel, but none needs it.
_AFTER_I = "나 나마 다 라 라고 라는 라도 라면 라서 란 랑 며 고 든 든지 지만 니까 므로"
_COPULA_STARTS = (
    *"나라란랑랍래다며고든던죠지야요면니므네냐겠잖",
    *("거나", "거든", "더라", "더니", "군요", "구나"),
)
_KEEP_THEIR_I = ("이므로", "이던", "이지는", "이지도")  # They read badly without it.
_CONTRACTED = (("이었", "였"), ("이에요", "예요"), ("이어서", "여서"), ("이어야", "여야"))
# 에요 is a common spelling of 예요, and 가요 is 가 with the polite 요.
_WHOLE_TAILS = {"에요": ("이에요", "에요"), "가요": ("이요", "가요")}

_DIGITS = "ㅇㄹ-ㅁ--ㄱㄹㄹ-"  # 영 or 십, 일, 이, 삼 ...
_ENGLISH_DIGITS = "?ㄴ-----ㄴ?ㄴ"  # 제로 or 텐, 원, 투, 쓰리 ...
_LETTERS = {"L": "ㄹ", "M": "ㅁ", "N": "ㄴ", "R": ""}  # R is 알 or 아르
_LAST_LETTERS = frozenset(form[-1] for form in (*_PAIR_OF, *_STACKED))
_LONGEST_ENDING = 6
# How a particle, the copula, 하다, 되다 or a suffix begins. Anything else makes a new word.
_AFTER_NOUN = (
    *"을를은는이가과와으로의에도만나다라랑란며고든였예여인",
    *"하한할함합해했되된될됨됩돼됐들별용화",
    *("부터", "까지", "처럼", "보다", "마다", "지만", "입니"),
)
_TRAILING = ",.?!…:;)]"


def with_particle(word: str, particle: str) -> str | None:
    """`word` and the form of `particle` that follows it: ("서버", "으로는") gives 서버로는.

    A particle with one form stays as it is. None if it has two and the reading is not certain.
    """
    if not (forms := _forms(particle)):
        return word + particle
    if not (final := final_sound(word)):
        return None
    return word + _form_after(final, forms)


def tail_after(old: str, new: str, tail: str) -> str | None:
    """`tail` as it follows `new` in place of `old`. None if the reading of `new` is not certain.

    `tail` is known to be particles and endings, so its beginning decides.
    """
    if not (forms := _tail_forms(tail)) or tail.startswith(_KEEP_THEIR_I):
        return tail
    digits = new[len(new.rstrip("0123456789")) :]
    # The number in a name is read in Korean or in English.
    if not (final := final_sound("v" + digits if digits else new)):
        return None
    if final == final_sound(old) == _VOWEL and tail.startswith("이") and tail != "이":
        return tail  # The copula may keep its 이.
    return _form_after(final, forms)


def has_two_forms(tail: str) -> bool:
    """Whether `tail` begins like a particle or a copula that depends on the sound before it."""
    return tail.startswith((*_PAIR_OF, *_COPULA_STARTS, "여", "예", "였", "에요"))


def can_follow(word: str, tail: str) -> bool:
    """False if `tail` has the wrong form and is often a part of a noun: 콜라, 전문가, 플레이."""
    forms, final = _tail_forms(tail), final_sound(word)
    if not forms or not final or tail[0] in "을를은는와으":
        return True
    return tail == _form_after(final, forms) or (tail[0] == "이" and len(tail) > 1)


def final_sound(word: str) -> str:
    """The consonant that closes `word` when it is read out, "-" for a vowel, or "" if unsure."""
    if not word:
        return ""
    if 0 <= (index := ord(word[-1]) - FIRST_SYLLABLE) < SYLLABLES:
        return FINALS[index % len(FINALS)]
    if "0" <= word[-1] <= "9":
        return _final_of_number(word)
    return _final_of_acronym(word) if "A" <= word[-1] <= "Z" else ""


def find_particles(page: Page, check: Check) -> Iterator[Hit]:
    """Words whose particle does not agree with them, with the word that does."""
    lists = check.get("endings", ""), check.get("except_endings", ""), check.get("names", "")
    judge = _agreement(check["particles"], *lists)
    if not (right := judge.corrections(page.distinct)):
        return
    places = zip(page.word_offsets, page.words, strict=False)
    for start, chunk in compress(places, map(right.__contains__, page.words)):
        word, fixed = right[chunk]
        if judge.holds_after(page.before(start), word):
            # An opening bracket or a code span is no part of the word.
            marks = (n for n, sign in enumerate(word, 1) if not sign.isalnum() and sign not in ".,")
            lead = max(marks, default=0)
            yield start + lead, start + len(word), fixed[lead:]


def find_detached(page: Page, check: Check) -> Iterator[Hit]:
    """A particle as a word of its own after code, a number or a Latin word."""
    if particles := page.distinct.intersection(check["particles"].split("|")):
        text, words, offsets = page.text, page.words, page.word_offsets
        for index in compress(range(1, len(words)), map(particles.__contains__, words[1:])):
            start, last = offsets[index], words[index - 1][-1:]
            if text[start - 1] == " " and (last == OBJECT or (last.isascii() and last.isalnum())):
                yield max(offsets[index - 1], start - LONGEST_WORD), offsets[index + 1] - 1, None


def find_spellings(page: Page, check: Check) -> Iterator[Hit]:
    """Wrong forms from a long list, widened to whole words, with the right ones as fixes."""
    text, (wrongs, starts) = page.text, _wrong_forms(check["wrong"], check["starts"])
    is_possible = map(page.pairs.__contains__, starts)
    rights: list[str] = []
    for index in compress(range(len(wrongs)), is_possible):
        wrong = wrongs[index]
        form = wrong.strip()
        for at in page.offsets(form) if form in page.lexicon or " " in form else ():
            stop = at + len(form)
            start, end = page.word_start(at), page.word_end(stop)
            if (wrong[0] == " " and start < at) or (wrong[-1] == " " and end > stop):
                continue
            if "then" in check and not text.startswith(tuple(check["then"].split("|")), stop):
                continue
            rights = rights or check["right"].split("|")
            right, rest = text[start:at] + rights[index], text[stop:end]
            if "nouns" in check and rest and not rest.startswith(_AFTER_NOUN):
                continue
            if "nouns" in check and final_sound(form) != final_sound(right):
                yield start, end, with_particle(right, rest)
            else:
                yield start, end, right + rest


class _Agreement:
    """Many words only look like a noun and a particle (가을, 효과, 있는), so lists decide."""

    def __init__(self, particles: str, nouns: str, exceptions: str, names: str) -> None:
        self._general = particles.split("|")
        self._joined = nouns, exceptions
        self._names = tuple(names.split("|")) if names else ()
        self._passed = PassedWords()

    def corrections(self, chunks: set[str]) -> dict[str, tuple[str, str]]:
        """For each wrong one of `chunks`, its word without punctuation, and the right word."""
        chunks, right = self._passed.others(chunks), {}
        for chunk in chunks:
            word = chunk.rstrip(_TRAILING)
            is_suspect = len(word) > 1 and word[-1] in _LAST_LETTERS and _may_disagree(word)
            if is_suspect and (fixed := self._corrected(word)):
                right[chunk] = word, fixed
        self._passed.update(chunks)
        self._passed.difference_update(right)
        return right

    def _corrected(self, word: str) -> str | None:
        """None unless `word` ends in a particle that is certainly wrong."""
        stem, particle, stacked = _split(word)
        fixed = with_particle(stem, particle) if particle else None
        if fixed is None or fixed == stem + particle:
            return None
        return fixed + stacked if stem[-1].isascii() or self._is_noun(stem, particle) else None

    def holds_after(self, before: str, word: str) -> bool:
        """A number may be read in English after a name, and capitals after a number are a unit."""
        stem, previous = _split(word)[0], before.rstrip()
        if "A" <= stem[-1] <= "Z":
            return not previous[-1:].isdigit()
        is_name = "A" <= previous[-1:] <= "z" or previous.endswith(self._names)
        is_name = is_name or stem.rstrip("0123456789.").endswith(self._names)
        return not is_name or bool(final_sound("v" + stem) or not stem[-1].isdigit())

    @cached_property
    def _lists(self) -> list[set[str]]:
        """They are long, and a short text seldom needs them."""
        return [set(joined.split("|")) for joined in self._joined]

    def _is_noun(self, stem: str, particle: str) -> bool:
        """The longest listed ending decides."""
        nouns, exceptions = self._lists
        for length in range(min(len(stem), _LONGEST_ENDING), 0, -1):
            if stem[-length:] + particle in exceptions:
                return False
            if stem[-length:] in nouns:
                return True
        return particle in self._general or final_sound(stem) + particle in self._general


_agreement = lru_cache(maxsize=4)(_Agreement)


@lru_cache(maxsize=16)
def _wrong_forms(joined: str, starts: str) -> tuple[list[str], list[int]]:
    """Each form, and the code of its first two letters."""
    return joined.split("|"), pair_codes(starts).tolist()


def _may_disagree(word: str) -> bool:
    """A quick test that most words fail."""
    last, before = word[-1], word[-2]
    if before in "로와과부서":  # a second particle may follow
        return True
    if before == "으":
        return last == "로" and final_sound(word[:-2]) in (_VOWEL, "ㄹ")
    if last not in "을은이과를는가와로":
        return False
    if before < "가":
        return before < "a"
    return ((ord(before) - FIRST_SYLLABLE) % 28 == 0) == (last in "을은이과")


def _split(word: str) -> tuple[str, str, str]:
    """The stem, the particle that has two forms, and any particle stacked on that."""
    stacked = ""
    if word.endswith(_STACKED):
        for ending in _STACKED:
            if word.endswith(ending) and word.endswith(_STACKABLE, 1, -len(ending)):
                word, stacked = word[: -len(ending)], ending
                break
    particle = "으로" if word.endswith("으로") else word[-1]
    return (word[: -len(particle)], particle, stacked) if particle in _PAIR_OF else (word, "", "")


def _forms(particle: str) -> tuple[str, str] | None:
    if particle in _PAIR_OF:
        return _PAIR_OF[particle]
    for first in _STACKABLE:
        if particle.startswith(first) and (rest := particle[len(first) :]) in _STACKED:
            return _PAIR_OF[first][0] + rest, _PAIR_OF[first][1] + rest
    for full, short in _CONTRACTED:
        if particle.startswith((full, short)):
            rest = particle.removeprefix(full).removeprefix(short)
            return full + rest, short + rest
    bare = particle.removeprefix("이")
    return ("이" + bare, bare) if bare in _AFTER_I.split() else None


def _tail_forms(tail: str) -> tuple[str, str] | None:
    if forms := _forms(tail):
        return forms
    if tail in _WHOLE_TAILS:
        return _WHOLE_TAILS[tail]
    for closed, opened in (*_PAIRS[:2], *_PAIRS[3:], ("으론", "론"), ("이어", "여")):
        if tail.startswith((closed, opened)):
            rest = tail[len(closed if tail.startswith(closed) else opened) :]
            return closed + rest, opened + rest
    bare = tail.removeprefix("이")
    return ("이" + bare, bare) if bare.startswith(_COPULA_STARTS) else None


def _form_after(final: str, forms: tuple[str, str]) -> str:
    return forms[final == _VOWEL or (final == "ㄹ" and forms[1][0] in "로론")]


def _final_of_number(word: str) -> str:
    head = word.rstrip("0123456789")
    digits, name = word[len(head) :], head.rstrip("0123456789.,")
    korean = _DIGITS[int(digits[-1])]
    if word.replace(",", "").endswith("0" * 12):  # 조
        return ""
    if name[-1:].isalpha() and name[-1].isascii() and len(digits) < 3:
        # S3 and v6 are read in Korean or in English.
        english = _ENGLISH_DIGITS[int(digits)] if len(digits) == 1 else "?"
        return korean if korean == english else ""
    # A fraction, a time, a power or a price does not end on its last digit.
    return korean if not name or name[-1].isalpha() or name[-1] in "([#~" or name == "-" else ""


def _final_of_acronym(word: str) -> str:
    head = word.rstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    letters = word[len(head) :]
    if len(letters) < 2 or head[-1:].isdigit() or not letters.strip("IVX"):  # a unit, a numeral
        return ""
    last, rest = letters[-1], letters.rstrip(letters[-1])
    # Read as a word, GET, APP, LOCK and FILE end in a consonant, which their last letter does not.
    ends_closed = last in "BCDGKPQT" and len(letters) > 2 and rest.endswith(tuple("AEIOUY"))
    has_silent_e = last == "E" and len(letters) > 3 and rest.endswith(tuple("KLMNPT"))
    ends_in_pair = letters.endswith(("CK", "CH", "NG", "MB")) and len(letters) > 3
    if ends_closed or has_silent_e or ends_in_pair or letters == "UP":
        return ""
    return _LETTERS.get(last, _VOWEL)
