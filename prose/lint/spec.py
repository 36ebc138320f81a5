"""The shape of a pack's compiled lint rules. Import this for type checking only.

Every hook parses the plan that holds these, so a list of words travels as one string, joined
by "|", and is split by the check that needs it.
"""

from typing import TypedDict

# Start and end in the prose, and the text that may replace that span.
Hit = tuple[int, int, str | None]


class Check(TypedDict, total=False):
    """One way to break a rule. docs/reference/lint-format.md explains the keys."""

    kind: str
    message: str
    advice: str
    on_sight: bool
    weight: float
    never_error: bool
    advice_in: list[str]
    advice_near: str
    error_if: str
    shown_alone: bool
    title: str  # with `use`, only in the copy that names a project's term or level
    use: str

    # What to find. Each kind reads its own keys.
    forms: dict[str, str]  # a beginning, and the rest of each phrase that has it, longest first
    edge: str
    fix: dict[str, str]
    regex: str
    widen: bool
    needs: str  # signs, as in RuleSet
    letters: list[str]  # single ones, and ranges such as "a-z"
    mark: str
    endings: str
    except_endings: str
    except_words: str
    breakers: str
    marks: str
    predicates: str
    particles: str
    neutral_words: str
    share: float
    length: int
    words: dict[str, str]
    rivals: dict[str, str]
    match_case: bool
    replace: bool
    no_fix: str
    joiners: str
    among: str  # signs
    unless: str
    table: str  # a path
    known: str
    unlisted: bool
    names: str
    wrong: str
    right: str
    starts: str  # the first two characters of each wrong form or phrase, with nothing between
    then: str
    nouns: bool
    speech: dict[str, str]  # the levels that a sentence fits, with spaces between, and its endings
    level_names: dict[str, str]
    not_opening: str

    # Where it counts.
    before: str
    after: str
    not_before: str
    not_after: str
    near: str
    not_near: str
    skip_in: list[str]
    documents_only: bool
    in_quotes: bool
    beside_letters: bool
    judge_sentence: bool
    habit: str  # how an overlay names what the check finds
    placeholder: bool
    at_most: int


class Rule(TypedDict):
    id: str
    checks: list[Check]
    spare: int  # this many hits in each block are left alone
    at_least: int  # fewer hits than this in a text are not reported
    cap: float  # beyond this score, further hits weigh much less


class RuleSet(TypedDict):
    version: int
    marker: str  # "korean-lint", as in `korean-lint: off`
    signs: str  # UTF-8 lead bytes of the language's letters, each byte as a Latin-1 character
    escapes: str  # how those letters begin when written as escapes, in lower case
    cues: str  # words of which any text in the language has one
    common_words: str  # frequent in the language, but too short to be cues
    quotes: list[str]  # an opening and a closing mark each
    voice_length: int  # letters up to which the machine voice threshold stays at 1
    rules: list[Rule]


# A hit that counts, with the check that found it.
Sighting = tuple[int, int, str | None, Check]
