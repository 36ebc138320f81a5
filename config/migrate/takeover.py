"""Moves a user over from the two original tools."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from ...clients.claude.locations import settings_paths
from ...clients.claude.settings_files import read_settings
from ..choices import Edits
from ..settings import store
from ..settings.change import Change
from ..settings.document import Document
from ..settings.handlers import all_handlers, remove_handlers
from ..settings.snapshot_record import Cause
from ..targets import check_link
from .legacy import Legacy, OldChoices, classify_handler, classify_plugin


@dataclass(frozen=True)
class OldEntry:
    path: Path
    label: str
    legacy: Legacy


def find_old_entries(project: Path) -> list[OldEntry]:
    entries = []
    for path in map(Path, settings_paths(str(project))):
        settings = read_settings(str(path))
        for placed in all_handlers(settings):
            if legacy := classify_handler(placed.handler):
                entries.append(OldEntry(path, f"{placed.event} hook", legacy))
        entries += [OldEntry(path, "plugin", old) for old in _old_plugins(settings).values()]
    return entries


def remove_old_entries(path: Path, packs: Collection[str]) -> Change:
    """Takes out only those whose whole job one of `packs` does."""

    def is_covered(handler: object) -> bool:
        legacy = classify_handler(handler)
        return legacy is not None and legacy.pack in packs

    def transform(document: Document) -> Document:
        for key, legacy in _old_plugins(document.value).items():
            if legacy.pack in packs:
                document = document.put(("enabledPlugins", key), False)
        return remove_handlers(document, is_covered)

    check_link(path)
    return store.edit(path, transform, cause=Cause("moving over"))


def imported_options(old: OldChoices) -> Edits:
    values = {"lint": old.lint, "scope": old.scope, "reply": old.reply}
    return {("packs", "korean", key): value for key, value in values.items() if value is not None}


def _old_plugins(settings: dict[str, object]) -> dict[str, Legacy]:
    plugins = settings.get("enabledPlugins")
    enabled = [key for key, on in plugins.items() if on] if isinstance(plugins, dict) else []
    return {key: legacy for key in enabled if (legacy := classify_plugin(key))}
