"""What a check reports: a finding that has a place in the settings, but no line number yet."""

from dataclasses import dataclass
from typing import NamedTuple

from ..config.settings.spans import KeyPath
from ..prose.finding import ERROR, WARNING

FILE_IGNORED = "Claude Code ignores the whole file."


@dataclass(frozen=True)
class Fault:
    where: KeyPath
    rule: str
    message: str
    remedy: str
    level: str = WARNING
    on_key: bool = False  # points at the key, not at its value
    part: str = ""  # points at this piece of a string
    is_fatal: bool = False  # the client ignores the file because of it


class CommandProblem(NamedTuple):
    """Becomes a fault once its level is known, which depends on where the command is used."""

    rule: str
    statement: str  # without a full stop, so that the consequence can follow
    remedy: str
    part: str = ""  # the piece of the command to point at
    fails: bool = False  # the whole command fails because of it
    exits_two: bool = False  # and with the exit code that blocks
    level: str = WARNING  # unless it locks the user out
    key: str = ""  # the handler's key to point at, if not the command
    spoils_path: bool = False  # `part` is another shell's variable, so no path with it exists


def fatal(
    where: KeyPath,
    rule: str,
    problem: str,
    remedy: str,
    *,
    on_key: bool = False,
    loss: str = FILE_IGNORED,
) -> Fault:
    return Fault(where, rule, f"{problem}. {loss}", remedy, ERROR, on_key, is_fatal=True)


def dotted(where: KeyPath) -> str:
    """Such as `permissions.allow[2]`."""
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in where).lstrip(".")
