"""The shell to which Claude Code gives a hook's or the status line's command."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

GIT_BASH_VARIABLE = "CLAUDE_CODE_GIT_BASH_PATH"
_POLICY_VARIABLE = "CLAUDE_CODE_POWERSHELL_RESPECT_EXECUTION_POLICY"
_USUAL_GIT_BASH = (r"C:\Program Files\Git\bin\bash.exe", r"C:\Program Files (x86)\Git\bin\bash.exe")
_USUAL_PWSH = (
    ("PROGRAMFILES", "PowerShell", "7"),
    ("LOCALAPPDATA", "Microsoft", "WindowsApps"),
    ("USERPROFILE", ".dotnet", "tools"),
)


def shell_call(command: str, environment: Mapping[str, str]) -> list[str]:
    """The program and arguments that run a command which names no shell."""
    if shell := posix_shell(environment):
        return [shell, "-c", command]
    return powershell_call(command, environment)


def powershell_call(command: str, environment: Mapping[str, str]) -> list[str]:
    respects_policy = environment.get(_POLICY_VARIABLE, "").lower() in ("1", "true", "yes", "on")
    policy = [] if respects_policy else ["-ExecutionPolicy", "Bypass"]
    return [powershell(environment), "-NoProfile", "-NonInteractive", *policy, "-Command", command]


def posix_shell(environment: Mapping[str, str]) -> str | None:
    """On Windows that is Git Bash, if it is installed. A `bash` on PATH may be WSL's."""
    if sys.platform != "win32":
        return "/bin/sh"
    named = environment.get(GIT_BASH_VARIABLE, "")
    is_shell = os.path.basename(named).lower().removesuffix(".exe") in ("bash", "sh")
    if bash := _first_file([named] * is_shell + list(_USUAL_GIT_BASH)):
        return bash
    git = _first_file(_on_path("git", environment))
    if not git:
        return None
    # Only beside Git's cmd folder: the client does not find it from mingw64\bin\git.exe.
    return _first_file([os.path.join(os.path.dirname(os.path.dirname(git)), "bin", "bash.exe")])


def powershell(environment: Mapping[str, str]) -> str:
    """PowerShell 7 if it is installed, else Windows PowerShell."""
    usual = [os.path.join(environment.get(base, ""), *rest) for base, *rest in _USUAL_PWSH]
    system = os.path.join(environment.get("SYSTEMROOT", ""), "System32", "WindowsPowerShell")
    places = [
        *_on_path("pwsh", environment),
        *(os.path.join(folder, "pwsh.exe") for folder in usual),
        *_on_path("powershell", environment),
        os.path.join(system, "v1.0", "powershell.exe"),
    ]
    return _first_file(places) or "powershell"


def _on_path(name: str, environment: Mapping[str, str]) -> list[str]:
    """Unlike `shutil.which` on Windows, this leaves out the project's own folder."""
    file = f"{name}.exe" if sys.platform == "win32" else name
    folders = environment.get("PATH", "").split(os.pathsep)
    return [os.path.join(folder.strip('"'), file) for folder in folders]


def _first_file(paths: Iterable[str]) -> str | None:
    return next((path for path in paths if os.path.isabs(path) and os.path.isfile(path)), None)
