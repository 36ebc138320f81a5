"""The parts of `explain` and `lint` that `sprag lsp` uses too."""

from ...editor.command_parts import CommandParts, Lint
from ...prose.finding import Finding
from ..output.markdown_text import as_markdown
from .explain import description_of
from .lint.commit_message import READ_AS, above_scissors, lint_message


def _explanation(rule: str, source: str) -> str:
    return as_markdown(description_of(rule, source))


def _message_findings(text: str, lint: Lint) -> list[Finding]:
    written = above_scissors(text.encode()).decode()
    return lint_message(written, READ_AS, lambda prose: lint(prose, READ_AS))


PARTS = CommandParts(_explanation, _message_findings)
