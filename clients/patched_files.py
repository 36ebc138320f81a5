"""Works out each file's text before and after a patch, so that only added lines are checked."""

from __future__ import annotations

import os

from ..prose.decoding import plain_lines
from .patches import ADD, DELETE, read_patch
from .written import Written, file_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .patches import FileChange, Hunk

_SEARCH_BUDGET = 200_000_000  # characters; it keeps many hunks from taking quadratic time
# The agents match a hunk loosely: typographic marks and spaces stand for plain ones.
_LOOSELY = str.maketrans("‐‑‒–—―−‘’‚‛“”„‟\xa0\u3000", "-------''''\"\"\"\"  ", "\ufeff")


def patched_files(
    patch: str, folder: str, *, inserts_at_anchors: bool = True, has_failed: bool = False
) -> dict[str, Callable[[], Written]]:
    """Each file that the patch leaves behind, with the way to read it.

    Without `inserts_at_anchors`, a hunk of nothing but new lines goes to the end of the file.
    Of a patch that `has_failed`, only the changes that show in their files count.
    """
    files: dict[str, list[FileChange]] = {}
    for change in read_patch(patch):
        for hunk in change.hunks:
            if not inserts_at_anchors and not hunk.side(" -"):
                hunk.anchors.clear()
        earlier = files.pop(os.path.normpath(os.path.join(folder, change.path)), [])
        path = os.path.normpath(os.path.join(folder, change.moved_to or change.path))
        if change.action != DELETE and change.path and "\0" not in path:
            files[path] = [*earlier, change]
    return {path: _reader(path, changes, has_failed) for path, changes in files.items()}


def _reader(path: str, changes: list[FileChange], has_failed: bool) -> Callable[[], Written]:
    return lambda: _written(path, changes, has_failed)


def _written(path: str, changes: list[FileChange], has_failed: bool) -> Written:
    if not (text := plain_lines(file_text(path))):
        return Written("")
    if not has_failed and any(change.action == ADD for change in changes):
        return Written(text)
    earlier: list[str] | None = text.split("\n")
    for change in reversed(changes):
        earlier = None if earlier is None else _undone(earlier, change.hunks)
    if earlier is not None:
        return Written(text, "\n".join(earlier))
    if has_failed:
        return Written(text, text)
    # Something else has changed the file since, such as a formatter.
    hunks = [hunk for change in changes for hunk in change.hunks]
    added, removed = ("\n\n".join("\n".join(hunk.side(sign)) for hunk in hunks) for sign in "+-")
    return Written(added, removed, place="the new text", is_part=True)


def _undone(lines: list[str], hunks: list[Hunk]) -> list[str] | None:
    """None if the hunks do not lead to `lines`."""
    text = _joined(lines)
    earlier: list[str] = []
    offset = number = spent = 0  # how far `text` and `lines` have been used
    # A hunk with nothing to hold on to goes to the end of the file.
    for hunk in sorted(hunks, key=lambda hunk: not (hunk.anchors or hunk.side(" -"))):
        if hunk.lines[-1:] == [(" ", "")] and spent <= _SEARCH_BUDGET:
            spent += len(text) - offset
            if _find(text, hunk, offset) < 0:
                hunk.lines.pop()  # The blank line only sets the next hunk or file apart.
        if not (new := hunk.side(" +")):
            earlier += hunk.side("-")  # Nothing shows where it was.
            continue
        start = _find(text, hunk, offset)
        spent += len(hunk.anchors) * (len(text) - offset)
        if start < 0 or spent > _SEARCH_BUDGET:
            return None
        first = number + text.count("\n", offset, start)
        earlier += lines[number:first]
        found = iter(lines[first : first + len(new)])
        for sign, line in hunk.lines:
            in_file = line if sign == "-" else next(found)
            earlier += [] if sign == "+" else [in_file]
        offset, number = start + len(_joined(new)) - 1, first + len(new)
    return earlier + lines[number:]


def _find(text: str, hunk: Hunk, offset: int) -> int:
    sought = _joined(hunk.side(" +"))
    if hunk.is_at_end or not (hunk.anchors or hunk.side(" -")):
        return text.rfind(sought, offset)
    for anchor in hunk.anchors:
        offset = max(offset, text.find(_joined([anchor]), offset))
    return text.find(sought, offset)


def _joined(lines: list[str]) -> str:
    """With a line break at both ends, so that a search finds whole lines only."""
    loose = "\n".join(lines).translate(_LOOSELY).split("\n")
    return "\n".join(["", *map(str.strip, loose), ""])
