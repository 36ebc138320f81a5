"""What the server shares with other commands. It lies in cli/, which hands it down."""

from collections.abc import Callable
from dataclasses import dataclass

from ..prose.finding import Finding

Lint = Callable[[str, str], list[Finding]]  # a text, and the name to read it as


@dataclass(frozen=True)
class Wording:
    """What the user reads, in the user's language."""

    title: Callable[[str], Callable[[Finding], str]]  # for the findings of one source
    change: str  # with {old} and {new}
    unsafe_change: str
    fix_all: str
    too_many: str  # with {shown}


@dataclass(frozen=True)
class CommandParts:
    explain: Callable[[str, str], str]  # a rule and its source, to Markdown
    lint_message: Callable[[str, Lint], list[Finding]]  # what `lint --commit-message` finds
    wording: Wording
