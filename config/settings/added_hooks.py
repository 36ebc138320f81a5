"""Adds the user's hooks to a file and removes them, so that the one undoes the other exactly.

Packs may go on and off in between. So each footprint describes the file without sprag's entries
and without the added hooks, and whichever leaves last restores that.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from .document import Document
from .footprint import (
    ADDED,
    Footprint,
    erase_footprint,
    has_footprint,
    read_footprint,
    save_footprint,
)
from .handlers import HOOKS, add_groups, all_handlers, ours_by_event, remove_placed
from .hook_identity import by_fingerprint, fingerprint_of
from .registration import without_ours

Group = tuple[str, dict[str, Any]]  # with its event


def with_groups(document: Document, groups: Sequence[Group]) -> Document:
    """Appends each group, less the handlers that the file has already."""
    grown = document
    for event, group in groups:
        present = by_fingerprint(grown.value)
        offered = by_fingerprint({"hooks": {event: [group]}})
        if new := [copies[0].handler for name, copies in offered.items() if name not in present]:
            grown = add_groups(grown, {event: {**group, "hooks": new}})
    if grown is not document:
        _note_empty_places(without_ours(document), {event for event, _ in groups})
    return grown


def without_hooks(document: Document, fingerprints: Collection[str]) -> Document:
    if not by_fingerprint(document.value).keys() & fingerprints:
        return document
    if has_footprint(document.path):
        own = read_footprint(document.path)
        bare = _removed(without_ours(document), fingerprints)
        fresh = Footprint().renewed(bare, ours_by_event(document.value), None)
        folders, originals = fresh.folders or own.folders, own.originals | fresh.originals
        save_footprint(document.path, replace(own, folders=folders, originals=originals))
    return _removed(document, fingerprints)


def forget_if_unused(path: Path, left: Document) -> None:
    if not any(all_handlers(without_ours(left).value)):
        erase_footprint(path, ADDED)


def _removed(document: Document, fingerprints: Collection[str]) -> Document:
    footprint = read_footprint(document.path, ADDED)
    unwanted = [p for p in all_handlers(document.value) if fingerprint_of(p) in fingerprints]
    left = remove_placed(document, unwanted, footprint.original)
    return left if left.value else footprint.emptied(left)


def _note_empty_places(bare: Document, events: Collection[str]) -> None:
    """A place that holds something keeps the note from when it was empty."""
    old, fresh = read_footprint(bare.path, ADDED), Footprint().renewed(bare, events, None)
    places = [(), HOOKS, *((*HOOKS, event) for event in events)]
    notes = fresh.only_at(path for path in places if not ((node := bare.find(path)) and node.value))
    folders = old.folders if bare.value else fresh.folders
    save_footprint(bare.path, Footprint(folders, old.originals | notes), ADDED)
