"""The parts of `explain` and `lint` that `sprag lsp` uses too."""

from ...audit.rule_docs import titles_in
from ...config.packs.catalog import find_pack
from ...editor.command_parts import CommandParts, Lint, Wording
from ...errors import SpragError
from ...prose.finding import Finding
from ..output.finding_titles import AS_WRITTEN, Title, audit_title, lint_title
from ..output.markdown_text import as_markdown
from ..translation import reader_language, tr
from .explain import AUDIT, description_of
from .lint.commit_message import READ_AS, above_scissors, lint_message


def _explanation(rule: str, source: str) -> str:
    return as_markdown(description_of(rule, source))


def _message_findings(text: str, lint: Lint) -> list[Finding]:
    written = above_scissors(text.encode()).decode()
    return lint_message(written, READ_AS, lambda prose: lint(prose, READ_AS))


def _title(source: str) -> Title:
    if source == AUDIT:
        return audit_title(titles_in(reader_language()))
    try:
        return lint_title(find_pack(source).lint)
    except SpragError:  # The pack has just been changed. The server reports that by itself.
        return AS_WRITTEN


def command_parts() -> CommandParts:
    wording = Wording(
        title=_title,
        change=tr('Change "{old}" to "{new}"'),
        unsafe_change=tr(
            'Change "{old}" to "{new}" (unsafe: code or a link may refer to this text)'
        ),
        fix_all=tr("Make all of sprag's safe fixes"),
        too_many=tr(
            "There are too many findings to list them all. Here are {shown:,}, errors first. "
            "Fix them to see more."
        ),
    )
    return CommandParts(_explanation, _message_findings, wording)
