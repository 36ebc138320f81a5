"""The files that belong to a place. Those of the profile do not count again in each project."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..audit.plugins import plugin_sources
from ..audit.sources import Kind, Source
from ..clients.claude import locations
from ..clients.claude.managed import SKILLS_MARKETPLACE
from ..config import paths
from .places import Place
from .report import Report

_PLUGIN_FILES = ("hooks/hooks.json", ".claude-plugin/plugin.json")


def settings_of(place: Place, report: Report) -> list[Source]:
    """Whether or not they exist. A later one overrides an earlier one."""
    user, *others = map(Path, locations.settings_paths(str(place.folder)))
    if place.project is None:
        managed = Path(locations.managed_folder())
        report.depends_on(managed / "managed-settings.json", managed / "managed-settings.d")
        return [Source(user, Kind.USER), *(Source(p, Kind.MANAGED) for p in paths.managed_files())]
    kinds = (Kind.PROJECT if path.name == user.name else Kind.LOCAL for path in others)
    return [
        Source(path, kind, place.project, holder=path.parent.parent)
        for path, kind in zip(others, kinds, strict=True)
    ]


def plugins_of(
    place: Place, switches: Mapping[str, Any], own_env: Mapping[str, str], report: Report
) -> list[Source]:
    """Those that the place's own settings switch on, and those in its `skills` folder."""
    skills = (place.project / locations.FOLDER if place.project else place.profile) / "skills"
    report.depends_on(skills)
    if os.path.isdir(skills):
        report.depends_on(*(root / name for root in skills.glob("*/") for name in _PLUGIN_FILES))
    elif not switches:
        return []
    env = {**os.environ, **own_env}
    if switches:
        store = Path(env.get("CLAUDE_CODE_PLUGIN_CACHE_DIR") or place.profile / "plugins")
        report.depends_on(store / "installed_plugins.json", store / "known_marketplaces.json")
    found = plugin_sources(switches, place.folder, env)
    is_users = place.project and skills == place.profile / "skills"
    return [
        source
        for source in found
        if not source.plugin.endswith(SKILLS_MARKETPLACE)
        or (source.path.is_relative_to(skills) and not is_users)
    ]


def key_of(source: Source) -> str:
    """Stays the same when an update moves a plugin to a new folder."""
    root = source.plugin_root
    is_inside = root and source.path.is_relative_to(root)
    name = source.path.relative_to(root) if root and is_inside else source.path
    return f"{source.plugin}\n{name}" if source.plugin else str(name)
