"""A Windows machine for the audit and the review, with its drive C: in the test's home."""

import os
from pathlib import Path, PureWindowsPath

from auditing import write

from sprag.audit.commands import surroundings
from sprag.audit.commands.windows_machine import WindowsMachine

PROFILE = "C:\\Users\\김 민"
GIT_BASH = r"C:\Git\bin\bash.exe"
_ENVIRONMENT = {
    "USERPROFILE": PROFILE,
    "PATH": r'C:\Windows;"C:\Python";C:\node',
    "PATHEXT": ".COM;.EXE;.BAT;.CMD;.VBS",
}
_PROGRAMS = """Windows/cmd.exe Windows/powershell.exe Windows/py.exe Python/python.exe node/node.exe
    node/npx node/npx.cmd"""
_GITS_PROGRAMS = "bash sh env grep tee cat"


def on_disk(path):
    """The test's own file for a Windows path, in any letter case."""
    pure, found = PureWindowsPath(path), Path.home()
    assert not pure.drive.startswith("\\"), f"{path} is on the network"
    if pure.is_relative_to(PROFILE):
        parts = pure.relative_to(PROFILE).parts
    else:
        parts = (pure.drive[0].lower(), *pure.parts[1:])
    for part in parts:
        names = os.listdir(found) if found.is_dir() else []
        found /= next((name for name in names if name.lower() == part.lower()), part)
    return found


class _Machine(WindowsMachine):
    def locate(self, path, start, *, by_sh):
        for home in (str(Path.home()), Path.home().as_posix()):
            path, start = (each and each.replace(home, PROFILE) for each in (path, start))
        found = super().locate(path, start, by_sh=by_sh)
        return found and str(on_disk(found))


def pretend_windows(monkeypatch, git_bash=GIT_BASH, **environment):
    for program in _PROGRAMS.split():
        write(on_disk(f"C:/{program}"), b"MZ\0")
    for name in _GITS_PROGRAMS.split() if git_bash else ():
        write(on_disk(f"C:/Git/usr/bin/{name}.exe"), b"MZ\0")
    machine = _Machine(_ENVIRONMENT | environment, git_bash)
    monkeypatch.setattr(surroundings, "this_machine", lambda _: machine)
