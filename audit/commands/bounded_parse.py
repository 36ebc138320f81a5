"""Parses shell code that may be a stranger's, within limits of time and memory."""

from functools import lru_cache

from ...core.shell.parser import MOST_BARS, ShellTree

_SECONDS = 1


def has_too_many_pipes(source: str) -> bool:
    """The parser would overlook some, and a finding must not rest on a guess."""
    return source.count("|") > MOST_BARS


@lru_cache(maxsize=4)  # Several checks in a row ask for the tree of one command.
def parse_shell(source: str) -> ShellTree | None:
    """None beyond the limits."""
    try:
        return None if has_too_many_pipes(source) else ShellTree(source, _SECONDS)
    except TimeoutError:
        return None
