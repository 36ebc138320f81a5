"""The commands that sprag registers with the client."""

import os
import shlex
import sys
from collections.abc import Iterable
from pathlib import Path

from ..clients.protocol import Client
from ..core import folders, own_command
from . import paths

TIMEOUT_SECONDS = 10
_THROWAWAY_PARTS = (
    "/uv/archive-v",
    "/uv/builds-v",
    "/uv/environments-v",
    "/pipx/.cache/",
    "/.cache/pipx/",
)


def hook_handler(client: Client, event: str) -> dict[str, object]:
    """With sprag removed it exits 1, which blocks nothing."""
    return client.handler(hook_words(event), TIMEOUT_SECONDS)


def portable_handler(event: str, packs: Iterable[str]) -> dict[str, object]:
    """For a shared file. It names its packs, as a colleague has made no choice yet."""
    offers = [word for name in sorted(packs) for word in (own_command.WITH_FLAG, name)]
    command = shlex.join(["sprag", "hook", event, *offers])
    return {"type": "command", "command": command, "timeout": TIMEOUT_SECONDS}


def status_line() -> str:
    return _for_shell(hook_words("statusline"))


def wrapping_status_line(inner: str) -> str:
    return f"{status_line()} {own_command.WRAP_FLAG} {_quote(inner)}"


def sprag_command() -> str:
    """How a shell can start this sprag, whatever its PATH."""
    script = Path(sys.executable).with_name("sprag.exe" if os.name == "nt" else "sprag")
    return _for_shell([str(script)] if script.is_file() else [sys.executable, "-Pm", "sprag"])


def is_throwaway() -> bool:
    """Whether this is an environment that `uvx` or `pipx run` will delete."""
    prefix = Path(sys.prefix).as_posix()
    return any(part in prefix for part in _THROWAWAY_PARTS)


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


def _for_shell(words: list[str]) -> str:
    # Git Bash eats backslashes.
    return shlex.join(word.replace("\\", "/") if os.name == "nt" else word for word in words)


def _quote(command: str) -> str:
    """Quotes for a shell, in the way that leaves `command` most readable."""
    if "'" in command and not set(command) & set('"$`\\!'):
        return f'"{command}"'
    return "'" + command.replace("'", "'\\''") + "'"
