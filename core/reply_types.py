"""The shape of a pack's reply check in the plan. Hooks import this for type checking only."""

from __future__ import annotations

from typing import TypedDict


class OtherLanguage(TypedDict):
    """A language that a reply may slip into."""

    name: str
    letters: list[str]  # each holds the first and the last character of a range
    min_letters: int
    requests: list[str]  # phrases that ask for it


class Refusals(TypedDict):
    """What turns a phrase such as "in English" into something other than a request."""

    before: list[str]  # words in front of it
    fillers: list[str]  # words that may stand between one of those and the phrase
    next: list[str]  # how the text directly behind it starts
    after: list[str]  # text anywhere in the rest of its clause
    clause_endings: list[str]  # endings of a word that closes a clause


class LanguageRules(TypedDict):
    letters: list[str]
    prompt_min_letters: int
    prompt_min_percent: int
    reply_min_percent: int
    message: str  # {language} stands for the name of the language that was used
    others: list[OtherLanguage]
    refusals: Refusals


class ReplyRules(TypedDict):
    language: LanguageRules | None  # is the reply in the prompt's language?
    lint_message: str  # if not empty, replies are linted, and this introduces the errors
