"""What differs between Linux, macOS and Windows: marks for tests, and portable stand-ins."""

import os
import shutil
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

WINDOWS = sys.platform == "win32"
# Without any program of the developer's. On Windows, os.defpath is of no use.
BARE_PATH = os.path.join(os.environ["SYSTEMROOT"], "System32") if WINDOWS else os.defpath
# On Windows, `bash` is Git's or WSL's, and both give every path another name.
BASH = None if WINDOWS else shutil.which("bash")


def _can_link():
    # Windows asks for a privilege, and Wine reports success without making a link.
    with tempfile.TemporaryDirectory() as folder:
        link = Path(folder, "link")
        try:
            link.symlink_to(folder, target_is_directory=True)
        except OSError:
            return False
        return link.is_symlink()


def _can_name(name):
    with tempfile.TemporaryDirectory() as folder:
        try:
            Path(folder, name).touch()
        except (OSError, UnicodeError):
            return False
        return os.listdir(folder) == [name]


def _has_gnu_tools():
    """macOS has bash 3 and BSD's sed, cp and mv, which take other options."""
    probe = "((BASH_VERSINFO > 3)) && sed --version && cp --version"
    return bool(BASH) and subprocess.run([BASH, "-c", probe], capture_output=True).returncode == 0


def _needs(available, what):
    return pytest.mark.skipif(not available, reason=f"needs {what}")


def unix_only(reason):
    return pytest.mark.skipif(WINDOWS, reason=reason)


def needs_file_name(name):
    """For a name that some systems refuse, such as one with a line break or a `*`."""
    return _needs(_can_name(name), f"a file named {name!a}")


CAN_LINK = _can_link()
_GNU_TOOLS = _has_gnu_tools()
needs_symlinks = _needs(CAN_LINK, "symbolic links")
needs_modes = _needs(not WINDOWS, "Unix permission bits")
needs_fifos = _needs(hasattr(os, "mkfifo"), "named pipes in the file system")
needs_signals = _needs(not WINDOWS, "Unix signals")
needs_sh = _needs(not WINDOWS, "/bin/sh, and scripts that start by their #! line")
needs_bash = _needs(BASH, "bash on Unix")
needs_gnu_tools = _needs(_GNU_TOOLS, "bash 4 and the GNU tools")
needs_git = _needs(shutil.which("git"), "git")
needs_removable_cwd = _needs(not WINDOWS, "a working folder that can be moved or removed")
windows_only = _needs(WINDOWS, "Windows")


def make_link(link, target):
    """Skips the rest of the test without links. For a test of which only some cases need one."""
    if not CAN_LINK:
        pytest.skip("needs symbolic links")
    link.symlink_to(target)


def make_fifo(path):
    """Like `make_link`, for a named pipe."""
    if not hasattr(os, "mkfifo"):
        pytest.skip("needs named pipes in the file system")
    os.mkfifo(path)


def run_bash(command, check=True):
    """Like `make_link`, for a command line that stands for the model's call of Bash."""
    if not BASH:
        pytest.skip("needs bash on Unix")
    if "sed -i" in command and not _GNU_TOOLS:
        pytest.skip("needs GNU sed")
    subprocess.run([BASH, "-c", command], check=check)


def set_home(monkeypatch, folder):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    for name, place in (("LOCAL_APPDATA", "Local"), ("APPDATA", "Roaming")):
        monkeypatch.setenv(name.replace("_", ""), str(folder / "AppData" / place))
        # Without this, platformdirs asks Windows and gets the developer's own folder.
        monkeypatch.setenv(f"WIN_PD_OVERRIDE_{name}", str(folder / "AppData" / place))


def block_folder(folder):
    """Puts a file where the folder would be. Not even root can create anything below it."""
    folder = Path(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    folder.write_text("in the way")


def has_mode(path, mode):
    """Always true on Windows, which keeps no such bits. For one line of a portable test."""
    return WINDOWS or stat.S_IMODE(os.stat(path).st_mode) == mode


def native(path):
    """`path`, written with slashes, as this system prints it."""
    return path.replace("/", os.sep)


def python_program(folder, name, source=""):
    """Makes a program that PATH finds as `name` and that runs this Python source."""
    folder.mkdir(parents=True, exist_ok=True)
    script = folder / f"{name}.source.py"
    script.write_text(source, "utf-8")
    if WINDOWS:
        program = folder / f"{name}.cmd"
        line = subprocess.list2cmdline([sys.executable, "-I", str(script)])
        program.write_text(f"@{line} %*\r\n", "oem", newline="")
    else:
        program = folder / name
        program.write_text(f"#!/bin/sh\nexec '{sys.executable}' -I '{script}' \"$@\"\n", "utf-8")
        program.chmod(0o755)
    return program
