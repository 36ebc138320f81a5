"""Says which files are a project's, and so may not be read through a link to the outside."""

import os
from pathlib import Path

from ..clients.claude import locations
from ..config.targets import link_is_allowed
from ..core import links


def refusal(path: Path, project: Path | None) -> links.OutsideLinkError | None:
    """None if the file may be read. Where there is no file, there is nothing to give away."""
    if project is None or not os.path.exists(path) or _is_users_own(path):
        return None
    try:
        links.check_inside(path, project)
    except links.OutsideLinkError as error:
        return None if link_is_allowed(path) else error
    return None


def holder_of(path: Path, project: Path) -> Path | None:
    """`project`, if `path` is named as a place in it. All of a home folder is nobody's project."""
    is_around_home = Path(os.path.realpath(Path.home())).is_relative_to(os.path.realpath(project))
    is_inside = Path(os.path.abspath(path)).is_relative_to(os.path.abspath(project))
    return project if is_inside and not is_around_home else None


def project_of_named(path: Path) -> Path:
    """A file under a `.claude` folder belongs to the project around that folder."""
    folders = Path(os.path.abspath(path)).parents
    project = next((f.parent for f in folders if f.name == locations.FOLDER), None)
    return project or Path(links.project_of(path))


def _is_users_own(path: Path) -> bool:
    """By where it is named, not where it leads. Further profiles go by names like .claude-work."""
    own = {
        Path(os.path.abspath(folder))
        for folder in (locations.profile(), locations.managed_folder())
    }
    home = os.path.realpath(Path.home())
    for folder in Path(os.path.abspath(path)).parents:
        is_profile = folder.name.startswith(locations.FOLDER)
        if folder in own or (is_profile and os.path.realpath(folder.parent) == home):
            return True
        if folder.name == locations.FOLDER:
            return False  # that of a project which is kept inside a profile
    return False
