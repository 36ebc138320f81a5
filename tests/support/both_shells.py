"""The shells to which the client may give a line, as fixtures."""

import os
import shutil
import sys

import pytest
from running import spawn

from sprag.core.shell import quoting

# PowerShell 7 can pass arguments to a program as badly as Windows PowerShell 5.1 does.
_AS_IN_5_1 = "$PSNativeCommandArgumentPassing = 'Legacy'; "
AWKWARD_NAME = "홍길동 O'Neil’s (x) & $y;`z"


@pytest.fixture(params=["sh", "bash", "pwsh", "pwsh-5.1-arguments"])
def shell(request):
    """Runs a line as the client does. Further arguments are those of `spawn`."""
    if request.param.startswith("pwsh"):
        words = [request.getfixturevalue("pwsh"), "-NoProfile", "-NonInteractive", "-Command"]
        first = _AS_IN_5_1 if request.param != "pwsh" else ""
    elif sys.platform != "win32" and (program := shutil.which(request.param, path=os.defpath)):
        words, first = [program, "-c"], ""
    else:
        pytest.skip(f"needs {request.param}")

    def run(line, *arguments, **options):
        return spawn([*words, first + line], *arguments, **options)

    run.is_powershell = request.param.startswith("pwsh")
    return run


@pytest.fixture
def windows_quoting(monkeypatch):
    monkeypatch.setattr(quoting, "IS_WINDOWS", True)


@pytest.fixture
def awkward_python(home, monkeypatch):
    """sprag's Python, at a path that needs every kind of quoting."""
    if sys.platform == "win32":
        pytest.skip("needs a shell script in the place of Python")
    python = home / AWKWARD_NAME / "python"
    python.parent.mkdir()
    python.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    return python
