"""Asks git which files of a folder belong to its repository, which may be a stranger's."""

from __future__ import annotations

import errno
import os
import re
import shutil
import subprocess
import sys
import unicodedata
from dataclasses import dataclass
from pathlib import Path

_TIMEOUT_SECONDS = 60
_HAS_LOOSE_NAMES = sys.platform in ("darwin", "win32")


@dataclass(frozen=True)
class GitListing:
    """Paths are absolute, and a folder's ends in a separator."""

    _files: set[str]  # a submodule counts as one file
    _ignored: set[str]

    def names(self, path: str) -> bool:
        return _key(path) in self._files

    def ignores(self, path: str) -> bool:
        # A folder without listed files may be one that git could not read.
        return _key(path) in self._ignored if path.endswith(os.sep) else not self.names(path)


def ask_git(folder: str, top: str) -> GitListing | None:
    """None if git is missing, refuses the repository at `top`, or ignores all of `folder`."""
    inside = Path(folder).relative_to(top)
    # The user asked for this folder, so it counts even if it or a parent is ignored.
    freed = [re.sub(r"[*?[\\]", r"\\\g<0>", path.as_posix()) for path in (inside, *inside.parents)]
    others = ["ls-files", "-z", "--others", "--exclude-standard"]
    others += [f"--exclude=!/{path}/" for path in freed]
    try:
        files = _git(folder, top, *others, "--cached")
        if not files and inside.parts and _git(folder, top, "check-ignore", str(Path(folder))):
            return None
        return GitListing(files, _git(folder, top, *others, "--ignored", "--directory"))
    except subprocess.TimeoutExpired:
        reason = f"git did not list its files within {_TIMEOUT_SECONDS} seconds"
        raise OSError(errno.ETIMEDOUT, reason, folder) from None
    except (OSError, subprocess.CalledProcessError):
        return None


def _git(folder: str, top: str, *arguments: str) -> set[str]:
    # Windows would also take a git.exe from the working folder.
    if not os.path.isabs(program := shutil.which("git") or ""):
        raise FileNotFoundError
    # A git hook inherits GIT_DIR and the like, which may describe another repository.
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("GIT_") or name.startswith("GIT_CONFIG_")
    }
    # A partial clone would fetch what it lacks, with a program that its config names.
    environment.update(GIT_NO_LAZY_FETCH="1", GIT_ALLOW_PROTOCOL="none")
    environment.update(GIT_CEILING_DIRECTORIES=os.path.dirname(top))
    done = subprocess.run(
        [program, "-C", folder, f"--work-tree={top}", "-c", "core.fsmonitor=", *arguments],
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=_TIMEOUT_SECONDS,
    )
    if (arguments[0], done.returncode) != ("check-ignore", 1):  # which means "no"
        done.check_returncode()
    return {_key(folder + name) for name in os.fsdecode(done.stdout).split("\0") if name}


def _key(path: str) -> str:
    """Where a file system takes several spellings of a name, git's may not be the disk's."""
    path = os.path.normpath(path)
    return unicodedata.normalize("NFC", path).lower() if _HAS_LOOSE_NAMES else path
