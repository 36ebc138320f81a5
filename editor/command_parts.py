"""What the server shares with other commands. It lies in cli/, which hands it down."""

from collections.abc import Callable
from dataclasses import dataclass

from ..prose.finding import Finding

Lint = Callable[[str, str], list[Finding]]  # a text, and the name to read it as


@dataclass(frozen=True)
class CommandParts:
    explain: Callable[[str, str], str]  # a rule and its source, to Markdown
    lint_message: Callable[[str, Lint], list[Finding]]  # what `lint --commit-message` finds
