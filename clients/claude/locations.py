"""Where Claude Code keeps its files."""

import os
import sys

from ..payloads import home

PROFILE_VARIABLE = "CLAUDE_CONFIG_DIR"
PROJECT_VARIABLE = "CLAUDE_PROJECT_DIR"
MANAGED_VARIABLE = "SPRAG_MANAGED_DIR"
FOLDER = ".claude"
# On Windows the client reads only the local settings of the folder that it was started in.
SHARES_LOCAL_SETTINGS = sys.platform != "win32"
_LONGEST_POINTER = 8192  # bytes


def profile() -> str:
    """The client's own configuration folder."""
    return home(PROFILE_VARIABLE, FOLDER)


def settings_file(scope: str, project: str) -> str:
    folder = profile() if scope in ("user", "profile") else os.path.join(project, FOLDER)
    return os.path.join(folder, "settings.local.json" if scope == "local" else "settings.json")


def settings_paths(project: str) -> list[str]:
    """The files that the client reads when started in `project`, the weakest first."""
    paths = [settings_file("user", project), settings_file("project", project)]
    paths += [settings_file("local", folder) for folder in (project, local_root(project))]
    return list(dict.fromkeys(paths))


def managed_folder() -> str:
    """Where an administrator puts settings."""
    if named := os.environ.get(MANAGED_VARIABLE):
        return named
    if sys.platform == "darwin":
        return "/Library/Application Support/ClaudeCode"
    return "C:/Program Files/ClaudeCode" if sys.platform == "win32" else "/etc/claude-code"


def memory_folders() -> list[str]:
    """Where the client keeps its notes on each project."""
    projects = os.path.join(profile(), "projects")
    try:
        return [os.path.join(projects, name, "memory") for name in sorted(os.listdir(projects))]
    except OSError:
        return []


def local_root(project: str) -> str:
    """The folder whose local settings the client reads in `project`, besides its own."""
    return repository_root(project) if SHARES_LOCAL_SETTINGS else project


def repository_root(project: str) -> str:
    """The root of the main checkout. On every system, local choices hold in all its worktrees."""
    return _checkout_and_root(project)[1]


def in_main_checkout(folder: str) -> str:
    """For a folder in a linked worktree, the same place in the main checkout. Else `folder`."""
    checkout, root = _checkout_and_root(folder)
    return root + folder[len(checkout) :]


def _checkout_and_root(project: str) -> tuple[str, str]:
    """Both are `project` where the client shares no local settings on any system."""
    folder = project
    while not os.path.exists(os.path.join(folder, ".git")):
        folder, name = os.path.split(folder)
        if not name:
            return project, project
    root = _main_checkout(folder)
    if root == project or not root:
        return project, project
    is_home = os.path.realpath(root) == os.path.realpath(os.path.expanduser("~"))
    return (project, project) if is_home else (folder, root)


def _main_checkout(checkout: str) -> str:
    """`checkout` itself unless it is a linked worktree. Empty for one of a bare repository."""
    own = _pointer(checkout, ".git", "gitdir:")
    common = own and _pointer(own, "commondir")
    # Anyone can write a .git file, so the repository has to name this worktree in turn.
    if not common or _pointer(own, "gitdir") != os.path.join(os.path.realpath(checkout), ".git"):
        return checkout
    main, name = os.path.split(common)
    return main if name == ".git" else ""


def _pointer(folder: str, name: str, prefix: str = "") -> str:
    """The real path that one of git's one-line files names, or ""."""
    path = os.path.join(folder, name)
    try:
        if os.path.isfile(path):
            with open(path, "rb") as file:
                line = os.fsdecode(file.read(_LONGEST_POINTER))
            if line.startswith(prefix):
                return os.path.realpath(os.path.join(folder, line[len(prefix) :].strip()))
    except (OSError, ValueError):
        pass
    return ""
