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

from ...clients.claude.locations import FOLDER
from ...config import paths
from ...config.targets import Target
from ...core.held_files import has_writer
from ...core.stamps import stamp
from ...review.changes import Unread
from ...review.places import Place, environment_of, known_places, named_place, place_of_record
from ...review.report import Report
from ..memory import Memory, PlaceMemory
from ..pass_report import PassReport
from . import alert_texts

# The stamps tell of changes. A frequent look at many projects would only cost CPU time.
UNCHANGED_SECONDS = 24 * 3600.0
HELD_SECONDS = 60.0  # No stamp tells that a program has let go of a file.


def places_of(targets: Iterable[Target], recorded: Collection[str]) -> dict[str, Place]:
    """By subject. A target gives its place a first look, and names it if the record is damaged."""
    projects = cache(lambda: {place.project for place in known_places()})
    found = {}
    for target in targets:
        place = Place(
            paths.client_profile() if target.project else target.path.parent, target.project
        )
        subject = str(place.record_file)
        # A project that is reviewed under another profile needs no second alert.
        if subject in recorded or (
            not target.is_gone and (place.project is None or place.project not in projects())
        ):
            found[subject] = place
    return found


def review_place(subject: str, place: Place | None, memory: Memory, report: PassReport) -> None:
    """Without a `place`, the subject's record says which one it is."""
    earlier = memory.places.pop(subject, None)
    report.stamps[subject], report.again_in = stamp(subject), UNCHANGED_SECONDS
    recorded = place_of_record(Path(subject))
    followed = named_place(*memory.followed.get(subject, ("", "")))
    is_absent = paths.is_absent(Path(subject))
    place = recorded or place or followed
    if place is None:
        if not is_absent:
            memory.places[subject] = _unknown(subject, report.stamps[subject], earlier)
        return
    if place.folder != paths.client_profile() and not os.path.isdir(place.folder):
        report.stamps[str(place.folder)] = stamp(str(place.folder))  # It may come back.
        if is_absent:
            memory.followed.pop(subject, None)
        return
    from ...review.look import look_at  # The audit is slow to import.

    # A project's `.claude` folder stands in for all that it lacks, which saves the loop memory.
    # The profile's folder changes too often for that.
    folder = str(place.project / FOLDER) if place.project and place.project != Path.home() else ""
    if folder:
        report.stamps[folder] = stamp(folder)
    with environment_of(place):
        found = look_at(place)
    memory.followed[subject] = (str(place.profile), str(place.project or ""))
    if found.unrecorded:
        report.notes.append(
            f"Could not save the review of {place.folder}. {found.unrecorded.cause}"
        )
    elif is_absent and followed:
        report.notes.append(
            f"The review record of {place.folder} was deleted. A new one starts now."
        )
    elif not is_absent and not recorded:
        report.notes.append(f"The review record of {place.folder} was damaged. It is repaired.")
    if followed:
        report.notes += [
            f"{path} is new to the review, and counts as accepted." for path in found.first_seen
        ]
    for path, seen in found.stamps.items():
        if os.path.dirname(path) != folder or os.path.lexists(path):
            report.stamps[path] = seen
    report.urgent += [str(path) for path in found.settings if str(path) not in memory.files]
    if any(has_writer(file.path) for file in found.unread):
        report.come_back_in(HELD_SECONDS)
    # A target that is broken has an alert of its own.
    unread = [file for file in found.unread if file.was_read and str(file.path) not in memory.files]
    if found.changes or unread:
        memory.places[subject] = _alerted(found, unread, earlier)


def _unknown(subject: str, seen: str, earlier: PlaceMemory | None) -> PlaceMemory:
    is_dismissed = earlier == PlaceMemory(seen, None)
    return PlaceMemory(
        seen, None if is_dismissed else alert_texts.unknown_place(subject, {subject: seen})
    )


def _alerted(found: Report, unread: list[Unread], earlier: PlaceMemory | None) -> PlaceMemory:
    digest = hashlib.sha256(ascii((found.changes, unread)).encode()).hexdigest()
    if earlier == PlaceMemory(digest, None):
        return PlaceMemory(digest, None)  # These very changes were dismissed.
    # The chip checks each stamp, so the alert gets only those of the files that can end it.
    involved = {*found.records, *found.settings, *(change.path for change in found.changes)}
    involved.update(file.path for file in unread)
    stamps = {path: found.stamps[path] for path in map(str, involved) if path in found.stamps}
    return PlaceMemory(digest, alert_texts.unreviewed(found.place, found.changes, unread, stamps))
