"""Lints a buffer with one pack, as `sprag PACK lint --skip-ignored` would lint its file."""

import os
from functools import cached_property

from ..core.lint import MAX_BYTES, fix_text, is_in_scope, lint_text, may_hold_language
from ..core.plan_types import PackPlan
from ..core.project_config import ProjectConfig, folders_up, is_repository
from ..core.text_files import too_large
from ..errors import SpragError
from ..prose.finding import Finding
from ..prose.reading.file_names import is_skipped, unread_format
from ..prose.reading.formats import is_meant_as_text
from .buffers import Buffer
from .check import Fix, replacing
from .command_parts import Wording

_TO_IGNORE = "or list it under `ignore` in .sprag.toml."


class LintCheck:
    def __init__(
        self, buffer: Buffer, pack: PackPlan, config: ProjectConfig, wording: Wording
    ) -> None:
        self._wording = wording
        self.source = pack["name"]
        self.findings: list[Finding] = []
        self.refusals: list[SpragError] = []
        self._text, self._name, self._pack, self._config = buffer.text, buffer.name, pack, config
        may_find = bool(config.terms(pack["name"])) or may_hold_language(buffer.text, pack)
        if may_find and self._is_wanted(buffer) and self._is_readable(buffer.text):
            self.findings = self._lint(buffer.text, judges_fixes=False)

    def fix(self, finding: Finding) -> Fix | None:
        is_safe = finding.is_fixable(unsafe=True) and _place(finding) in self._safe_places
        return replacing(finding, self._text, self._wording, is_safe=is_safe)

    def fixed(self, text: str) -> str:
        if not any(finding.is_fixable(unsafe=True) for finding in self.findings):
            return text
        found = self._judged if text == self._text else self._lint(text)
        return fix_text(text, found, self._lint)

    @cached_property
    def _judged(self) -> list[Finding]:
        """Telling safe fixes from unsafe ones is slow, so it waits until a fix is asked for."""
        return self._lint(self._text)

    @cached_property
    def _safe_places(self) -> set[tuple[str, int, int]]:
        return {_place(finding) for finding in self._judged if finding.is_fixable()}

    def _lint(self, text: str, *, judges_fixes: bool = True) -> list[Finding]:
        return lint_text(text, self._name, self._pack, self._config, judges_fixes=judges_fixes)

    def _is_wanted(self, buffer: Buffer) -> bool:
        if not is_in_scope(self._name, self._pack):
            return False
        if not buffer.path:
            return True
        is_foreign = is_skipped(_inside_project(buffer)) or bool(unread_format(buffer.path))
        return not (is_foreign or self._config.ignores(buffer.path))

    def _is_readable(self, text: str) -> bool:
        if "\0" in text:
            if is_meant_as_text(self._name):
                cause = f"{self._name} is not a text file: it contains NUL bytes."
                self.refusals.append(SpragError(cause, f"Remove them, {_TO_IGNORE}"))
            return False
        if len(text.encode()) > MAX_BYTES:
            cause = too_large(self._name, MAX_BYTES).cause
            self.refusals.append(SpragError(cause, f"Split it, {_TO_IGNORE}"))
            return False
        return True


def _place(finding: Finding) -> tuple[str, int, int]:
    return finding.rule, finding.start, finding.end


def _inside_project(buffer: Buffer) -> str:
    """The project may itself lie in a folder named `vendor`."""
    top = folders_up(os.path.dirname(buffer.path))[-1]
    if not is_repository(top) and buffer.path.startswith(os.path.join(buffer.workspace, "")):
        top = buffer.workspace
    return os.path.relpath(buffer.path, top)
