"""The commands that sprag registers with the client."""

import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from ..clients.protocol import Client
from ..core import folders, own_command
from ..core.shell import quoting
from . import paths

TIMEOUT_SECONDS = 10
# The folders in uv's cache, wherever that is, and pipx's cache on each system.
_THROWAWAY = r"/(archive|builds|environments)-v\d+/|/pipx/\.?cache/|/\.?caches?/pipx/"
# What does not reach a program as it is, in an argument in single quotes on Windows.
_LOST_ON_WINDOWS = rf"""(?x)
    [{quoting.APOSTROPHES}\x00-\x1f]
  | " | \\ (?= \\ | \Z)                # PowerShell 5.1 does not escape them
  | (?<= = ) / | (?<= : ) / (?! / )    # Git Bash takes these for paths, and rewrites them
  | \A (?! ~ ) \W* /
"""


def hook_handler(client: Client, event: str, packs: Iterable[str] = ()) -> dict[str, object]:
    """With sprag removed it exits 1, which blocks nothing."""
    return client.handler([*hook_words(event), *offering_words(packs)], TIMEOUT_SECONDS)


def portable_handler(event: str, packs: Iterable[str]) -> dict[str, object]:
    """For a file that other machines read. It names its packs, as no choice is made there yet."""
    command = own_command.portable_hook(call_by_name(event, packs))
    return {"type": "command", "command": command, "timeout": TIMEOUT_SECONDS}


def call_by_name(event: str, packs: Iterable[str]) -> str:
    return " ".join(["sprag", "hook", event, *offering_words(packs)])


def offering_words(packs: Iterable[str]) -> list[str]:
    """Leaves out what cannot be a pack's name, since the names may come from a stranger's file."""
    names = sorted(name for name in packs if re.fullmatch(r"[\w-]+", name))
    return [word for name in names for word in (own_command.WITH_FLAG, name)]


def status_line(inner: str | None = None, *, portable: bool = False) -> str:
    """The chip, alone or beside what the command `inner` prints."""
    if portable:
        if inner is None:
            return own_command.PORTABLE_CHIP
        return own_command.portable_wrapper(quoting.quoted_for_both(_unmistakable(inner)))
    chip = quoting.command_line(hook_words("statusline"))
    if inner is None:
        return chip
    quoted = _quote_for_windows(inner) if quoting.IS_WINDOWS else _quote(_unmistakable(inner))
    return f"{chip} {own_command.WRAP_FLAG} {quoted}"


def sprag_command() -> str:
    """How a shell can start this sprag, whatever its PATH."""
    script = Path(sys.executable).with_name("sprag.exe" if os.name == "nt" else "sprag")
    words = [str(script)] if script.is_file() else [sys.executable, "-Pm", "sprag"]
    return quoting.command_line(words)


def is_throwaway() -> bool:
    """Whether this is an environment that `uvx` or `pipx run` will delete."""
    return re.search(_THROWAWAY, sys.prefix.replace("\\", "/"), re.IGNORECASE) is not None


def hook_words(first: str) -> list[str]:
    # The interpreter's symlinks stay unresolved: their target changes with every Python upgrade.
    # -E and -P keep PYTHONPATH and the project's own modules out.
    words = [sys.executable, "-E", "-P", "-m", own_command.MODULE, first]
    # The client may be started without the variables that moved these folders.
    if paths.config_folder() != Path(folders.usual_config()):
        words += ["--config", str(paths.config_folder())]
    if paths.state_folder() != Path(folders.usual_state()):
        words += ["--state", str(paths.state_folder())]
    return words


def _quote(command: str) -> str:
    """Quotes for sh, in the way that leaves `command` most readable."""
    if "'" in command and not set(command) & set('"$`\\!'):
        return f'"{command}"'
    return "'" + command.replace("'", "'\\''") + "'"


def _quote_for_windows(command: str) -> str:
    is_safe = command and not re.search(_LOST_ON_WINDOWS, command)
    return f"'{_unmistakable(command) if is_safe else _escaped(command)}'"


def _unmistakable(command: str) -> str:
    return _escaped(command) if command.startswith(own_command.ESCAPED) else command


def _escaped(command: str) -> str:
    """Only what has to be, so that the line stays readable."""

    def codes(match: re.Match[str]) -> str:
        return "".join(f"%{byte:02X}" for byte in match[0].encode("utf-8", "surrogatepass"))

    return own_command.ESCAPED + re.sub(_LOST_ON_WINDOWS + "| %", codes, command)
