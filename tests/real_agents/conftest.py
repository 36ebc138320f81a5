"""The real Codex and Copilot, which TEST_CODEX_CLIENT and TEST_COPILOT_CLIENT name."""

import os
from pathlib import Path

import pytest
from agent_rig import AgentRig
from claude_rig import can_isolate
from real_client import give_up
from running import path_with_sprag


def rig_for(agent, home, env):
    variable = f"TEST_{agent.upper()}_CLIENT"
    if not os.path.isfile(named := os.environ.get(variable, "")):
        give_up(f"{variable} does not name an executable")
    if not can_isolate():
        give_up("a real agent runs only in a network namespace, and `unshare --net` fails here")
    env = {"SPRAG_MANAGED_DIR": str(home / "managed"), "PATH": path_with_sprag(), **env}
    return AgentRig(agent, Path(named), home, env)


@pytest.fixture
def codex(home):
    return rig_for("codex", home, {})


@pytest.fixture(scope="session")
def _unpacked(tmp_path_factory):
    """Copilot unpacks over 200 MB at its first start."""
    return tmp_path_factory.mktemp("copilot")


@pytest.fixture
def copilot(home, _unpacked):
    return rig_for("copilot", home, {"COPILOT_PKG_CACHE_HOME": str(_unpacked)})
