"""Reads the apply_patch format, in which the models of Codex and Copilot change files."""

from __future__ import annotations

MAX_FILES = 200
MAX_LINES = 500_000
_MAX_ANCHORS = 10

ADD = "*** Add File:"
UPDATE = "*** Update File:"
DELETE = "*** Delete File:"
_MOVE = "*** Move to:"
_AT_END = "*** End of File"
_END = "*** End Patch"


class Hunk:
    def __init__(self) -> None:
        self.anchors: list[str] = []  # lines above it, in order
        self.lines: list[tuple[str, str]] = []  # each with its sign: "+", "-" or " "
        self.is_at_end = False

    def side(self, signs: str) -> list[str]:
        return [line for sign, line in self.lines if sign in signs]


class FileChange:
    def __init__(self, action: str, path: str) -> None:
        self.action = action
        self.path = path
        self.moved_to = ""
        self.hunks: list[Hunk] = []


def read_patch(patch: str) -> list[FileChange]:
    """Never fails. What has no place in the format is passed over, as is all beyond the limits."""
    changes: list[FileChange] = []
    for raw in patch.rstrip("\r\n").split("\n", MAX_LINES)[:MAX_LINES]:
        line = raw.removesuffix("\r")
        # In an update, a space in front makes a line context, whatever it looks like.
        marker = line.rstrip() if changes and changes[-1].action == UPDATE else line.strip()
        if marker.startswith((ADD, UPDATE, DELETE)):
            if len(changes) == MAX_FILES:
                break
            action, colon, path = marker.partition(":")
            changes.append(FileChange(action + colon, path.strip()))
        elif marker == _END:
            break
        elif changes:
            _add_line(changes[-1], line)
    return changes


def patch_that_adds(path: str, text: str) -> str:
    added = "".join(f"+{line}\n" for line in text.splitlines())
    return f"*** Begin Patch\n{ADD} {path}\n{added}{_END}\n"


def _add_line(change: FileChange, line: str) -> None:
    hunks = change.hunks
    if line.startswith(_MOVE):
        change.moved_to = line[len(_MOVE) :].strip()
    elif line.startswith("@@"):
        if not hunks or hunks[-1].lines:
            hunks.append(Hunk())
        if (anchor := line[2:].strip()) and len(hunks[-1].anchors) < _MAX_ANCHORS:
            hunks[-1].anchors.append(anchor)
    elif line.rstrip() == _AT_END and hunks:
        hunks[-1].is_at_end = True
    elif line.startswith(("+", "-", " ")) or (not line and hunks and change.action == UPDATE):
        if not hunks:
            hunks.append(Hunk())
        hunks[-1].lines.append((line[:1] or " ", line[1:]))
