"""What starts the watcher at login on Windows: a value in the user's Run key.

Such a value sets no variables and is short, so the folders are in a key of sprag's own.
"""

import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from ..config.files import key_for
from ..errors import SpragError
from . import runtime, windows_registry

VERSION = 1
RUN_KEY = r"Microsoft\Windows\CurrentVersion\Run"
# Where Task Manager and the Settings app note that the user has switched an entry off.
APPROVED_KEY = r"Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run"
LONGEST_COMMAND = 260
_STARTER = f"{runtime.MODULE}.at_login"
_INSTEAD = "`sprag daemon start` runs the watcher until you log out."


@dataclass(frozen=True)
class LoginEntry:
    command: str = ""
    record: dict[str, str] = field(default_factory=dict)  # the version, and the variables

    def text(self) -> bytes | None:
        """For a diff. None if the registry holds nothing of it."""
        lines = [f"[{windows_registry.full_name(RUN_KEY)}]", f"{name()} = {self.command}"]
        lines = lines if self.command else []
        if self.record:
            lines.append(f"[{windows_registry.full_name(name())}]")
            lines += [f"{key} = {value}" for key, value in sorted(self.record.items())]
        return "".join(f"{line}\n" for line in lines).encode(errors="replace") or None


def name() -> str:
    """One for each home folder, as on other systems. A trial in another one leaves yours alone."""
    return f"sprag-{key_for(Path.home())[:8]}"


def place() -> Path:
    return Path(windows_registry.full_name(f"{RUN_KEY}\\{name()}"))


def wanted_entry() -> LoginEntry:
    python, *words = runtime.command(_STARTER)
    windowless = Path(python).with_name("pythonw.exe")
    if not windowless.is_file():
        raise SpragError(
            f"{windowless} is missing, and any other Python would open a window at each login.",
            f"Install sprag with a complete Python. {_INSTEAD}",
        )
    command = f'"{windowless}" {subprocess.list2cmdline([*words, name()])}'
    if len(command.encode("utf-16-le", "surrogatepass")) // 2 > LONGEST_COMMAND:
        raise SpragError(
            f"The path {windowless} is too long. At login, Windows starts only commands of up to "
            f"{LONGEST_COMMAND} characters.",
            f"Install sprag in a folder with a shorter path. {_INSTEAD}",
        )
    return LoginEntry(command, {"version": str(VERSION), **runtime.variables()})


def read_entry() -> LoginEntry:
    return LoginEntry(str(windows_registry.values(RUN_KEY).get(name(), "")), _record(name()))


def is_switched_off() -> bool:
    note = windows_registry.values(APPROVED_KEY).get(name())
    return isinstance(note, bytes) and note != b"" and note[0] % 2 == 1


def write_entry(entry: LoginEntry) -> None:
    """An empty one removes all that is sprag's. The command goes first and comes last."""
    try:
        windows_registry.delete_value(RUN_KEY, name())
        windows_registry.delete_value(APPROVED_KEY, name())
        windows_registry.delete_key(name())
        for key, value in entry.record.items():
            windows_registry.set_value(name(), key, value)
        if entry.command:
            windows_registry.set_value(RUN_KEY, name(), entry.command)
    except OSError as error:
        raise SpragError(
            f"Cannot change {place()}: {error.strerror or error}.",
            f"A security program or a company policy may forbid that. {_INSTEAD}",
        ) from None


def recorded_variables(entry_name: str) -> dict[str, str]:
    record = _record(entry_name)
    if record.pop("version", None) != str(VERSION):
        key = windows_registry.full_name(entry_name)
        raise SpragError(
            f"{key} is missing, or was written by a newer sprag.",
            "Run `sprag daemon enable` again.",
        )
    return record


def _record(entry_name: str) -> dict[str, str]:
    return {key: str(value) for key, value in windows_registry.values(entry_name).items()}
