"""Lints a commit message with one pack, as `sprag PACK lint --commit-message` would."""

import os

from ..core.lint import fix_text, lint_text
from ..core.plan_types import PackPlan
from ..core.project_config import ProjectConfig
from ..errors import SpragError
from ..prose.finding import Finding
from .buffers import Buffer
from .check import Fix, replacing
from .command_parts import CommandParts

_NAMES = ("COMMIT_EDITMSG", "MERGE_MSG", "SQUASH_MSG", "TAG_EDITMSG")
_LANGUAGES = ("git-commit", "gitcommit")


def is_commit_message(buffer: Buffer) -> bool:
    return buffer.language in _LANGUAGES or os.path.basename(buffer.path) in _NAMES


class MessageCheck:
    def __init__(
        self, buffer: Buffer, pack: PackPlan, config: ProjectConfig, parts: CommandParts
    ) -> None:
        self.source = pack["name"]
        self.refusals: list[SpragError] = []
        self._text, self._pack, self._config, self._parts = buffer.text, pack, config, parts
        self.findings = self._found_in(buffer.text)

    def fix(self, finding: Finding) -> Fix | None:
        is_safe = not finding.is_fix_unsafe
        return replacing(finding, self._text, self._parts.wording, is_safe=is_safe)

    def fixed(self, text: str) -> str:
        return fix_text(text, self._found_in(text), self._found_in)

    def _found_in(self, text: str) -> list[Finding]:
        def lint(written: str, name: str) -> list[Finding]:
            return lint_text(written, name, self._pack, self._config, register="")

        return self._parts.lint_message(text, lint)
