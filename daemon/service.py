"""Has the watcher start at login, through the user's service manager or Windows' registry."""

import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from ..config.dry_run import is_dry_run
from ..config.files import write_atomically
from ..config.settings.change import Change
from ..errors import SpragError
from . import login_entry, process, runtime
from .login_entry import LoginEntry
from .service_files import LABEL, UNIT, launchd_agent, systemd_unit

NO_MANAGER = (
    "sprag found no service manager (systemd or launchd) for your user.",
    "Run `sprag daemon start` instead. The watcher then runs until the machine restarts.",
)
_MODE = 0o644
_TIMEOUT_SECONDS = 30
# launchd's `bootout` returns early, and `bootstrap` fails until the old service is gone.
LAUNCHD_WAITS = (0.25, 0.5, 1.0, 2.0, 2.0, 2.0, 2.0)

Command = tuple[str, ...]


@dataclass(frozen=True)
class _Manager:
    name: str
    file: Path
    probe: Command
    load: tuple[Command, ...]
    unload: Command
    forget: tuple[Command, ...] = ()
    waits: tuple[float, ...] = ()  # seconds before each further attempt to load


def manager() -> str | None:
    """`systemd` or `launchd`, if it answers for this user, or `windows`."""
    if runtime.IS_WINDOWS:
        return "windows"
    native = _native()
    return native.name if _failure(native.probe) is None else None


def is_enabled() -> bool:
    if runtime.IS_WINDOWS:
        return login_entry.read_entry() != LoginEntry()
    return os.path.lexists(_native().file)


def starts_at_login() -> bool:
    """Windows has switches of its own for an entry, and other programs may delete its command."""
    if runtime.IS_WINDOWS:
        return bool(login_entry.read_entry().command) and not login_entry.is_switched_off()
    return is_enabled()


def enable() -> Change:
    """Writes the service file and starts the service. If that fails, all is as it was."""
    if runtime.IS_WINDOWS:
        return _enable_on_windows()
    native = _native()
    wanted = _wanted(native)
    change = Change(native.file, _content(native.file), wanted)
    if is_dry_run():
        return change
    if manager() is None:
        raise SpragError(*NO_MANAGER)
    write_atomically(native.file, wanted, mode=_MODE)
    was_running = process.stop()  # It holds the lock that the service needs.
    if change.before is not None:
        _failure(native.unload)
    if failure := _load(native):
        _undo(native, change.before)
        if was_running:
            process.start()
        raise SpragError(failure, "Run `sprag daemon start` to watch without a service.")
    return change


def disable() -> Change:
    """Stops the service and removes its file, whether or not the manager answers."""
    if runtime.IS_WINDOWS:
        return _disable_on_windows()
    native = _native()
    change = Change(native.file, _content(native.file), None)
    if is_enabled() and not is_dry_run():
        _remove(native)
    return change


def _enable_on_windows() -> Change:
    before, wanted = login_entry.read_entry(), login_entry.wanted_entry()
    if not is_dry_run():
        try:
            login_entry.write_entry(wanted)
            process.stop()  # It may be another installation's.
            process.start()
        except (SpragError, OSError):
            login_entry.write_entry(before)
            raise
    return Change(login_entry.place(), before.text(), wanted.text())


def _disable_on_windows() -> Change:
    change = Change(login_entry.place(), login_entry.read_entry().text(), None)
    if is_enabled() and not is_dry_run():
        login_entry.write_entry(LoginEntry())
        process.stop()
    return change


def _native() -> _Manager:
    if sys.platform == "darwin":
        agent = Path.home() / "Library" / "LaunchAgents" / f"{LABEL}.plist"
        domain = f"gui/{os.getuid()}"
        return _Manager(
            "launchd",
            agent,
            probe=("launchctl", "print", domain),
            load=(("launchctl", "bootstrap", domain, str(agent)),),
            unload=("launchctl", "bootout", f"{domain}/{LABEL}"),
            waits=LAUNCHD_WAITS,
        )
    named = Path(os.environ.get("XDG_CONFIG_HOME", ""))
    base = named if named.is_absolute() else Path.home() / ".config"
    systemctl = ("systemctl", "--user")
    reload = (*systemctl, "daemon-reload")
    return _Manager(
        "systemd",
        base / "systemd" / "user" / UNIT,
        probe=(*systemctl, "show-environment"),
        load=(reload, (*systemctl, "enable", "--now", UNIT)),
        unload=(*systemctl, "disable", "--now", UNIT),
        forget=(reload,),
    )


def _wanted(native: _Manager) -> bytes:
    # The audit looks for hooks' programs on PATH, and a service is given a very short one.
    variables = runtime.variables() | {"PATH": os.environ.get("PATH", os.defpath)}
    render = launchd_agent if native.name == "launchd" else systemd_unit
    return render([*runtime.command(), runtime.SERVICE_FLAG], variables)


def _load(native: _Manager) -> str | None:
    """Starts the service, and says what went wrong if anything did."""
    # A call that hangs uses up the time too.
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    waits = list(native.waits)
    while True:
        failure = next(filter(None, map(_failure, native.load)), None)
        if failure is None or not waits or time.monotonic() > deadline:
            return failure
        time.sleep(waits.pop(0))


def _undo(native: _Manager, before: bytes | None) -> None:
    _remove(native)
    if before is not None:
        write_atomically(native.file, before, mode=_MODE)
        _load(native)


def _remove(native: _Manager) -> None:
    _failure(native.unload)
    native.file.unlink(missing_ok=True)
    # systemd's own link, which stays if systemd did not answer.
    (native.file.parent / "default.target.wants" / native.file.name).unlink(missing_ok=True)
    for command in native.forget:
        _failure(command)


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def _failure(command: Command) -> str | None:
    """Runs `command`, and says what went wrong if anything did."""
    said = f"`{' '.join(command)}`"
    if shutil.which(command[0]) is None:
        return f"{command[0]} is not installed."
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_TIMEOUT_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return f"{said} failed: {error}"
    reason = done.stderr.decode(errors="replace").strip() or f"exit code {done.returncode}"
    return f"{said} failed: {reason}" if done.returncode else None
