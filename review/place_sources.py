"""The files that belong to a place. Those of the profile do not count again in each project."""

import os
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from ..audit.front_matter_sources import front_matter_sources
from ..audit.plugins import HOOKS_FILE, MANIFEST, plugin_sources, plugin_store
from ..audit.sources import Source, profile_sources, project_sources
from ..clients.claude import locations
from ..clients.claude.managed import SKILLS_MARKETPLACE
from ..clients.claude.settings_files import read_settings
from ..config.settings.document import read_content
from ..core import links
from ..core.fast_json import string, table
from ..errors import SpragError
from .places import Place
from .report import Report

_MOST_FOLDERS = 1000  # under one `commands` or `agents` folder


def settings_of(place: Place, report: Report) -> list[Source]:
    """Whether or not they exist. A later one overrides an earlier one."""
    if place.project is None:
        managed = Path(locations.managed_folder())
        report.depends_on(managed / "managed-settings.json", managed / "managed-settings.d")
        return profile_sources()
    return project_sources(place.project)


def plugins_of(
    place: Place, switches: Mapping[str, Any], own_env: Mapping[str, str], report: Report
) -> list[Source]:
    """Those that the place's own settings switch on, and those in its `skills` folder."""
    skills = _client_folder(place) / "skills"
    report.depends_on(skills)
    folders = list(skills.glob("*/")) if os.path.isdir(skills) else []
    report.depends_on(*folders)
    roots = [folder for folder in folders if os.path.lexists(folder / ".claude-plugin")]
    env = {**os.environ, **own_env}
    if switches:
        roots += _marketplace_roots(plugin_store(place.folder, env), switches, report)
    elif not roots:
        return []
    # A plugin that has no hooks today may get some.
    report.depends_on(*(root / name for root in roots for name in (HOOKS_FILE, MANIFEST)))
    return [
        source
        for source in plugin_sources(switches, place.folder, env)
        if not source.plugin.endswith(SKILLS_MARKETPLACE)
        or (source.path.is_relative_to(skills) and not _is_profile_again(place))
    ]


def front_matter_of(place: Place, report: Report) -> list[Source]:
    """The skills, commands and agents that may have hooks, or had some."""
    home = _client_folder(place)
    folders = [home / name for name in ("skills", "commands", "agents")]
    report.depends_on(*folders)
    if _is_profile_again(place) or not any(map(os.path.isdir, folders)):
        return []
    for name in ("commands", "agents"):
        _follow_subfolders(home / name, place, report)
    own = [s for s in front_matter_sources(place.folder) if s.path.is_relative_to(home)]
    own = [source for source in own if bool(source.holder) == bool(place.project)]
    report.depends_on(*(path for source in own for path in (source.path.parent, source.path)))
    return [s for s in own if key_of(s) in report.record.files or _may_have_hooks(s)]


def key_of(source: Source) -> str:
    """Stays the same when an update moves a plugin to a new folder."""
    path, root = source.path, source.plugin_root
    if not source.plugin:
        return str(path)
    return f"{source.plugin}\n{path.relative_to(root) if root and root in path.parents else path}"


def _follow_subfolders(top: Path, place: Place, report: Report) -> None:
    """A new file shows only in the folder that holds it, which may be empty so far."""
    if not (place.project and links.way_out(top, place.project)):
        for folder, names, _ in islice(os.walk(top), _MOST_FOLDERS):
            report.depends_on(*(Path(folder, name) for name in names))


def _client_folder(place: Place) -> Path:
    return place.project / locations.FOLDER if place.project else place.profile


def _is_profile_again(place: Place) -> bool:
    """In the home folder, the project's `.claude` is the profile."""
    return place.project is not None and _client_folder(place) == place.profile


def _marketplace_roots(store: Path, switches: Mapping[str, Any], report: Report) -> Iterator[Path]:
    """Every folder that one of these plugins may run from."""

    def read(path: Path) -> dict[str, Any]:
        report.depends_on(path)
        return read_settings(str(path))

    installed = table(read(store / "installed_plugins.json").get("plugins"))
    marketplaces = read(store / "known_marketplaces.json")
    for key in (key for key, is_on in switches.items() if is_on):
        name, _, marketplace = key.rpartition("@")
        yield from _paths(installed.get(key), "installPath")
        known = table(marketplaces.get(marketplace))
        if table(known.get("source")).get("source") == "directory":
            for folder in _paths([known], "installLocation"):
                listed = read(folder / ".claude-plugin/marketplace.json").get("plugins")
                entries = [entry for entry in _tables(listed) if entry.get("name") == name]
                yield from (folder / source for source in _paths(entries, "source"))


def _tables(items: Any) -> list[dict[str, Any]]:
    return list(map(table, items if isinstance(items, list) else [items]))


def _paths(items: Any, key: str) -> list[Path]:
    names = (string(item.get(key)) for item in _tables(items))
    return [Path(name) for name in names if name and name.isprintable()]


def _may_have_hooks(source: Source) -> bool:
    """Few have any, and YAML is slow to parse. An escape could spell the key."""
    if source.holder and links.way_out(source.path, source.holder):
        return True
    try:
        front_matter = (read_content(source.path) or b"").partition(b"\n---")[0]
    except SpragError:
        return True
    return re.search(rb"hooks|\\[xuU\r\n]", front_matter) is not None
