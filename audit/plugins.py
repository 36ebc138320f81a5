"""Finds the files that hold the hooks of enabled plugins."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..config import paths
from ..config.settings.document import parse_document, read_content
from ..config.settings.spans import KeyPath
from ..errors import SpragError
from .sources import Kind, Source, same_file

_MANIFEST = ".claude-plugin/plugin.json"


def plugin_sources(switches: Mapping[str, Any], project: Path) -> list[Source]:
    """`switches` is `enabledPlugins`, merged across the scopes."""
    found: list[Source] = []
    for key in (key for key, is_on in switches.items() if is_on not in (False, None)):
        found += _from_marketplace(key, project)
    for manifest in sorted((paths.client_profile() / "skills").glob(f"*/{_MANIFEST}")):
        root = manifest.parent.parent
        key = f"{_read(manifest).get('name', root.name)}@skills-dir"
        if switches.get(key) is not False:
            found += _in_folder(Source(root, Kind.PLUGIN, project, key, root))
    return list({(s.plugin, os.path.realpath(s.path)): s for s in found}.values())


def _from_marketplace(key: str, project: Path) -> Iterator[Source]:
    name, _, marketplace = key.rpartition("@")
    known = _at(_read(paths.client_profile() / "plugins/known_marketplaces.json"), marketplace)
    folder = _path(_at(known, "installLocation"))
    listing = folder / ".claude-plugin/marketplace.json" if folder else None
    entries = _items(_read(listing).get("plugins")) if listing else []
    number, entry = next(((n, e) for n, e in enumerate(entries) if _at(e, "name") == name), (0, {}))
    root = _installed_root(key, project)
    if folder and _at(known, "source", "source") == "directory":
        source_folder = _path(_at(entry, "source"))
        root = folder / source_folder if source_folder else root
    if root:
        plugin = Source(root, Kind.PLUGIN, project, key, root)
        yield from _in_folder(plugin)
        if listing:
            yield from _declared(plugin, listing, ("plugins", number, "hooks"), _at(entry, "hooks"))


def _installed_root(key: str, project: Path) -> Path | None:
    records = _at(_read(paths.client_profile() / "plugins/installed_plugins.json"), "plugins", key)

    def closeness(record: Any) -> tuple[bool, bool]:
        its_project = _path(_at(record, "projectPath"))
        return bool(its_project and same_file(its_project, project)), its_project is None

    return _path(_at(max(_items(records), key=closeness, default=None), "installPath"))


def _in_folder(plugin: Source) -> Iterator[Source]:
    if os.path.exists(usual := plugin.path / "hooks/hooks.json"):
        yield replace(plugin, path=usual)
    manifest = plugin.path / _MANIFEST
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


def _path(value: Any) -> Path | None:
    return Path(value) if isinstance(value, str) and value and value.isprintable() else None
