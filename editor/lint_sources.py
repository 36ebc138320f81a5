"""The packs, choices, overlays and .sprag.toml files behind the lint, kept as they are on disk."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from ..clients.claude.adapter import CLAUDE
from ..config import paths
from ..config.packs.names import pack_folders
from ..config.plan import current_plan
from ..config.project_files import ProjectFiles
from ..core.lint import with_overlays
from ..core.plan_file import is_fresh
from ..core.plan_types import PackPlan, Plan
from ..core.project_config import ProjectConfig, find_config
from ..core.rules.user_rulebooks import overlay_paths
from ..core.stamps import stamp
from ..errors import SpragError


@dataclass(frozen=True)
class Trouble:
    """A fault in something that the lint is set up by."""

    path: str
    message: str


class Packs:
    """Those `named`, or else all with lint rules. As for the command, on or off is no matter."""

    def __init__(self, named: Sequence[str]) -> None:
        self._named = named
        self._plan: Plan | None = None
        self._overlays: dict[str, str] = {}
        self.plans: list[PackPlan] = []
        self.troubles: list[Trouble] = []
        self.revision = 0
        self.refresh()

    def refresh(self) -> None:
        plan = self._plan if self._plan and is_fresh(self._plan) else current_plan()
        packs = [pack for pack in plan["packs"] if pack["lint"] and self._is_wanted(pack["name"])]
        dialects = (pack for pack in packs if pack["detector"])
        files = (path for pack in dialects for path in overlay_paths(pack, CLAUDE.memory_folders))
        overlays = {path: stamp(path) for path in files}
        if plan is not self._plan or overlays != self._overlays:
            self._plan, self._overlays = plan, overlays
            self.plans = [with_overlays(pack, CLAUDE.memory_folders) for pack in packs]
            self.troubles = self._troubles(plan)
            self.revision += 1

    def _is_wanted(self, name: str) -> bool:
        return not self._named or name in self._named

    def _troubles(self, plan: Plan) -> list[Trouble]:
        folders = pack_folders()
        troubles = [
            Trouble(str(folders[name]), pack["error"])
            for name, pack in plan["broken_packs"].items()
            if name in folders and self._is_wanted(name)
        ]
        if error := plan["choices_error"]:
            troubles.append(Trouble(str(paths.choices_file()), error))
        return troubles


@dataclass(frozen=True)
class Project:
    """A faulty file is used as a hook uses it: its sound keys hold."""

    config: ProjectConfig
    trouble: Trouble | None


class Projects:
    """Reads a .sprag.toml again when it has changed, or the packs whose rules it names."""

    def __init__(self, packs: Packs) -> None:
        self._packs = packs
        self._read: dict[str, tuple[object, Project]] = {}

    def of(self, file: str) -> Project:
        path = find_config(os.path.dirname(file))
        now = (path and stamp(path), self._packs.revision)
        if path not in self._read or self._read[path][0] != now:
            self._read[path] = now, _read_project(path)
        return self._read[path][1]


def _read_project(path: str) -> Project:
    config = ProjectConfig(path)
    try:
        ProjectFiles().checked(config)
    except SpragError as error:
        return Project(config, Trouble(path, f"{error.cause} {error.remedy}"))
    return Project(config, None)
