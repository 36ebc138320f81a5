"""What the client gives to the hooks of a plugin: its folders and its options."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from ...audit.audited_file import as_variable
from ...audit.sources import Kind, Source, settings_sources
from ...clients.claude.settings_files import read_settings
from ...config import paths
from ...core.fast_json import table

DATA_VARIABLE = "CLAUDE_PLUGIN_DATA"


@dataclass
class PluginValues:
    folders: dict[str, str] = field(default_factory=dict)
    options: dict[str, str] = field(default_factory=dict)

    @property
    def variables(self) -> dict[str, str]:
        names = {key: re.sub("[^A-Za-z0-9_]", "_", key).upper() for key in self.options}
        return self.folders | {
            f"CLAUDE_PLUGIN_OPTION_{names[k]}": v for k, v in self.options.items()
        }

    @property
    def placeholders(self) -> dict[str, str]:
        return self.folders | {f"user_config.{key}": value for key, value in self.options.items()}


def plugin_values(source: Source, project: Path) -> PluginValues:
    """Options that the plugin calls sensitive are with the client's credentials, and stay there."""
    if not source.plugin_root:
        return PluginValues()
    data = paths.client_profile() / "plugins/data" / re.sub("[^A-Za-z0-9_-]", "-", source.plugin)
    values = PluginValues({"CLAUDE_PLUGIN_ROOT": str(source.plugin_root), DATA_VARIABLE: str(data)})
    for settings in settings_sources(project):
        if settings.kind in (Kind.USER, Kind.MANAGED):
            configs = table(read_settings(str(settings.path)).get("pluginConfigs"))
            for key, value in table(table(configs.get(source.plugin)).get("options")).items():
                values.options[key] = as_variable(value)
    return values
