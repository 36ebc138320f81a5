"""The files that the client takes hooks from."""

import os
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from ..clients.claude.locations import settings_file, settings_paths
from ..config import paths
from ..config.settings.spans import KeyPath
from .confinement import holder_of, refusal

SKILL_FILE = "SKILL.md"


class Kind(StrEnum):
    USER = "user"
    PROJECT = "project"
    LOCAL = "local"
    MANAGED = "managed"
    PLUGIN = "plugin"
    FILE = "file"  # named by the user, with nothing to say what it is for
    SKILL = "skill"  # or a slash command
    AGENT = "agent"
    UNREAD = "unread"  # the client takes nothing from it

    @property
    def is_front_matter(self) -> bool:
        return self in (Kind.SKILL, Kind.AGENT)

    @property
    def is_json(self) -> bool:
        """Whether the client reads the file as JSON."""
        return self.is_settings or self is Kind.PLUGIN

    @property
    def is_settings(self) -> bool:
        return not self.is_front_matter and self not in (Kind.PLUGIN, Kind.UNREAD)


@dataclass(frozen=True)
class Source:
    path: Path
    kind: Kind
    project: Path | None = None
    plugin: str = ""  # name@marketplace
    plugin_root: Path | None = None  # a skill's folder counts as one
    hook_places: tuple[KeyPath, ...] = (("hooks",),)
    holder: Path | None = None  # the project that the file must really lie in
    is_stray: bool = False  # written as a skill, but not where the client looks for one
    is_draft: bool = False  # not yet in any settings, so `--fix` cannot reach it

    @property
    def label(self) -> str:
        if self.kind.is_front_matter:
            is_misspelt = self.is_stray and self.path.name == SKILL_FILE.lower()
            folder = self.path.parent if is_misspelt else self.plugin_root
            return f"{self.kind} {folder.name if folder else self.path.stem}"
        return f"plugin {self.plugin}" if self.plugin else self.kind.value


def settings_sources(project: Path) -> list[Source]:
    """For a session in `project`, whether or not they exist. A later one overrides an earlier."""
    user, *managed = profile_sources(project)
    candidates = [user, *project_sources(project), *managed]
    by_file: dict[str, Source] = {}
    for source in candidates:
        key = os.path.realpath(source.path)
        # A link from the project must not hide a file that is read under its own name too.
        if key in by_file and refusal(by_file[key].path, by_file[key].holder):
            del by_file[key]
        by_file.setdefault(key, source)
    return list(by_file.values())


def profile_sources(project: Path | None = None) -> list[Source]:
    """The user's settings and then the managed ones, which hold in every project."""
    user = Source(Path(settings_file("user", "")), Kind.USER, project)
    return [user, *(Source(path, Kind.MANAGED, project) for path in paths.managed_files())]


def project_sources(project: Path) -> list[Source]:
    user, *own = map(Path, settings_paths(str(project)))
    kinds = (Kind.PROJECT if path.name == user.name else Kind.LOCAL for path in own)
    return [
        Source(path, kind, project, holder=path.parent.parent)
        for path, kind in zip(own, kinds, strict=True)
    ]


def lone_source(path: Path) -> Source:
    """Only its name and its folder say what a named file is."""
    folder = Path(os.path.abspath(path)).parent
    if path.suffix == ".md":
        project = next((f.parent for f in (folder, *folder.parents) if f.name == ".claude"), None)
        project = project and holder_of(project, project)
        if path.name == SKILL_FILE:
            return Source(path, Kind.SKILL, project, plugin_root=folder)
        return Source(path, Kind.AGENT if "agents" in folder.parts else Kind.SKILL, project)
    if path.name == "hooks.json" and folder.name == "hooks":
        return Source(path, Kind.PLUGIN, plugin_root=folder.parent)
    if path.name.startswith("managed-settings") or folder.name == "managed-settings.d":
        return Source(path, Kind.MANAGED)
    is_a_profile = any(
        same_file(folder, p) for p in (paths.client_profile(), Path.home() / ".claude")
    )
    is_in_project = folder.name == ".claude" and not is_a_profile
    return Source(path, Kind.FILE, folder.parent if is_in_project else None)


def same_file(one: Path, other: Path) -> bool:
    return Path(os.path.realpath(one)) == Path(os.path.realpath(other))
