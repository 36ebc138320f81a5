"""The hooks' bounded log, and the events whose last run failed."""

import os
import time

from . import held_files
from .appending import append
from .held_files import HOOK_SECONDS

LOG = "hooks.log"
_LOG_BYTES = 64 * 1024
_ENTRY_CHARACTERS = 4000
_MARKS = "failing"


def log(state: str, event: str, message: str) -> None:
    """Never raises. The previous log is kept as `hooks.log.1`."""
    path = os.path.join(state, LOG)
    entry = f"{time.strftime('%Y-%m-%d %H:%M:%S')} {event}: {_safe(message, _ENTRY_CHARACTERS)}\n"
    try:
        if os.path.getsize(path) > _LOG_BYTES:
            held_files.replace(path, path + ".1", HOOK_SECONDS)
    except OSError:
        pass  # A log that someone is reading grows until they let go.
    try:
        append(path, entry.encode("utf-8", "backslashreplace"))
    except OSError:
        pass


def mark(state: str, event: str, summary: str) -> None:
    """Makes `status` and the chip warn until `event` is next handled well."""
    try:
        os.makedirs(os.path.join(state, _MARKS), 0o700, exist_ok=True)
        with open(os.path.join(state, _MARKS, event), "wb") as file:
            file.write(_safe(summary, 300).encode("utf-8", "backslashreplace"))
    except OSError:
        pass


def clear(state: str, event: str) -> None:
    try:
        held_files.delete(os.path.join(state, _MARKS, event), HOOK_SECONDS)
    except OSError:
        pass


def failing(state: str) -> dict[str, str]:
    """Each event whose last run failed, with the reason."""
    reasons = {}
    try:
        for event in sorted(os.listdir(os.path.join(state, _MARKS))):
            with open(os.path.join(state, _MARKS, event), "rb") as file:
                reasons[event] = file.read().decode("utf-8", "replace")
    except OSError:
        pass
    return reasons


def _safe(message: str, length: int) -> str:
    """Masked before it is cut, since half a secret may no longer look like one."""
    try:
        from .secrets import mask  # It needs `re`, which a hook that goes well does without.
    except ImportError:
        return "Some of sprag's own files are missing. Install sprag again."
    return mask(message[: 2 * length])[:length]
