"""Windows, as a hook finds it, with or without Git Bash."""

import os
import re
from collections.abc import Mapping
from pathlib import PureWindowsPath
from typing import Self

from ...clients.claude.shells import posix_shell
from ...core.shell.git_bash import windows_path

EXECUTABLES = (".exe", ".com")
BATCH_FILES = (".cmd", ".bat")
_FOLDER_VARIABLES = ("USERPROFILE", "APPDATA", "LOCALAPPDATA")
# Git Bash puts these on its own PATH.
_GIT_FOLDERS = ("usr/bin", "mingw64/bin", "mingw32/bin", "clangarm64/bin", "bin", "cmd")
_SHARE = re.compile(r'(^|;)"?[/\\]([/\\]|\?\?)[^;]*')


class WindowsMachine:
    is_windows = True
    sh_is_dash = False

    def __init__(self, environment: Mapping[str, str], git_bash: str | None) -> None:
        """The names in `environment` are in capitals."""
        self._environment = environment
        self.variables = {k: environment[k] for k in _FOLDER_VARIABLES if k in environment}
        self.variables["HOME"] = _home_in_git_bash(environment)
        self.has_sh = git_bash is not None
        self._git = self._folder_of(git_bash) if git_bash else None
        searches_share = _SHARE.search(environment.get("PATH", "")) is not None
        self.knows_all_programs = not (searches_share or (self.has_sh and self._git is None))

    @classmethod
    def found_here(cls, settings_env: Mapping[str, str]) -> Self:
        given = {name.upper(): value for name, value in settings_env.items()}
        # Some settings expect %PATH% to be filled in.
        search_path = ";".join(each.get("PATH", "") for each in (given, os.environ))
        # They may be a stranger's, so no share that they name is looked at.
        local = {name: _SHARE.sub("", value) for name, value in given.items()}
        environment = {**os.environ, **local, "PATH": _SHARE.sub("", search_path)}
        return cls({**environment, "PATH": search_path}, posix_shell(environment))

    def locate(self, path: str, start: str | None, *, by_sh: bool) -> str | None:
        """A look at a share would send the user's credentials to its server, so it is unknown."""
        native = self._from_git_bash(path) if by_sh else path
        if native is None or not (whole := PureWindowsPath(start or "", native)).is_absolute():
            return None
        in_use = (PureWindowsPath(folder or "").drive for folder in (start, self.variables["HOME"]))
        is_known = not _SHARE.match(whole.drive) or whole.drive.lower() in map(str.lower, in_use)
        return str(whole) if is_known else None

    def program_file(self, path: str) -> str:
        return next(filter(os.path.isfile, self._with_suffixes(path)), path)

    def which(self, name: str) -> str | None:
        """A real executable comes first, wherever it is."""
        listed = self._environment.get("PATH", "").replace('"', "").split(";")
        if self._git:
            listed += [f"{self._git}/{folder}" for folder in _GIT_FOLDERS]
            listed.append(f"{self.variables['HOME']}/bin")
        folders = [folder for folder in listed if self.locate(folder, None, by_sh=False)]
        files = self._with_suffixes(name) if PureWindowsPath(name).name == name else ()
        paths = (self.locate(file, folder, by_sh=False) for file in files for folder in folders)
        return next((path for path in paths if path and os.path.isfile(path)), None)

    def _with_suffixes(self, name: str) -> list[str]:
        listed = self._environment.get("PATHEXT", "").lower().split(";")
        suffixes = dict.fromkeys((*EXECUTABLES, *BATCH_FILES, "", *listed))
        return [name + suffix for suffix in suffixes]

    def _folder_of(self, git_bash: str) -> PureWindowsPath | None:
        """None for a layout that is not Git's own, such as behind a shim."""
        for folder in PureWindowsPath(git_bash).parents[1:3]:
            programs = self.locate(f"{folder}/usr/bin", None, by_sh=False)
            if programs and os.path.isdir(programs):
                return folder
        return None

    def _from_git_bash(self, path: str) -> str | None:
        native = windows_path(path)
        if not native.startswith("/") or native.startswith("//"):
            return native
        if self._git is None or re.match("/(dev|proc|tmp)(/|$)", native):
            return None
        return f"{self._git}{re.sub('^/bin(?=/|$)', '/usr/bin', native)}"


def _home_in_git_bash(environment: Mapping[str, str]) -> str:
    on_drive = environment.get("HOMEDRIVE", "") + environment.get("HOMEPATH", "")
    is_there = not _SHARE.match(on_drive) and os.path.isdir(on_drive)
    profile = on_drive if is_there else environment.get("USERPROFILE", "")
    return windows_path(environment.get("HOME") or profile)
