"""A repository's worktrees share their local choices, which are kept under the main checkout."""

import os
from pathlib import Path

from ..clients.claude import locations


def in_main_checkout(folder: Path) -> Path:
    """The same place in the main checkout. `folder` itself, unless it is in a linked worktree."""
    return Path(locations.in_main_checkout(str(folder)))


def local_root(folder: Path) -> Path:
    """The folder whose local settings the client reads anywhere in the repository."""
    return Path(locations.local_root(str(folder)))


def has_worktrees(root: Path) -> bool:
    return os.path.isdir(root / ".git" / "worktrees")
