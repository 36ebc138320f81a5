"""The shape of a compiled detect.toml. Hooks import this for type checking only."""

from typing import NotRequired, TypedDict


class Thresholds(TypedDict):
    sure: float
    likely: float
    in_dialect: float  # takes the place of `likely` once a session is in dialect
    veto: float  # a variety score below this is another dialect


class ClassSpec(TypedDict):
    """One column of the table."""

    name: str
    role: str  # target, sibling, host or rival
    handicap: float
    common: list[str]  # words that are commoner in prompts than in the training text
    borrows: dict[str, float]  # the share of another class's words that this one uses too


class ShortSpec(TypedDict):
    """A set of words is one string, with a blank around each."""

    phrases: list[list[int]]  # each word of a phrase as its place in `slots`
    slots: str  # packed sets of words
    skipped: str  # words that may stand anywhere in a phrase
    cues: str  # every phrase has one of these


class RequestSpec(TypedDict):
    names: list[str]  # in lower case; a text without one is spared the regular expressions
    patterns: str  # packed: wording, asks and unless


class DetectorSpec(TypedDict):
    table: str  # an absolute path, or "" for word lists alone
    classes: list[ClassSpec]
    thresholds: Thresholds
    # Lower-case words with their list: decisive, supporting, ambiguous or foreign.
    words: dict[str, str]
    nouns: list[str]  # listed words that count even when capitalised inside a sentence
    neutral: list[str]  # jargon that every language borrows
    clitics: list[str]  # short words that are written onto a capitalised one
    short: NotRequired[ShortSpec]
    request: NotRequired[RequestSpec]
