"""Where a command will run, as far as the audit can tell."""

import os
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path


@dataclass(frozen=True)
class Surroundings:
    project: Path | None = None
    plugin: Path | None = None
    env: Mapping[str, str] = field(default_factory=dict)  # from the settings
    _found: dict[str, str | None] = field(default_factory=dict, init=False)

    @cached_property
    def variables(self) -> dict[str, str]:
        """Those with a known value. Our own environment may differ from the client's."""
        known = {"HOME": str(Path.home()), **self.env}
        if profile := os.environ.get("CLAUDE_CONFIG_DIR"):
            known["CLAUDE_CONFIG_DIR"] = profile
        if self.project:
            known["CLAUDE_PROJECT_DIR"] = str(self.project)
        if self.plugin:
            known["CLAUDE_PLUGIN_ROOT"] = str(self.plugin)
        return known

    def which(self, name: str) -> str | None:
        if name not in self._found:
            try:
                self._found[name] = shutil.which(name, path=self.env.get("PATH"))
            except ValueError:  # a NUL or a lone surrogate
                self._found[name] = None
        return self._found[name]


@cache
def sh_is_dash() -> bool:
    return os.path.basename(os.path.realpath("/bin/sh")) == "dash"
