"""What was found in one version of a buffer, in the protocol's terms.

These are plain dictionaries, as lsprotocol's classes are slow to build and to serialise.
"""

from collections.abc import Iterator, Sequence, Set
from functools import cached_property
from itertools import starmap
from operator import attrgetter
from typing import Any

from lsprotocol.types import CodeActionKind, DiagnosticSeverity

from ..config.settings.splices import Splice
from ..prose.finding import ADVICE, ERROR, WARNING, Finding
from .buffers import Buffer
from .check import Check, Fix
from .command_parts import Wording
from .text_edits import edits_between

SOURCE = "sprag"
QUICK_FIX = CodeActionKind.QuickFix.value
FIX_ALL = f"{CodeActionKind.SourceFixAll.value}.{SOURCE}"
MOST_DIAGNOSTICS = 10_000
MOST_QUICK_FIXES = 100

_SEVERITIES = {
    ERROR: DiagnosticSeverity.Error.value,
    WARNING: DiagnosticSeverity.Warning.value,
    ADVICE: DiagnosticSeverity.Information.value,
}

Json = dict[str, Any]
Named = tuple[object, int, int]  # a rule, and the line and column where its finding starts


def note(message: str, level: str = WARNING) -> Json:
    """A diagnostic about a whole file. It belongs to no rule."""
    start = {"line": 0, "character": 0}
    return {
        "range": {"start": start, "end": start},
        "severity": _SEVERITIES[level],
        "source": SOURCE,
        "message": message,
    }


class BufferReport:
    def __init__(
        self, buffer: Buffer, checks: Sequence[Check], failures: Sequence[str], wording: Wording
    ) -> None:
        self.buffer = buffer
        self._checks, self._wording = checks, wording
        self._titles = {check: wording.title(check.source) for check in checks if check.findings}
        refusals = (f"{e.cause} {e.remedy}".strip() for check in checks for e in check.refusals)
        self._notes = list(dict.fromkeys([*failures, *refusals]))
        self._found = sorted(_distinct(checks), key=lambda pair: pair[0].start)

    def diagnostics(self) -> list[Json]:
        shown, notes = self._found, list(self._notes)
        if len(shown) > MOST_DIAGNOSTICS:
            shown = sorted(shown, key=lambda pair: _SEVERITIES[pair[0].level])[:MOST_DIAGNOSTICS]
        if len(shown) < len(self._found) or any(finding.ends_cut_list for finding, _ in shown):
            notes.append(self._wording.too_many.format(shown=len(shown)))
        return [*map(note, notes), *starmap(self._diagnostic, shown)]

    def at(self, start: int, end: int) -> Iterator[tuple[Finding, Check]]:
        """The findings that touch this span, if only with one end."""
        return (pair for pair in self._found if pair[0].start <= end and start <= pair[0].end)

    def quick_fixes(self, start: int, end: int, named: Set[Named]) -> list[tuple[Fix, list[Json]]]:
        """For a span and for the findings that the editor has `named`.

        Each comes with the diagnostics that it ends. The safe ones come first.
        """
        fixes: dict[tuple[Splice, ...], tuple[Fix, list[Json]]] = {}
        others = (pair for pair in self._found if named and self._named(pair[0]) in named)
        for finding, check in dict.fromkeys([*self.at(start, end), *others]):
            if fix := check.fix(finding):
                ended = fixes.setdefault(tuple(fix.edits), (fix, []))[1]
                ended.append(self._diagnostic(finding, check))
            if len(fixes) == MOST_QUICK_FIXES:
                break
        return sorted(fixes.values(), key=lambda pair: not pair[0].is_safe)

    @cached_property
    def fix_all(self) -> Fix | None:
        text = self.buffer.text
        for check in self._checks:
            text = check.fixed(text)
        edits = edits_between(self.buffer.text, text)
        return Fix(self._wording.fix_all, edits) if edits else None

    def _named(self, finding: Finding) -> Named:
        start = self.buffer.positions.position(finding.start)
        return finding.rule, start["line"], start["character"]

    def _diagnostic(self, finding: Finding, check: Check) -> Json:
        return {
            "range": self.buffer.positions.range(finding.start, finding.end),
            "severity": _SEVERITIES[finding.level],
            "code": finding.rule,
            "source": SOURCE,
            "message": f"{self._titles[check](finding)}\n{finding.remedy}".rstrip(),
        }


def _distinct(checks: Sequence[Check]) -> Iterator[tuple[Finding, Check]]:
    """A user's copy of a pack finds what the pack finds."""
    identity = attrgetter("start", "end", "rule", "level", "message")
    earlier: set[object] = set()
    for check in checks:
        yield from ((each, check) for each in check.findings if identity(each) not in earlier)
        earlier.update(map(identity, check.findings))
