"""Works out a file's text before and after a Write, an Edit or a MultiEdit."""

from __future__ import annotations

from ...core.fast_json import string, table
from ...prose.decoding import plain_lines
from ..written import Written, file_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Edit = tuple[str, str, int]  # old text, new text, and the count for str.replace


def after_write(path: str, given: dict[str, Any], response: dict[str, Any]) -> Written:
    content = given.get("content")
    text = plain_lines(content if isinstance(content, str) else file_text(path))
    earlier = string(response.get("originalFile"))
    return Written(text, earlier or _before_patch(text, response.get("structuredPatch")) or "")


def after_edit(path: str, given: dict[str, Any], response: dict[str, Any]) -> Written:
    """The client's copy of the earlier text is preferred: the file may have changed again."""
    listed = given.get("edits")
    edits = [_edit(table(edit)) for edit in (listed if isinstance(listed, list) else [given])]
    if response.get("newString") not in (None, given.get("new_string")):
        response = {}  # It tells of other text than was asked for, so only the file can say.
    earlier = plain_lines(
        string(response.get("originalFile") or response.get("originalFileContents"))
    )
    if earlier and (text := _replayed(earlier, edits)) is not None:
        return Written(text, earlier)
    text = plain_lines(file_text(path))
    undone = _before_patch(text, response.get("structuredPatch"))
    if undone is None:
        undone = _undone(text, edits)
    if undone is not None:
        return Written(text, undone)
    if text and earlier:  # The client matches loosely: straight quotes for curly ones, say.
        return Written(text, earlier)
    new_text = "\n\n".join(new for _, new, _ in edits)
    old_text = "\n\n".join(old for old, _, _ in edits)
    return Written(new_text, old_text, place="the new text", is_part=True)


def _edit(given: dict[str, Any]) -> Edit:
    old, new = (plain_lines(string(given.get(key))) for key in ("old_string", "new_string"))
    return old, new, -1 if given.get("replace_all") is True else 1


def _replayed(text: str, edits: list[Edit]) -> str | None:
    for old, new, count in edits:
        if not old or old not in text:
            return None
        text = text.replace(old, new, count)
    return text


def _undone(text: str, edits: list[Edit]) -> str | None:
    for old, new, count in reversed(edits):
        if new not in text:
            return None
        if new:  # Nothing shows where a deletion was.
            text = old.join(text.rsplit(new, count))
    return text


def _before_patch(text: str, hunks: object) -> str | None:
    """None if there is no patch, or if it does not lead to `text`."""
    if not isinstance(hunks, list) or not hunks:
        return None
    lines = text.split("\n")
    earlier: list[str] = []
    position = 0
    for hunk in map(table, hunks):
        start, changes = hunk.get("newStart"), hunk.get("lines")
        if not isinstance(start, int) or not isinstance(changes, list):
            return None
        earlier += lines[position : max(start - 1, position)]
        position = max(start - 1, position)
        for change in map(string, changes):
            if change.startswith("-"):
                earlier.append(change[1:].removesuffix("\r"))
            elif change.startswith((" ", "+")):
                # The patch is for display, and may show tabs as spaces.
                if position >= len(lines) or lines[position].split() != change[1:].split():
                    return None
                earlier += [lines[position]] if change.startswith(" ") else []
                position += 1
    return "\n".join(earlier + lines[position:])
