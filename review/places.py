"""The places that have been looked at: a profile, or a project as one profile sees it."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..clients.claude import locations
from ..config import files, paths
from ..config.settings import baseline
from ..core import links
from ..core.fast_json import string
from ..core.records import read_record


@dataclass(frozen=True)
class Place:
    profile: Path
    project: Path | None = None

    @property
    def folder(self) -> Path:
        return self.project or self.profile

    @property
    def record_file(self) -> Path:
        key = files.key_for(Path(f"{self.profile}\n{self.project or ''}"))
        return places_folder() / f"{key}.json"


@dataclass
class PlaceRecord:
    """A plugin moves with each update, so this says where its accepted files were."""

    environment: dict[str, str]  # that the plugins and the scripts were found in
    files: dict[str, dict[str, str]] = field(default_factory=dict)  # `name`, `path` and `plugin`
    scripts: dict[str, str] = field(default_factory=dict)


def places_folder() -> Path:
    return baseline.review_folder() / "places"


def places_around(folder: Path) -> list[Place]:
    """The profile, `folder`, and the top of the project that it lies in."""
    profile, home = paths.client_profile(), files.real_path(Path.home())
    above = (parent for parent in (folder, *folder.parents) if not home.is_relative_to(parent))
    nearest = next((one for one in above if os.path.isdir(one / locations.FOLDER)), None)
    top = repository_of(folder)
    if top and nearest and not nearest.is_relative_to(top):
        nearest = None
    projects = dict.fromkeys(filter(None, [top, nearest, folder]))
    return [Place(profile), *(Place(profile, project) for project in projects)]


def repository_of(folder: Path) -> Path | None:
    top = links.repository_of(folder)
    return Path(top) if top else None


def record_files() -> list[str]:
    folder = str(places_folder())
    names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    return [os.path.join(folder, name) for name in names if name.endswith(".json")]


def known_places() -> list[Place]:
    return list(filter(None, (place_of_record(Path(file)) for file in record_files())))


def place_of_record(file: Path) -> Place | None:
    record = read_record(file, baseline.VERSION)
    return named_place(string(record.get("profile")), string(record.get("project")))


def named_place(profile: str, project: str) -> Place | None:
    """From the stored form, in which an empty name stands for none."""
    return Place(Path(profile), Path(project) if project else None) if profile else None


def read_place(place: Place) -> PlaceRecord | None:
    """None before the first look. After a damaged record, every plugin counts as new."""
    if paths.is_absent(place.record_file):
        return None
    record = read_record(place.record_file, baseline.VERSION)
    try:
        known = {
            key: _texts(file, "name", "path", "plugin") for key, file in record["files"].items()
        }
        return PlaceRecord(_texts(record["environment"]), known, _texts(record["scripts"]))
    except (AttributeError, KeyError, TypeError):
        return PlaceRecord(present_environment())


def save_place(place: Place, record: PlaceRecord) -> None:
    names = {"profile": str(place.profile), "project": str(place.project or "")}
    baseline.save_privately(place.record_file, {**names, **vars(record)})


def present_environment() -> dict[str, str]:
    found = {name: value for name, value in os.environ.items() if _locates_files(name)}
    if found.get(locations.PROFILE_VARIABLE):
        found[locations.PROFILE_VARIABLE] = locations.profile()  # It may be a relative path.
    return found


@contextmanager
def environment_of(place: Place) -> Iterator[None]:
    """One watcher serves every profile, and has to find the files that the user's shell does."""
    record, own = read_place(place), {n: v for n, v in os.environ.items() if _locates_files(n)}
    try:
        _set_environment(record.environment if record else own)
        if paths.client_profile() != place.profile:
            os.environ[locations.PROFILE_VARIABLE] = str(place.profile)
        yield
    finally:
        _set_environment(own)


def _set_environment(variables: Mapping[str, str]) -> None:
    for name in [name for name in os.environ if _locates_files(name)]:
        del os.environ[name]
    os.environ.update({name: value for name, value in variables.items() if _locates_files(name)})


def _locates_files(name: str) -> bool:
    is_plugin_folder = name.startswith("CLAUDE_CODE_PLUGIN_") and name.endswith("_DIR")
    return is_plugin_folder or name in (locations.PROFILE_VARIABLE, "PATH")


def _texts(table: Any, *keys: str) -> dict[str, str]:
    return {key: str(table[key]) for key in keys or table.keys()}
