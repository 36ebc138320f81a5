"""Where Claude Code keeps its files."""

import os
import sys

PROFILE_VARIABLE = "CLAUDE_CONFIG_DIR"
PROJECT_VARIABLE = "CLAUDE_PROJECT_DIR"
MANAGED_VARIABLE = "SPRAG_MANAGED_DIR"
FOLDER = ".claude"


def profile() -> str:
    """The client's own configuration folder."""
    named = os.environ.get(PROFILE_VARIABLE, "").strip()
    return os.path.abspath(os.path.expanduser(named or os.path.join("~", FOLDER)))


def settings_file(scope: str, project: str) -> str:
    folder = profile() if scope == "user" else os.path.join(project, FOLDER)
    return os.path.join(folder, "settings.local.json" if scope == "local" else "settings.json")


def settings_paths(project: str) -> list[str]:
    """The files that the client reads when started in `project`, widest scope first."""
    paths = [settings_file("user", project), settings_file("project", project)]
    paths += [settings_file("local", folder) for folder in (_repository_root(project), project)]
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


def _repository_root(project: str) -> str:
    folder = project
    while not os.path.exists(os.path.join(folder, ".git")):
        folder, name = os.path.split(folder)
        if not name:
            return project
    return folder
