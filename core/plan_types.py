"""The shape of the plan. Hooks import this for type checking only."""

from typing import TypedDict

from ..prose.detect.spec import DetectorSpec
from ..prose.lint.spec import RuleSet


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
    endings: list[str]  # of words that show its grammar among foreign terms


class FollowUps(TypedDict):
    """What tells a prompt that only carries on. Words are joined by "|"."""

    words: str  # of assent, thanks and choice
    sentence_words: str  # that show a sentence in another language, or ask for one
    log_marks: list[str]  # near the start of a pasted error


class Excuse(TypedDict):
    """After a prompt with one of these words or letters, a reply may break these rules."""

    rules: list[str]
    words: list[str]
    letters: list[str]
    cues: list[str]  # in the reply itself, on the line of a match; @@ stands for the match


class ReplyRules(TypedDict):
    language: LanguageRules | None  # is the reply in the prompt's language?
    lint_message: str  # if not empty, replies are linted, and this introduces the errors
    send_back: list[str] | None  # the rules whose errors send it back; None for all of them
    note: str  # if not empty, this introduces the other errors on the next prompt
    card_message: str  # if not empty, cards are checked too; {card} stands for their kind
    sample: str  # a text that is sent back, for `doctor`
    excuses: list[Excuse]
    follow_ups: FollowUps | None


class LintPlan(TypedDict):
    mode: str  # block, warn or off
    scope: str  # all or prose
    strict: bool
    rules: RuleSet
    patterns: str  # the file of compiled patterns, which may be missing


class PersonalPlan(TypedDict):
    """Where a user's own rulebook and overlays come from."""

    rulebook_variable: str
    overlay_variable: str
    memory_file: str
    rulebook: str  # paths from the choices
    overlay: str


class Passage(TypedDict):
    """How the texts change while all of these lint rules are off."""

    rules: list[str]
    reword: dict[str, str]


class PackPlan(TypedDict):
    name: str
    title: str
    source: str
    state: str  # on, off or undecided, but for narrower choices
    withheld_by: list[str]
    framing: str
    rulebook: str
    checklist: str
    passages: list[Passage]
    opt_out: str
    encodings: list[str]  # that files in its language come in, besides Unicode
    personal: PersonalPlan
    detector: DetectorSpec | None
    lint: LintPlan | None
    reply: ReplyRules | None  # None also while the reply check is off
    follow_ups: FollowUps | None  # also while it is off, as a dialect's turns depend on them
    event_kinds: list[str]  # those that need a handler; see clients/events.py
    optional_kinds: list[str]  # those whose handler may be missing


class BrokenPack(TypedDict):
    state: str
    error: str


class AgentPlan(TypedDict):
    packs: dict[str, str]  # pack, state
    projects: dict[str, dict[str, str]]  # folder, pack, state


class Plan(TypedDict):
    stamps: dict[str, str]
    packs: list[PackPlan]
    broken_packs: dict[str, BrokenPack]
    profiles: dict[str, dict[str, str]]  # folder, pack, state
    projects: dict[str, dict[str, str]]  # the same
    local_projects: dict[str, dict[str, str]]  # the same, for the scope `local`
    agents: dict[str, AgentPlan]  # the choices for agents other than the default one
    chip_style: str
    line_timeout: float
    choices_error: str
