"""Judges a prompt whose letters alone do not tell: a short one, or one full of foreign terms."""

from __future__ import annotations

from ..follow_ups import is_follow_up, plain_words
from .reply_language import count_letters, requested_languages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...core.plan_types import FollowUps, LanguageRules

_QUOTES = str.maketrans(dict.fromkeys("“”「」", '"'))


def judge_unclear(
    typed: str, rules: LanguageRules, follow_ups: FollowUps
) -> tuple[list[str] | None, bool]:
    """The languages that it asks for, or None; and whether it keeps the session's language."""
    if is_follow_up(typed, follow_ups):
        return None, True
    own, others = count_letters(typed, rules)
    if not own:
        return None, False
    if requested := requested_languages(typed, rules):
        return requested, False
    words = plain_words(" ".join(typed.translate(_QUOTES).split('"')[::2]))
    sentence_words = set(follow_ups["sentence_words"].split("|"))
    if not any(others):
        return None, sentence_words.isdisjoint(words)  # The bare name of a language asks for it.
    is_own, may_be_own = _read_grammar(words, sentence_words, rules, follow_ups)
    return ([], False) if is_own else (None, may_be_own)


def _read_grammar(
    words: list[str], sentence_words: set[str], rules: LanguageRules, follow_ups: FollowUps
) -> tuple[bool, bool]:
    """Whether the sentence around the terms is the pack's language: for certain, and perhaps."""
    own = [word for word in words if any(r[0] <= word[-1] <= r[1] for r in rules["letters"])]
    if not own:
        return False, False
    has_ending = any(word.endswith(tuple(rules["endings"])) for word in own)
    has_particle = any(word[0].isascii() and word[0].isalpha() for word in own)  # as in "API를"
    if sentence_words.isdisjoint(words):
        return has_ending or has_particle, True
    if words[0] in sentence_words:  # It begins as a sentence of the other language does.
        asks = words[-1] == own[-1] and own[-1] in follow_ups["words"].split("|")
        return has_ending and has_particle, asks
    frames = words[0] == own[0] or words[-1] == own[-1]
    return has_ending and has_particle, has_particle or (has_ending and frames)
