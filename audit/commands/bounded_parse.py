"""Parses shell code that may be a stranger's, within limits of time and memory."""

from ...core.shell.parser import ShellTree

_SECONDS = 1
# The parser's memory grows with the square of an unfinished pipeline: 2,000 bars take 70 MiB.
_MOST_BARS = 1000


def has_too_many_pipes(source: str) -> bool:
    return source.replace("||", "").count("|") > _MOST_BARS


def parse_shell(source: str) -> ShellTree | None:
    """None beyond the limits."""
    try:
        return None if has_too_many_pipes(source) else ShellTree(source, _SECONDS)
    except TimeoutError:
        return None
