"""What an administrator's settings files say about hooks."""

from __future__ import annotations

import os

from ...core.fast_json import table
from .locations import managed_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

DISABLE_ALL = "disableAllHooks"
MANAGED_ONLY = "allowManagedHooksOnly"
PLUGIN_ONLY = "strictPluginOnlyCustomization"
SKILLS_MARKETPLACE = "@skills-dir"  # ends the name of a plugin that lies in a `skills` folder
_LOCKABLE = ("hooks", "skills", "agents", "mcp")


def policy_files() -> list[str]:
    """Those that exist, the weakest first. The client skips hidden drop-ins."""
    drop_ins = os.path.join(managed_folder(), "managed-settings.d")
    try:
        names = sorted(os.listdir(drop_ins))
    except OSError:
        names = []
    paths = [os.path.join(managed_folder(), "managed-settings.json")]
    paths += [os.path.join(drop_ins, n) for n in names if n.endswith(".json") and n[0] != "."]
    return [path for path in paths if os.path.isfile(path)]


class Policy:
    """`layers` are the files' values. A later one overrides an earlier one, but lists add up."""

    def __init__(self, layers: Iterable[dict[str, Any]]) -> None:
        self.plugins: dict[str, Any] = {}
        self.switches: dict[str, int] = {}  # each one that stops hooks, and the layer that says so
        self._values: dict[str, Any] = {}
        for number, layer in enumerate(layers):
            self.plugins |= table(layer.get("enabledPlugins"))
            for key in (DISABLE_ALL, MANAGED_ONLY, PLUGIN_ONLY):
                if layer.get(key) is not None:
                    self._set(key, layer[key], number)

    def obstacle(self, plugin: str = "") -> str:
        """The switch that stops the hooks of `plugin`, or else those in a user's own files."""
        if DISABLE_ALL in self.switches:
            return DISABLE_ALL
        if MANAGED_ONLY in self.switches and not self.enables(plugin):
            return MANAGED_ONLY
        if plugin.endswith(SKILLS_MARKETPLACE):
            value = self._values.get(PLUGIN_ONLY, False)
            return PLUGIN_ONLY if any(_locks(value, part) for part in _LOCKABLE) else ""
        return PLUGIN_ONLY if PLUGIN_ONLY in self.switches and not plugin else ""

    def enables(self, plugin: str) -> bool:
        """Anyone can give a folder under `skills` the name of an approved plugin."""
        is_on = self.plugins.get(plugin) not in (None, False)
        return is_on and not plugin.endswith(SKILLS_MARKETPLACE)

    def _set(self, key: str, value: Any, number: int) -> None:
        earlier = self._values.get(key)
        adds_up = isinstance(earlier, list) and isinstance(value, list)
        self._values[key] = earlier + value if adds_up else value
        if _stops_hooks(key, value):
            self.switches[key] = number
        elif not adds_up:
            self.switches.pop(key, None)


def _stops_hooks(key: str, value: Any) -> bool:
    """The client takes either restriction to be on if its value has the wrong type."""
    if key == DISABLE_ALL:
        return value is True
    if key == MANAGED_ONLY:
        return value is not False and value != "false"
    return _locks(value, "hooks")


def _locks(value: Any, part: str) -> bool:
    return part in value if isinstance(value, list) else value is not False
