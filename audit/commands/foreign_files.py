"""Explains a missing file whose name was written for another system, or for another shell."""

import os
import re
from pathlib import PureWindowsPath
from typing import NamedTuple

from ...core.shell.git_bash import windows_path
from .command_word import CommandWord
from .script import ScriptStep, Shell
from .windows_machine import BATCH_FILES, EXECUTABLES

_WINDOWS_PATH = re.compile(r"[A-Za-z]:[/\\]|\\\\")
_WINDOWS_PROGRAM = re.compile(r"(?i)cmd|powershell|py|.*\.(exe|cmd|bat)")
# What people use for a sound or a notice. Synced settings bring them to the other system.
_DESKTOP_PROGRAMS = {
    **dict.fromkeys(("osascript", "afplay", "say", "terminal-notifier", "pbcopy"), "macOS"),
    **dict.fromkeys(("notify-send", "paplay", "aplay", "spd-say", "xdg-open"), "Linux"),
}
_MOST_HOME_FOLDERS = 8  # from the root down to a home folder
_SHARE_IT = (
    "Keep the script in the project and start its path with ${CLAUDE_PROJECT_DIR}, "
    "or move the hook to the settings.local.json of the machine that has it."
)
_STARTERS = {".sh": "bash", ".ps1": "powershell -File", ".py": "python", ".js": "node"}


class Absence(NamedTuple):
    reason: str
    remedy: str = "Correct the path, install what is missing, or remove the hook."
    is_certain: bool = True


def is_windows_path(word: CommandWord) -> bool:
    return _WINDOWS_PATH.match(word.value) is not None


def may_leave_wsl(word: CommandWord, step: ScriptStep) -> bool:
    """From WSL, a command can start a Windows program, which takes Windows paths."""
    is_inner_powershell = step.is_inline and step.shell is Shell.POWERSHELL
    starts_exe = any(each.value.lower().endswith(".exe") for each in step.programs if each != word)
    return (is_inner_powershell or starts_exe) and (is_windows_path(word) or "\\" in word.value)


def absence_on_unix(word: CommandWord) -> Absence:
    if is_windows_path(word):
        return Absence("is a Windows path, which does not exist on this system", _SHARE_IT)
    if "\\" in word.value:
        reason = "does not exist, because a backslash separates folders only on Windows"
        return Absence(reason, "Use forward slashes, which work on Windows too.")
    return Absence("does not exist")


def absence_on_windows(word: CommandWord, *, by_sh: bool) -> Absence:
    """Git Bash may have mounts of its own, and a program from MSYS2 reads its paths too."""
    if not word.value.startswith("/"):
        return Absence("does not exist")
    if not re.match("/(cygdrive/)?[A-Za-z]/", word.value):
        return Absence("is a path of Linux or macOS, and is not found here", _SHARE_IT, False)
    if by_sh:
        return Absence("does not exist")
    reason = "is a Git Bash path, but Git Bash does not run this command"
    return Absence(reason, f"Start it with `{windows_path(word.value)[:3]}`.", False)


def in_another_home(word: CommandWord, home: str | None) -> Absence | None:
    """Synced settings often name a script by its full path on the machine that they came from."""
    is_full_path = word.value.startswith("/") or is_windows_path(word)
    folders = re.split(r"[/\\]+", word.value)
    if not (home and is_full_path) or ".." in folders:
        return None
    # A file's name alone could fit by chance, so at least one folder has to fit too.
    for start in range(2, min(len(folders) - 1, _MOST_HOME_FOLDERS + 2)):
        rest = "/".join(folders[start:])
        if re.fullmatch(r"[\w .@+/-]+", rest) and os.path.isfile(os.path.join(home, rest)):
            remedy = f'Write `"$HOME/{rest}"`, which works with any home folder.'
            return Absence(f"does not exist, but `~/{rest}` does", remedy)
    return None


def not_on_path(word: CommandWord, *, is_windows: bool, by_sh: bool) -> Absence:
    if not is_windows and _WINDOWS_PROGRAM.fullmatch(word.value):
        remedy = "If only some machines run Windows, move the hook to settings.local.json on those."
        return Absence("is a Windows program, and is not on PATH here", remedy)
    if by_sh and (system := _DESKTOP_PROGRAMS.get(word.value)):
        remedy = (
            "To skip the hook on machines without it, start the command with "
            f"`command -v {word.value} >/dev/null || exit 0;`."
        )
        return Absence(f"is a program for {system}, and is not on PATH here", remedy)
    return Absence("is not on PATH")


def needs_a_shell(name: str, file: str) -> Absence | None:
    """On Windows, the client starts only a real executable by itself. `name` leads to `file`."""
    suffix = PureWindowsPath(file).suffix.lower()
    if suffix in EXECUTABLES:
        return None
    kind, remedy = "is not an .exe", "Write it as one `command`, without `args`."
    if suffix in BATCH_FILES:
        kind = f"is a {suffix} file"
        # The client's manual rules this out too, but under Wine it started, as `npx` would.
        if not name.lower().endswith(suffix):
            reason = f"{kind}, but on Windows Claude Code supports only an .exe with `args`"
            return Absence(reason, remedy, is_certain=False)
    elif suffix in _STARTERS:
        remedy = f"Start it with `{_STARTERS[suffix]}`, and move its path into `args`."
    return Absence(f"{kind}, which Claude Code cannot start on Windows with `args`", remedy)
