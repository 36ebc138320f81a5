"""Sorts the entries that a file lacks into those to put back and those to leave out."""

from dataclasses import dataclass, field

from .document import Document
from .edited_hooks import edited_hooks
from .entries import Entry, lost_entries
from .provider import PROVIDER_KEYS, has_own_provider


@dataclass(frozen=True)
class Missing:
    lost: list[Entry] = field(default_factory=list)  # safe to put back
    provider: list[Entry] = field(default_factory=list)  # would mix two providers' settings
    edited: list[Entry] = field(default_factory=list)  # old forms of hooks that are still there


def find_missing(before: Document, after: Document, *, by_hand: bool = False) -> Missing:
    """`by_hand` says that no overwrite came between the two."""
    gone = lost_entries(before, after)
    if not gone:
        return Missing()
    edited = edited_hooks(gone, lost_entries(after, before), by_hand=by_hand)
    provider = provider_entries(gone) if has_own_provider(before.value, after.value) else []
    left_out = {*edited, *provider}
    return Missing([entry for entry in gone if entry not in left_out], provider, edited)


def provider_entries(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.path[0] in PROVIDER_KEYS]
