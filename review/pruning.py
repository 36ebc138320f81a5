"""Deletes the baselines that an update of a plugin leaves behind."""

from contextlib import suppress
from pathlib import Path

from ..config import files
from ..config.settings.baseline import baseline_file
from .places import PlaceRecord, known_places, read_place
from .script_state import state_file


def forget_superseded(old: PlaceRecord, new: PlaceRecord) -> None:
    """Another project may still use the earlier version, and then its baselines stay."""
    if unused := _records(old) - _records(new):
        for other in filter(None, map(read_place, known_places())):
            unused -= _records(other)
    for file in unused:
        with suppress(OSError):
            files.remove(file)


def _records(place: PlaceRecord) -> set[Path]:
    of_plugins = (baseline_file(file["name"]) for file in place.files.values() if file["plugin"])
    return {*of_plugins, *map(state_file, place.scripts.values())}
