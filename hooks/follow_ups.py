"""Tells a prompt that only carries the conversation on from one that has a language of its own."""

from __future__ import annotations

from .readable import normalised, readable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..core.plan_types import FollowUps

_MAX_OTHER_WORDS = 1  # as in "git stash"; two can be a sentence, as "still broken" is
_LOG_HEAD = 40  # characters in which a log shows what it is
_EDGES = ".,;:!?…~^*_()[]<>\"'“”‘’-"
_CODE_MARKS = frozenset("/\\._=@#$:{}()[]0123456789")
_SENTENCE_BREAKS = str.maketrans(dict.fromkeys("?!", "\n"))


def is_follow_up(prompt: str, rules: FollowUps) -> bool:
    """As for "ok", "2", a path or a paste, which say nothing about the user's language."""
    typed = normalised(readable(prompt))
    words = plain_words(typed)
    known = set(rules["words"].split("|"))
    others = [word for word in words if word not in known and not _is_choice(word)]
    if not all(max(word) <= "\xff" for word in others):
        return False
    sentence_words = set(rules["sentence_words"].split("|"))
    if len(others) <= _MAX_OTHER_WORDS and (not others or sentence_words.isdisjoint(words)):
        return True
    return _is_log(typed, rules, sentence_words)


def plain_words(text: str) -> list[str]:
    """In lower case, and without numbers, emoji, paths, options and names from code."""
    words = []
    for token in text.replace(",", " ").replace("’", "'").split():
        word = token.strip(_EDGES)
        is_name = token[0] == "-" or not _CODE_MARKS.isdisjoint(word) or _is_camel_case(word)
        if word.isascii() and is_name:
            continue
        if word := "".join(letter for letter in word if letter.isalpha() or letter == "'"):
            words.append(word.lower())
    return words


def _is_camel_case(word: str) -> bool:
    return not (word[1:].islower() or word.isupper() or len(word) < 2)


def _is_choice(word: str) -> bool:
    return len(word) == 1 and word.isascii()


def _is_log(typed: str, rules: FollowUps, sentence_words: set[str]) -> bool:
    """The client tags only long pastes. A sentence before or after one is the user's own."""
    head = typed[:_LOG_HEAD].partition("\n")[0].lower()
    if typed.endswith("?") or not any(mark in head for mark in rules["log_marks"]):
        return False
    lines = typed.translate(_SENTENCE_BREAKS).replace(". ", "\n").split("\n")
    openings = (line.partition(" ")[0].strip(_EDGES).lower() for line in (lines[0], lines[-1]))
    return sentence_words.isdisjoint(openings)
