"""Finds the files that hold the hooks of enabled plugins."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..clients.claude.locations import FOLDER
from ..clients.claude.managed import SKILLS_MARKETPLACE
from ..config import paths
from ..config.settings.document import parse_document, read_content
from ..config.settings.spans import KeyPath
from ..errors import SpragError
from .confinement import holder_of, refusal
from .sources import Kind, Source, same_file

MANIFEST = ".claude-plugin/plugin.json"
HOOKS_FILE = "hooks/hooks.json"
_FOLDER_VARIABLE = "CLAUDE_CODE_PLUGIN_CACHE_DIR"
_SEEDS_VARIABLE = "CLAUDE_CODE_PLUGIN_SEED_DIR"  # read-only folders, filled beforehand


def plugin_sources(
    switches: Mapping[str, Any], project: Path, env: Mapping[str, str] = os.environ
) -> list[Source]:
    """`switches` is `enabledPlugins`, merged across the scopes."""
    store = plugin_store(project, env)
    named = env.get(_SEEDS_VARIABLE, "").split(os.pathsep)
    seeds = [seed for name in named if (seed := _folder(name, project))]
    found: list[Source] = []
    for key in (key for key, is_on in switches.items() if is_on not in (False, None)):
        found += _from_marketplace(key, project, store, seeds)
    for plugin in _in_skills_folders(project):
        if switches.get(plugin.plugin) is not False:
            found += _in_folder(plugin)
    return list({(s.plugin, os.path.realpath(s.path)): s for s in found}.values())


def plugin_store(project: Path, env: Mapping[str, str]) -> Path:
    """The folder with the client's records of marketplaces and installed plugins."""
    return _folder(env.get(_FOLDER_VARIABLE), project) or paths.client_profile() / "plugins"


def _in_skills_folders(project: Path) -> list[Source]:
    """Of two with one name, the client takes the user's."""
    plugins: dict[object, Source] = {}
    for folder in (paths.client_profile(), project / FOLDER):
        for manifest in sorted((folder / "skills").glob(f"*/{MANIFEST}")):
            plugin = _plugin("", manifest.parent.parent, project)
            is_refused = refusal(manifest, plugin.holder)
            name = plugin.path.name if is_refused else _read(manifest).get("name", plugin.path.name)
            key = f"{name}{SKILLS_MARKETPLACE}"
            plugins.setdefault(manifest if is_refused else key, replace(plugin, plugin=key))
    return list(plugins.values())


def _plugin(key: str, root: Path, project: Path) -> Source:
    return Source(root, Kind.PLUGIN, project, key, root, holder=holder_of(root, project))


def _from_marketplace(key: str, project: Path, store: Path, seeds: list[Path]) -> Iterator[Source]:
    name, _, marketplace = key.rpartition("@")
    folder, is_local = _marketplace(marketplace, store, seeds)
    listing = folder / ".claude-plugin/marketplace.json" if folder else None
    if listing and refusal(listing, holder := holder_of(listing, project)):
        yield Source(listing, Kind.PLUGIN, project, key, holder=holder)  # Reading it says why not.
        return
    entries = _items(_read(listing).get("plugins")) if listing else []
    number, entry = next(((n, e) for n, e in enumerate(entries) if _at(e, "name") == name), (0, {}))
    root = _installed_root(key, project, store)
    if not (root and os.path.isdir(root)):
        root = _seeded_root(seeds, f"{marketplace}/{name}", _at(entry, "version")) or root
    if folder and is_local:
        source_folder = _path(_at(entry, "source"))
        root = folder / source_folder if source_folder else root
    if root:
        plugin = _plugin(key, root, project)
        yield from _in_folder(plugin)
        if listing:
            where, listed = ("plugins", number, "hooks"), replace(plugin, holder=holder)
            yield from _declared(listed, listing, where, _at(entry, "hooks"))


def _marketplace(name: str, store: Path, seeds: list[Path]) -> tuple[Path | None, bool]:
    """Its folder, and whether its plugins run from there. A seed's record overrides the user's."""
    for seed in seeds:
        if name in _read(seed / "known_marketplaces.json") and _path(name):
            return seed / "marketplaces" / name, False
    known = _at(_read(store / "known_marketplaces.json"), name)
    return _path(_at(known, "installLocation")), _at(known, "source", "source") == "directory"


def _seeded_root(seeds: list[Path], place: str, version: Any) -> Path | None:
    """The version that the marketplace names, or else the only one."""
    for seed in seeds if _path(place) else ():
        folder = seed / "cache" / place.lstrip("/")
        versions = list(folder.glob("*/")) if os.path.isdir(folder) else []
        fitting = [root for root in versions if root.name == version] or versions
        if len(fitting) == 1:
            return fitting[0]
    return None


def _installed_root(key: str, project: Path, store: Path) -> Path | None:
    records = _at(_read(store / "installed_plugins.json"), "plugins", key)

    def closeness(record: Any) -> tuple[bool, bool]:
        its_project = _path(_at(record, "projectPath"))
        return bool(its_project and same_file(its_project, project)), its_project is None

    return _path(_at(max(_items(records), key=closeness, default=None), "installPath"))


def _in_folder(plugin: Source) -> Iterator[Source]:
    if os.path.lexists(usual := plugin.path / HOOKS_FILE):
        yield replace(plugin, path=usual)
    manifest = plugin.path / MANIFEST
    if refusal(manifest, plugin.holder):
        yield replace(plugin, path=manifest)  # Reading it says why not.
    else:
        yield from _declared(plugin, manifest, ("hooks",), _read(manifest).get("hooks"))


def _declared(plugin: Source, file: Path, where: KeyPath, hooks: Any) -> Iterator[Source]:
    """`hooks` is a path, a map of events, or a list of either."""
    inline: list[KeyPath] = []
    for number, item in enumerate(_items(hooks)):
        if isinstance(item, dict):
            inline.append((*where, number) if isinstance(hooks, list) else where)
        elif named := _path(item):
            yield replace(plugin, path=plugin.path / named)
    if inline:
        yield replace(plugin, path=file, hook_places=tuple(inline))


def _read(path: Path) -> dict[str, Any]:
    """The client finds no plugin through a record that it cannot read, and neither do we."""
    try:
        return parse_document(read_content(path), path).value
    except SpragError:
        return {}


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _folder(name: str | None, project: Path) -> Path | None:
    return project / os.path.expanduser(name) if name and _path(name) else None


def _path(value: Any) -> Path | None:
    return Path(value) if isinstance(value, str) and value and value.isprintable() else None
