"""The real Claude Code client and the real PowerShell, for the tests that need them.

TEST_CLAUDE_CLIENT and TEST_POWERSHELL name the executables. Without one its tests are skipped,
unless TEST_REQUIRE_CLIENT=1 makes that a failure.
"""

import os
from dataclasses import replace
from pathlib import Path

import pytest
from claude_rig import Rig, can_isolate
from mock_api import texts

QUIET_POWERSHELL = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}


class Client:
    """The rig in the test's home. Every method also takes `cwd`, `env`, `path` and `timeout`."""

    def __init__(self, rig):
        self.rig = rig

    def run(self, prompts, replies=(), args=(), **options):
        """One `claude -p` session. tools/mock_api.py describes `replies`."""
        return self._with(**options).run(prompts, replies, args)

    def command(self, *args, **options):
        return self._with(**options).command(*args)

    def drive(self, argv, replies=(), **options):
        """Any program, which can start $RIG_CLIENT in a terminal and get no first-run dialog."""
        rig = self._with(**options)
        rig.skip_first_run_dialogs()
        return rig.drive(argv, replies)

    def _with(self, env=None, path=os.defpath, **options):
        return replace(self.rig, env={**self.rig.env, "PATH": path, **(env or {})}, **options)


def all_text(request):
    """All that the model reads in the messages of one request."""
    return "\n".join(texts(request))


def give_up(reason):
    (pytest.fail if os.environ.get("TEST_REQUIRE_CLIENT") == "1" else pytest.skip)(reason)


@pytest.fixture(scope="session")
def client_program():
    named = os.environ.get("TEST_CLAUDE_CLIENT", "")
    if not os.path.isfile(named):
        give_up("TEST_CLAUDE_CLIENT does not name a Claude Code executable")
    if not can_isolate():
        give_up("the real client runs only in a network namespace, and `unshare --net` fails here")
    return Path(named).resolve()


@pytest.fixture
def client(client_program, home):
    return Client(Rig(client_program, home, env={"SPRAG_MANAGED_DIR": str(home / "managed")}))


@pytest.fixture
def pwsh(monkeypatch):
    """The path of PowerShell 7. A rig does not inherit QUIET_POWERSHELL, so pass that on."""
    named = os.environ.get("TEST_POWERSHELL", "")
    if not os.path.isfile(named):
        give_up("TEST_POWERSHELL does not name a PowerShell executable")
    for name, value in QUIET_POWERSHELL.items():
        monkeypatch.setenv(name, value)
    return Path(named)
