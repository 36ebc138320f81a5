"""A hook's command line. argparse is slow to import, and exits 2 on an error."""

import os

from ..clients.claude.adapter import CLAUDE
from ..core import folders

# These are in people's settings, so they never change.
_FLAGS = ("--with", "--wrap", "--agent", "--only", "--style", "--config", "--state")


class Arguments:
    """`ACTION [--FLAG VALUE]...`, where the action is an event or `statusline`."""

    def __init__(self, words: list[str]) -> None:
        self.action = words[0] if words else ""
        pairs = list(zip(words[1::2], words[2::2], strict=False))
        self.is_valid = len(words) % 2 == 1 and all(flag in _FLAGS for flag, _ in pairs)
        last = dict(pairs)
        self.offered = [value for flag, value in pairs if flag == "--with"]
        self.agent = last.get("--agent", CLAUDE.name)
        self.only = last.get("--only", "")
        self.wrapped = last.get("--wrap", "")
        self.style = last.get("--style", "")
        self.config = os.path.normpath(last.get("--config") or folders.config())
        self.state = os.path.normpath(last.get("--state") or folders.state())
        self.words = words
