"""Which packs there are, without reading them. A pack's name is also a command."""

import os
import unicodedata
from pathlib import Path

from .. import paths

# sprag's own commands.
COMMANDS = (
    *("install", "postinstall", "uninstall", "status", "doctor", "apply", "statusline"),
    *("hooks", "review", "audit", "explain", "history", "diff", "restore", "daemon"),
    *("lsp", "hook"),
)
# Packs could have these names before the commands did, so such a pack hides the command.
OPEN_TO_PACKS = ("hooks", "review", "diff", "lsp")
RESERVED = frozenset(COMMANDS).difference(OPEN_TO_PACKS)
_SHIPPED = ("korean", "bern", "cohesion")


def pack_folders() -> dict[str, Path]:
    """Each pack's folder by name. A user's folder replaces a shipped one of the same name."""
    folders = {name: paths.shipped_packs_folder() / name for name in _SHIPPED}
    try:
        entries = sorted(paths.user_packs_folder().iterdir())
    except OSError:
        return folders
    own = (e for e in entries if os.path.isdir(e) and not e.name.startswith((".", "_")))
    # macOS stores a name decomposed, and nobody types it that way.
    return folders | {unicodedata.normalize("NFC", folder.name).lower(): folder for folder in own}
