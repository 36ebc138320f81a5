"""Makes the fixes that are certain, in the way that the file spells its text."""

from __future__ import annotations

import unicodedata

from ..reading.block_kinds import BARE, COLUMNS, HEADING
from ..reading.file_names import extension, file_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from ..finding import Finding
    from ..reading.extract import Place, Prose
    from .spec import Check


class Patch(str):
    """A replacement made of `edits`: spans of the prose in text order, each with its new text.

    What stands between them stays, and so does any markup or line break there.
    """

    edits: list[tuple[int, int, str]]

    def __new__(cls, text: str, edits: list[tuple[int, int, str]]) -> Patch:
        patch = super().__new__(cls, _edited(text, edits))
        patch.edits = edits
        return patch


def apply_fixes(text: str, findings: Iterable[Finding]) -> str:
    """`text` with each finding's replacement in place. Of two that overlap, the first wins."""
    pieces: list[str] = []
    done = 0
    for finding in sorted(findings, key=lambda finding: finding.start):
        if finding.replacement is not None and finding.start >= done:
            pieces += text[done : finding.start], finding.replacement
            done = finding.end
    return "".join(pieces) + text[done:]


def fixed_form(found: str, check: Check) -> str | None:
    """`found` with the first of the check's fixes that applies to it."""
    for wrong, right in check.get("fix", {}).items():
        if wrong in found:
            return found.replace(wrong, right)
    return None


def for_source(prose: Prose, first: int, last: int, replacement: str) -> str | None:
    """What takes the place of the source of a span of the prose. None if markup would be lost."""
    edits = replacement.edits if isinstance(replacement, Patch) else [(first, last, replacement)]
    in_source = []
    for left, right, new in edits:
        start, end = prose.source_span(left, right)
        if (spelt := respell(new, prose.text[left:right], prose.source[start:end])) is None:
            return None
        in_source.append((start, end, spelt))
    return _edited(prose.source, in_source)


def _edited(text: str, edits: list[tuple[int, int, str]]) -> str:
    """From the start of the first edit to the end of the last."""
    pieces: list[str] = []
    done = edits[0][0]
    for start, end, new in edits:
        pieces += text[done:start], new
        done = end
    return "".join(pieces)


def respell(replacement: str, match: str, source: str) -> str | None:
    """`replacement` spelt as `source` spells `match`: plain, decomposed or escaped.

    None if the source holds anything else, such as markup or a line break, which a
    replacement would destroy.
    """
    if source == match:
        return replacement
    pairs = zip(_spellings(match), _spellings(replacement), strict=True)
    return next((new for old, new in pairs if old == source), None)


def _spellings(text: str) -> Iterator[str]:
    yield unicodedata.normalize("NFD", text)
    for escape in ("\\u{:04x}", "\\u{:04X}"):
        yield "".join(c if c.isascii() else escape.format(ord(c)) for c in text)


def breaks_syntax(place: Place, filename: str, match: str, replacement: str) -> bool:
    """Whether the fix is not to be made even as an unsafe one."""
    kind, _, nature = place
    if nature == BARE:
        return not (match + replacement).isalpha()
    is_underlined = kind == HEADING and extension(file_name(filename)) in ("rest", "rst")
    return nature == COLUMNS or (is_underlined and len(replacement) > len(match))
