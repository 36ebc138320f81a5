import json
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from claude_rig import Rig
from real_client import all_text

pytestmark = pytest.mark.client


def test_a_session_runs_hooks_and_scripted_tools(client, settings_path, project):
    hook = {"type": "command", "command": 'echo "canary $SONG"'}
    settings_path.write_text(json.dumps({"hooks": {"SessionStart": [{"hooks": [hook]}]}}))
    write = {"tool": "Write", "input": {"file_path": "note.txt", "content": "written"}}
    run = client.run(["one", "two"], [write], ["--allowedTools", "Write"], env={"SONG": "sings"})
    assert "canary sings" in all_text(run.requests[-1])
    assert (project / "note.txt").read_text() == "written"
    assert [event["type"] for event in run.events].count("result") == 2


def test_a_subcommand_gives_its_output(client):
    assert "Claude Code" in client.command("--version").stdout


def test_a_driver_inherits_nothing_and_has_its_own_network(client, home, monkeypatch):
    monkeypatch.setenv("LEAK", "1")
    script = (
        "import os; print(os.getenv('LEAK'), os.getenv('HOME'), os.readlink('/proc/self/ns/net'))"
    )
    leak, its_home, network = client.drive([sys.executable, "-c", script]).stdout.split()
    assert (leak, its_home) == ("None", str(home.resolve()))
    assert network != os.readlink("/proc/self/ns/net")


def test_a_driver_is_stopped_at_the_timeout(client):
    assert client.drive(["sleep", "60"], timeout=0.2).returncode < 0


def test_the_accounts_own_home_is_refused(tmp_path, monkeypatch):
    pwd = pytest.importorskip("pwd")
    monkeypatch.setattr(pwd, "getpwuid", lambda _: SimpleNamespace(pw_dir=str(tmp_path)))
    with pytest.raises(ValueError, match="scratch"):
        Rig(Path("claude"), tmp_path).command("doctor")
    assert not list(tmp_path.iterdir())
