"""The work of install.sh and install.cmd, once they have found a Python."""

import importlib.util
import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

IS_WINDOWS = os.name == "nt"
EXE = ".exe" if IS_WINDOWS else ""
CHECKOUT = Path(__file__).absolute().parent.parent
# On Windows too: what the Microsoft Store's Python writes to AppData is hidden from other programs.
DATA = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share").absolute()
BIN = Path(os.environ.get("XDG_BIN_HOME") or Path.home() / ".local/bin").absolute()
ENVIRONMENT = DATA / "sprag" / "env"
SCRIPTS = ENVIRONMENT / ("Scripts" if IS_WINDOWS else "bin")
PYTHON = SCRIPTS / f"python{EXE}"


def say(english: str, **values: object) -> None:
    """Translates with the checkout's code, which needs no library: sprag is not installed yet."""
    sys.dont_write_bytecode = True
    if spec := importlib.util.spec_from_file_location("sprag", CHECKOUT / "__init__.py"):
        sys.modules.setdefault("sprag", importlib.util.module_from_spec(spec))
    print(importlib.import_module("sprag.cli.translation").tr(english, **values))


def main() -> int:
    say("Installing sprag into {path}", path=ENVIRONMENT)
    say("This downloads a few packages, and can take a minute.")
    if IS_WINDOWS:  # Elsewhere Python may lack ensurepip, which environment.sh deals with.
        make_environment()
    install_package()
    for name in ("sprag", "bdw"):
        offer(name)
    if not is_on_path(BIN):
        advise_on_path()
    return subprocess.run([PYTHON, "-I", "-m", "sprag", "install", *sys.argv[1:]]).returncode


def make_environment() -> None:
    """Keeps one that works, and replaces one whose Python is gone."""
    with suppress(OSError):
        check = "import pip, sys; sys.exit(sys.version_info < (3, 11))"
        if not subprocess.run([PYTHON, "-I", "-c", check], capture_output=True).returncode:
            return
    if subprocess.run([sys.executable, "-I", "-m", "venv", "--clear", ENVIRONMENT]).returncode:
        fail(
            f"Cannot create an environment in {ENVIRONMENT}.",
            "Check that the folder is writable, and close any program that runs from it.",
        )


def install_package() -> None:
    """From a copy: setuptools leaves a build folder, whose old files would get into an upgrade."""
    skipped = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist", "tests")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        copy = Path(scratch, "sprag")
        shutil.copytree(CHECKOUT, copy, ignore=skipped, copy_function=shutil.copyfile)
        for folder, _, _ in os.walk(copy):
            os.chmod(folder, 0o755)
        options = ("--quiet", "--disable-pip-version-check", "--compile", "--upgrade")
        done = subprocess.run(
            [PYTHON, "-I", "-m", "pip", "install", *options, copy],
            input=b"",
            env={**os.environ, "PIP_USER": "0"},
        )
    if done.returncode:
        fail(
            "pip could not install the packages.",
            "Check the message above and your connection, then try again.",
        )


def offer(name: str) -> None:
    """Puts one of our programs into BIN, but never in place of someone else's."""
    own, offered = SCRIPTS / f"{name}{EXE}", BIN / f"{name}{EXE}"
    try:
        if offered.exists() and not is_ours(offered, own):
            say("Another {name} is already at {path}. It was not changed.", name=name, path=offered)
            say("Run ours as {own}, or remove the other one and run this script again.", own=own)
            return
        BIN.mkdir(parents=True, exist_ok=True)
        (copy_launcher if IS_WINDOWS else link)(own, offered)
    except OSError:
        say("Cannot put {name} into {path}. Run it as {own}.", name=name, path=BIN, own=own)
        return
    if (found := shutil.which(name)) and not is_ours(Path(found), own):
        said = "Another {name} comes first on your PATH: {path}. Ours is {own}."
        say(said, name=name, path=found, own=offered)


def is_ours(program: Path, own: Path) -> bool:
    with suppress(OSError):
        if IS_WINDOWS:  # pip's launchers hold the path of their Python.
            return os.fsencode(PYTHON).lower() in program.read_bytes().lower()
        return program.samefile(own)
    return False


def link(own: Path, offered: Path) -> None:
    offered.unlink(missing_ok=True)
    offered.symlink_to(own)


def copy_launcher(own: Path, offered: Path) -> None:
    """A link needs special rights. A copy that is running can stay: it starts the new code too."""
    try:
        shutil.copyfile(own, offered)
    except PermissionError:
        if not offered.exists():
            raise


def is_on_path(folder: Path) -> bool:
    return folder in (Path(entry.strip('"')) for entry in os.get_exec_path())


def advise_on_path() -> None:
    if IS_WINDOWS:
        said = (
            "{path} is not on your PATH. The hooks work without that. To run `sprag` by name, "
            "run `rundll32 sysdm.cpl,EditEnvironmentVariables`, add the folder to Path in the "
            "window that opens, and start a new terminal."
        )
        say(said, path=BIN)
        return
    said = (
        "{path} is not on your PATH. Add this line to your shell's profile, such as ~/.zshrc or "
        "~/.bashrc, and then open a new terminal:"
    )
    say(said, path=BIN)
    folder = re.sub(r'[$`"\\]', r"\\\g<0>", str(BIN))
    print(f'\n  export PATH="{folder}:$PATH"\n')


def fail(cause: str, remedy: str) -> NoReturn:
    sys.exit(f"error: {cause}\n{remedy}")


if __name__ == "__main__":
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            errors = "surrogateescape" if encoding == "utf-8" else "backslashreplace"
            stream.reconfigure(encoding=encoding, errors=errors, line_buffering=True)
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        fail(f"Cannot install sprag: {error}", "Correct that, then run this script again.")
