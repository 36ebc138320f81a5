"""What a review reports."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path


class ChangeKind(StrEnum):
    HOOK_ADDED = "hook-added"
    HOOK_REMOVED = "hook-removed"
    HOOK_CHANGED = "hook-changed"
    SCRIPT_CHANGED = "script-changed"
    PERMISSIONS_LOOSENED = "permissions-loosened"


@dataclass(frozen=True)
class Unreviewed:
    """One change. Its texts are masked."""

    kind: ChangeKind
    path: Path  # the file that changed
    detail: str
    diff: str = ""  # of a script
    can_accept: bool = True  # not if sprag may not read what it changed to


@dataclass(frozen=True)
class Unread:
    """A file that could not be compared, so its baseline stays as it is."""

    path: Path
    cause: str
    remedy: str
    was_read: bool = False  # at an earlier review
