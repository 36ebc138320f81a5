"""Asks git which files of a folder belong to its repository, which may be a stranger's."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from ....core.project_config import folders_up, is_repository

_TIMEOUT_SECONDS = 60
_LIST = ("ls-files", "-z", "--cached", "--others", "--exclude-standard")


def git_files(folder: str) -> tuple[set[str], str]:
    """The names below `folder`, and what kept git from listing all. None of either without git."""
    top = folders_up(os.path.realpath(folder))[-1]
    # Windows would also take a git.exe from the working folder.
    if not is_repository(top) or not os.path.isabs(git := shutil.which("git") or ""):
        return set(), ""
    # A git hook inherits GIT_DIR and the like, which may describe another repository.
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("GIT_") or name.startswith("GIT_CONFIG_")
    }
    # The repository's config may name programs: a file monitor, or one to fetch objects with.
    environment.update(GIT_NO_LAZY_FETCH="1", GIT_ALLOW_PROTOCOL="none")
    environment.update(GIT_CEILING_DIRECTORIES=os.path.dirname(top))
    command = [git, "-C", folder, f"--work-tree={top}", "-c", "core.fsmonitor=", *_LIST]
    # The user asked for this folder, so it counts even if it or a parent is ignored.
    inside = Path(os.path.realpath(folder)).relative_to(top)
    for path in (inside, *inside.parents):
        command.append("--exclude=!/" + re.sub(r"[*?[\\]", r"\\\g<0>", path.as_posix()) + "/")
    try:
        done = subprocess.run(
            command, env=environment, input=b"", capture_output=True, timeout=_TIMEOUT_SECONDS
        )
    except subprocess.TimeoutExpired:
        return set(), f"no answer in {_TIMEOUT_SECONDS} seconds"
    if done.returncode:
        return set(), ""  # It refuses another user's repository, say.
    # "./" is a submodule that has lost its own .git.
    return set(os.fsdecode(done.stdout).split("\0")) - {"", "./"}, os.fsdecode(done.stderr).strip()
