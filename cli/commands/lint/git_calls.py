"""Starts git in a repository that may be a stranger's, so that it runs no program of theirs."""

import os
import shutil
import subprocess

from ....core.project_config import folders_up, is_repository

TIMEOUT_SECONDS = 60


def top_of(folder: str) -> str:
    """The root of the repository that holds `folder`, or ""."""
    top = folders_up(os.path.realpath(folder))[-1]
    return top if is_repository(top) else ""


def find_git() -> str:
    # Windows would also take a git.exe from the working folder.
    return git if os.path.isabs(git := shutil.which("git") or "") else ""


class Git:
    def __init__(self, program: str, top: str, folder: str = "") -> None:
        self.top = top
        # The repository's config may name programs: a file monitor, or one to fetch objects with.
        self._start = [program, "-C", folder or top, f"--work-tree={top}", "-c", "core.fsmonitor="]
        # A git hook inherits GIT_DIR and the like, which may describe another repository.
        self._environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("GIT_") or name.startswith("GIT_CONFIG_")
        }
        self._environment.update(GIT_NO_LAZY_FETCH="1", GIT_ALLOW_PROTOCOL="none")
        self._environment.update(GIT_CEILING_DIRECTORIES=os.path.dirname(top))

    def run(
        self, *words: str, seconds: float = TIMEOUT_SECONDS
    ) -> subprocess.CompletedProcess[bytes]:
        """Raises TimeoutExpired."""
        command = [*self._start, *words]
        return subprocess.run(
            command, env=self._environment, input=b"", capture_output=True, timeout=seconds
        )

    def start(self, *words: str) -> subprocess.Popen[bytes]:
        """For a command that answers one question after another."""
        return subprocess.Popen(
            [*self._start, *words],
            env=self._environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
