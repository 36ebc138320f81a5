"""Takes a word out of the punctuation that it was copied with."""

import re
import unicodedata

APOSTROPHES = "'’"
_MARKUP = "`<>~| "
_SINGLE_QUOTES = frozenset("'’‘‚")
_BRACKETS = (("(", ")"), ("[", "]"))
_LONGEST_CLITIC = 2


def bare_word(text: str) -> str:
    """`gäng` for `«gäng»,`. The marks of `'s`, `z'`, `-li` and `Gring(e)` are part of the word."""
    inside = [n for n, character in enumerate(text) if not _is_punctuation(character)]
    if not inside:
        return ""
    before, word, after = (
        text[: inside[0]],
        text[inside[0] : inside[-1] + 1],
        text[inside[-1] + 1 :],
    )
    if _SINGLE_QUOTES & set(before) and _SINGLE_QUOTES & set(after):
        before = re.sub(f"[{''.join(_SINGLE_QUOTES)}]", " ", before, count=1)
        after = re.sub(f"[{''.join(_SINGLE_QUOTES)}]", " ", after[::-1], count=1)[::-1]
    start, end = _own_mark(before[::-1]), _own_mark(after)
    for opening, closing in _BRACKETS:
        brackets = [character for character in word if character in (opening, closing)]
        if brackets[:1] == [closing] and before.endswith(opening):
            start = opening
        if brackets[-1:] == [opening] and after.startswith(closing):
            end = closing
    return start + word + end


def search_term(word: str) -> str:
    """Beside a longer word, an apostrophe may be half of a pair of quotes.

    The site searches for substrings, so leaving it out finds both readings.
    """
    term = word.strip(APOSTROPHES)
    return term if len(term) > _LONGEST_CLITIC else word


def _is_punctuation(character: str) -> bool:
    return unicodedata.category(character).startswith("P") or character in _MARKUP


def _own_mark(outwards: str) -> str:
    """The apostrophe or hyphen that touches the word. Two hyphens are a dash."""
    mark = re.match(f"[{APOSTROPHES}]|-(?!-)", outwards)
    return mark[0] if mark else ""
