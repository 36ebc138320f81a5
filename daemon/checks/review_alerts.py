"""Looks at the places that have a baseline, and raises an alert for changes to review.

Each place is a subject of its own, named after its record. So a changed script costs no repair,
and a project that is no target is followed all the same.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path

from ...config import paths
from ...config.targets import Target
from ...core.stamps import stamp
from ...review.places import Place, environment_of, known_places, place_of_record
from ..memory import Memory, PlaceMemory
from ..pass_report import PassReport
from . import alert_texts


def new_places(targets: Iterable[Target], recorded: Collection[str]) -> dict[str, Place]:
    """The places of those targets that have never been looked at, by subject."""
    projects = cache(lambda: {place.project for place in known_places()})
    found = {}
    for target in targets:
        place = Place(
            paths.client_profile() if target.project else target.path.parent, target.project
        )
        is_new = str(place.record_file) not in recorded and not target.is_gone
        # A project that is reviewed under another profile needs no second alert.
        if is_new and (place.project is None or place.project not in projects()):
            found[str(place.record_file)] = place
    return found


def review_place(subject: str, place: Place | None, memory: Memory, report: PassReport) -> None:
    """Without a `place`, the subject's record says which one it is."""
    earlier = memory.places.pop(subject, None)
    report.stamps[subject] = stamp(subject)
    place = place or place_of_record(Path(subject))
    if place is None:
        return
    if place.folder != paths.client_profile() and not os.path.isdir(place.folder):
        report.stamps[str(place.folder)] = stamp(str(place.folder))  # It may come back.
        return
    from ...review.look import look_at  # The audit is slow to import.

    with environment_of(place):
        found = look_at(place)
    report.stamps.update(found.stamps)
    report.urgent += [str(path) for path in found.settings if str(path) not in memory.files]
    # A target that is broken has an alert of its own.
    unread = [file for file in found.unread if file.was_read and str(file.path) not in memory.files]
    if found.changes or unread:
        involved = {*found.records, *found.settings, *(change.path for change in found.changes)}
        involved.update(file.path for file in unread)
        stamps = {path: found.stamps[path] for path in map(str, involved) if path in found.stamps}
        digest = hashlib.sha256(ascii((found.changes, unread)).encode()).hexdigest()
        is_dismissed = earlier == PlaceMemory(digest, None)
        alert = alert_texts.unreviewed(place, found.changes, unread, stamps)
        memory.places[subject] = PlaceMemory(digest, None if is_dismissed else alert)
