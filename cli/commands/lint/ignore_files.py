"""Reads .gitignore files with pathspec, for folders that git cannot be asked about."""

from __future__ import annotations

import errno
import os
import re
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import Pattern

_MAX_BYTES = 64 * 1024
_MAX_PATTERNS = 5000
_MAX_STARS = 4  # in one pattern; matching time grows with the power of this
_MAX_SECONDS = 1  # for one path


@dataclass(frozen=True)
class IgnoreFiles:
    """Paths are absolute, and a folder's ends in a separator."""

    # Each pattern with the folder that it counts from. A later one wins.
    _patterns: tuple[tuple[str, Pattern], ...] = ()

    def with_those_in(self, folder: str) -> IgnoreFiles:
        lines = _lines(os.path.join(folder, ".git", "info", "exclude"))
        lines += _lines(os.path.join(folder, ".gitignore"))
        if not lines:
            return self
        if len(self._patterns) + len(lines) > _MAX_PATTERNS:
            raise OSError(errno.EFBIG, f"over {_MAX_PATTERNS:,} ignore patterns apply", folder)
        from ....core.ignore_patterns import ignore_spec

        return IgnoreFiles((*self._patterns, *((folder, p) for p in ignore_spec(lines).patterns)))

    def sparing(self, folder: str) -> IgnoreFiles:
        """Without the patterns that cover all of `folder`."""
        return IgnoreFiles(
            tuple(p for p in self._patterns if not IgnoreFiles((p,)).ignores(folder))
        )

    def ignores(self, path: str) -> bool:
        deadline = time.monotonic() + _MAX_SECONDS
        for folder, pattern in reversed(self._patterns):
            if pattern.match_file(path.removeprefix(folder).replace(os.sep, "/")):
                return bool(pattern.include)
            if time.monotonic() > deadline:
                raise OSError(errno.ETIMEDOUT, "its ignore patterns take too long to match", folder)
        return False


def _lines(path: str) -> list[str]:
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return []
    if os.path.getsize(path) > _MAX_BYTES:
        raise OSError(errno.EFBIG, "it is over the limit of 64 KB", path)
    with open(path, encoding="utf-8-sig", errors="surrogateescape") as file:
        lines = [line for line in file.read(_MAX_BYTES).split("\n") if line and line[0] != "#"]
    for line in lines:
        if line.removeprefix("**/").replace("**", "*").count("*") > _MAX_STARS:
            raise OSError(errno.EINVAL, f"{line[:60]!r} has over {_MAX_STARS} wildcards", path)
    # pathspec takes `dir/**` to cover the folder itself, which would hide `!dir/keep.md`.
    return [re.sub(r"/\*\*$", "/**/*", line) for line in lines]
