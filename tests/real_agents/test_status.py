"""`sprag status` recognises the runs that the real agents make, file by file."""

from dataclasses import replace

import pytest
from running import spawn_sprag

from sprag.clients.registry import client

pytestmark = pytest.mark.client


@pytest.mark.parametrize("agent", ["codex", "copilot"])
def test_a_run_counts_for_a_moved_home_and_a_project(request, home, monkeypatch, agent):
    variable, moved = client(agent).home_variable, home / "work"
    rig = request.getfixturevalue(agent)
    assert spawn_sprag("korean", "on", "--agent", agent).code == 0
    monkeypatch.setenv(variable, str(moved))
    assert spawn_sprag("korean", "on", "--agent", agent).code == 0
    assert spawn_sprag("bern", "on", "--agent", agent, "--scope", "project").code == 0
    rig = replace(rig, env={**rig.env, variable: str(moved)})
    rig.approve()
    rig.run(["Hello."])
    monkeypatch.delenv(variable)
    files = spawn_sprag("status", "--json").json["agents"][agent]["files"]
    runs = [(file["scope"], file["has_run"]) for file in files]
    assert runs == [("user", False), ("user", True), ("project", True)]
