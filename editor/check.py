"""What the lint and the audit have in common, as the editor sees them."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from ..config.settings.splices import Splice
from ..errors import SpragError
from ..prose.finding import Finding
from .command_parts import Wording


@dataclass(frozen=True)
class Fix:
    title: str
    edits: Sequence[Splice]
    is_safe: bool = True


def replacing(finding: Finding, text: str, wording: Wording, *, is_safe: bool) -> Fix | None:
    """The fix of a lint finding in `text`, if it has one."""
    if finding.replacement is None:
        return None
    template = wording.change if is_safe else wording.unsafe_change
    title = template.format(old=text[finding.start : finding.end], new=finding.replacement)
    edit = Splice(finding.start, finding.end, finding.replacement)
    return Fix(unicodedata.normalize("NFC", title), [edit], is_safe)


class Check(Protocol):
    """The result of one pack's lint, or of the audit, for one version of a text."""

    source: str  # as `sprag explain` names it
    findings: list[Finding]
    refusals: list[SpragError]  # why the text, or a part of it, was not checked

    def fix(self, finding: Finding) -> Fix | None: ...

    def fixed(self, text: str) -> str:
        """With every safe fix made. Another check may have fixed `text` already."""
