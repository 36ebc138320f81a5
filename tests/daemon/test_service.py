import os
import plistlib
import shutil
import sys

import pytest
from running import spawn

from sprag.daemon import service
from sprag.daemon.service_files import systemd_unit

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the fake managers are shell scripts")

ANALYZE = shutil.which("systemd-analyze")
ODD_NAMES = ["plain", "two words", "한글 폴더", "100%h", "$HOME", 'it\'s "so"', "back\\slash"]


@pytest.fixture(autouse=True)
def programs(home, monkeypatch):
    """The only folder on PATH, so that no test can reach a real service manager."""
    folder = home / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setattr(sys, "platform", "linux")
    return folder


@pytest.fixture
def unit(home):
    return home / ".config" / "systemd" / "user" / "sprag.service"


def fake(programs, name, failing="never"):
    """Returns a function that lists the calls so far."""
    calls = programs / "calls"
    calls.write_text("")
    (programs / name).write_text(
        f'#!/bin/sh\necho "$*" >> "{calls}"\n'
        f'case "$*" in *{failing}*) echo "it went wrong" >&2; exit 1;; esac\n'
    )
    (programs / name).chmod(0o755)
    return lambda: calls.read_text().splitlines()


def test_enable_writes_the_unit_and_starts_it(sprag, programs, unit, home, monkeypatch):
    calls = fake(programs, "systemctl")
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", "profile")
    monkeypatch.setenv("SPRAG_STATE_DIR", str(home / "state"))
    monkeypatch.setenv("ANTHROPIC_API_KEY", "private")
    assert sprag("daemon", "enable").code == 0
    text = unit.read_text()
    assert f'Environment="CLAUDE_CONFIG_DIR={home}/project/profile"' in text
    assert f'Environment="SPRAG_STATE_DIR={home}/state"' in text
    assert "SPRAG_CONFIG_DIR=" in text
    assert "private" not in text
    assert calls()[-2:] == ["--user daemon-reload", "--user enable --now sprag.service"]
    assert sprag("daemon", "status", "--json").json["enabled"]


def test_disable_stops_the_service_and_removes_the_unit(sprag, programs, unit):
    calls = fake(programs, "systemctl")
    sprag("daemon", "enable")
    assert sprag("daemon", "disable").code == 0
    assert calls()[-2:] == ["--user disable --now sprag.service", "--user daemon-reload"]
    assert not unit.exists()
    assert "not set to start" in sprag("daemon", "disable").out


def test_disable_works_when_the_manager_is_gone(sprag, programs, unit):
    fake(programs, "systemctl")
    sprag("daemon", "enable")
    link = unit.parent / "default.target.wants" / unit.name
    link.parent.mkdir()
    link.symlink_to(unit)
    (programs / "systemctl").unlink()
    assert sprag("daemon", "disable").code == 0
    assert not unit.exists()
    assert not link.is_symlink()


@pytest.mark.parametrize("is_installed", [False, True])
def test_without_a_manager_enable_points_to_start(sprag, programs, home, is_installed):
    if is_installed:
        fake(programs, "systemctl", failing="user")
    before = set(home.rglob("*"))
    ran = sprag("daemon", "enable")
    assert ran.code == 1
    assert "sprag daemon start" in ran.err
    assert service.manager() is None
    assert set(home.rglob("*")) == before


def test_a_service_that_fails_to_start_is_taken_back(sprag, programs, unit):
    fake(programs, "systemctl", failing="enable")
    ran = sprag("daemon", "enable")
    assert ran.code == 1
    assert "it went wrong" in ran.err
    assert not unit.exists()


def test_a_failed_enable_keeps_the_earlier_unit(sprag, programs, unit):
    fake(programs, "systemctl", failing="enable")
    unit.parent.mkdir(parents=True)
    unit.write_text("earlier")
    assert sprag("daemon", "enable").code == 1
    assert unit.read_text() == "earlier"


def test_dry_runs_show_the_diff_and_change_nothing(sprag, programs, unit):
    calls = fake(programs, "systemctl")
    assert "+ExecStart=" in sprag("daemon", "enable", "--dry-run").out
    assert not unit.exists()
    assert calls() == ["--user show-environment"]
    sprag("daemon", "enable")
    assert "-ExecStart=" in sprag("daemon", "disable", "--dry-run").out
    assert unit.exists()


def test_macos_gets_a_launchd_agent(programs, home, monkeypatch):
    calls = fake(programs, "launchctl")
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "한글 & <more>"))
    path = service.enable().path
    agent = plistlib.loads(path.read_bytes())
    assert path.parent == home / "Library" / "LaunchAgents"
    assert agent["ProgramArguments"][:5] == [sys.executable, "-E", "-P", "-m", "sprag.daemon"]
    assert agent["EnvironmentVariables"]["CLAUDE_CONFIG_DIR"] == str(home / "한글 & <more>")
    assert calls()[-1] == f"bootstrap gui/{os.getuid()} {path}"
    service.disable()
    assert calls()[-1] == f"bootout gui/{os.getuid()}/{agent['Label']}"
    assert not path.exists()


@pytest.mark.skipif(ANALYZE is None, reason="systemd-analyze is not installed")
@pytest.mark.parametrize("name", ODD_NAMES)
def test_systemd_accepts_the_unit(home, name):
    python = home / name / "python"
    python.parent.mkdir()
    python.symlink_to(sys.executable)
    unit = home / "sprag.service"
    unit.write_bytes(systemd_unit([str(python), "-m", "sprag.daemon"], {"FOLDER": f"/{name}"}))
    ran = spawn(
        [ANALYZE, "verify", "--user", "--man=no", str(unit)], env={"XDG_RUNTIME_DIR": str(home)}
    )
    assert ran.code == 0, ran.err
    assert "sprag.service" not in ran.out + ran.err


def test_a_value_cannot_break_out_of_its_line():
    unit = systemd_unit(["/python", "$x"], {"A": '5% "b"\nUser=root'}).decode()
    assert 'Environment="A=5%% \\"b\\"\\x0aUser=root"\n' in unit
    assert 'ExecStart="/python" "$$x"\n' in unit


@pytest.mark.parametrize(("refusals", "code", "attempts"), [(2, 0, 3), (5, 1, 6), (99, 1, 8)])
def test_launchd_is_asked_again_and_so_is_the_undo(
    sprag, programs, monkeypatch, refusals, code, attempts
):
    calls = fake(programs, "launchctl")
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(service, "LAUNCHD_WAITS", (0, 0, 0))
    agent = service.enable().path
    agent.write_text("earlier")
    count = programs / "count"
    count.write_text("0\n")
    with (programs / "launchctl").open("a") as script:
        script.write(
            f'[ "$1" = bootstrap ] || exit 0\nread n < "{count}"; echo $((n + 1)) > "{count}"\n'
            f'[ "$n" -ge {refusals} ] || {{ echo "Bootstrap failed: 5" >&2; exit 5; }}\n'
        )
    ran = sprag("daemon", "enable")
    assert (ran.code, int(count.read_text())) == (code, attempts)
    assert calls()[-1].startswith("bootstrap")
    assert ("Bootstrap failed: 5" in ran.err) == (agent.read_text() == "earlier") == bool(code)
