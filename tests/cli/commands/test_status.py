"""`sprag status`, `apply` and `doctor`."""

import json
import shutil
import sys

import pytest
from running import registered_handlers, spawn, spawn_sprag

from sprag.config import hook_commands, paths


def test_status_of_a_new_home_writes_nothing(sprag, home):
    found = sprag("status", "--json").json
    assert (found["version"], found["drift"], found["daemon"]["running"]) == (1, False, False)
    assert {pack["state"] for pack in found["packs"].values()} == {"undecided"}
    assert list(home.rglob("*")) == [home / "project"]


def test_pack_status_shows_state_decider_cost_source_and_registration(sprag, settings_path):
    sprag("korean", "on")
    shown = sprag("korean").out
    assert shown == sprag("korean", "status").out
    for fact in ("on (decided by you)", "tokens", "KatFishNet", "registered", "block: errors"):
        assert fact in shown
    settings_path.write_text("{}")
    assert "hooks are missing" in sprag("korean").out
    assert sprag("korean", "status", "--json").json["registered"] is False


def test_hooks_in_a_file_that_the_client_ignores_are_not_registered(sprag, settings_path):
    sprag("korean", "on")
    settings_path.write_text(json.dumps(json.loads(settings_path.read_text()) | {"model": 3}))
    assert "ignores all of" in sprag("status").out


def test_apply_repairs_the_drift_that_status_shows(sprag, settings_path):
    sprag("korean", "on")
    whole = json.loads(settings_path.read_text())
    settings_path.write_text("{}")
    assert sprag("status", "--json").json["drift"] is True
    assert "sprag apply" in sprag("status").out
    assert "+++" in sprag("apply", "--dry-run").out and settings_path.read_text() == "{}"
    assert sprag("apply").code == 0
    assert json.loads(settings_path.read_text()) == whole
    assert sprag("status", "--json").json["drift"] is False


def test_apply_is_not_offered_for_a_file_that_it_cannot_read(sprag, settings_path):
    sprag("korean", "on")
    settings_path.write_text("{,")
    (problem,) = sprag("status", "--json").json["problems"]
    assert "line 1" in problem and "sprag apply" not in problem


def test_apply_does_not_bring_back_a_deleted_project(sprag, project, home, monkeypatch):
    sprag("korean", "on", "--scope", "local")
    monkeypatch.chdir(home)
    shutil.rmtree(project)
    assert sprag("apply").code == 0 and not project.exists()
    assert sprag("status", "--json").json["drift"] is False


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the choices are in that folder")
def test_a_lost_state_folder_costs_nothing_but_the_history(sprag, settings_path):
    settings_path.write_text('{"model": "opus"}')
    sprag("korean", "on")
    shutil.rmtree(paths.state_folder())
    assert sprag("status", "--json").json["drift"] is False
    sprag("korean", "off")
    assert settings_path.read_text() == '{"model": "opus"}'


def test_status_in_a_cp949_console(sprag):
    sprag("bern", "on")
    for words in (["status"], ["bern"], ["bern", "show"], ["--help"], ["bern", "--help"]):
        ran = spawn_sprag(*words, env={"PYTHONIOENCODING": "cp949"})
        assert (ran.code, ran.err) == (0, "")


def test_doctor_runs_only_our_hooks_and_spares_the_ledger(sprag, settings_path, project):
    theirs = {"type": "command", "command": f"touch {project}/ran"}
    settings = {"hooks": {"SessionStart": [{"hooks": [theirs]}]}, "statusLine": theirs}
    settings_path.write_text(json.dumps(settings))
    sprag("install", "--with", "korean", "--with", "bern"), sprag("statusline", "on")
    ran = sprag("doctor", "--json")
    assert ran.code == 0, ran.out
    fired = {(p["pack"], p["event"]) for p in ran.json["probes"] if p["fires"]}
    assert len(fired) == 12
    assert not (project / "ran").exists()
    assert not (paths.state_folder() / "ledger").exists()


def test_doctor_fails_on_a_missing_hook_and_runs_no_look_alike(sprag, settings_path, project):
    sprag("cohesion", "on")
    impostor = project / "python"
    impostor.write_text("#!/bin/sh\ntouch ran\n")
    impostor.chmod(0o755)
    ours, theirs = (json.dumps(str(path))[1:-1] for path in (sys.executable, impostor))
    settings_path.write_text(settings_path.read_text().replace(ours, theirs))
    ran = sprag("doctor")
    assert ran.code == 1 and "FAILED" in ran.out and "sprag apply" in ran.out
    assert not (project / "ran").exists()
    sprag("apply")
    assert registered_handlers(settings_path)["SessionStart"][0]["command"] == sys.executable


def test_doctor_runs_the_handler_that_switches_a_pack_on(sprag, settings_path):
    settings_path.write_text('{"enabledPlugins": {"sprag@sprag": true}}')
    sprag("cohesion", "on")
    ran = sprag("doctor", "--json")
    assert ran.code == 0, ran.out
    assert {probe["pack"] for probe in ran.json["probes"]} == {"bern", "cohesion"}


def test_a_throwaway_environment_is_pointed_out(sprag, monkeypatch):
    assert not hook_commands.is_throwaway()
    monkeypatch.setattr(sys, "prefix", "/home/a/.cache/uv/archive-v0/abc")
    assert "uv tool install" in sprag("korean", "on").out


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    ("redirect", "code", "lines"), [(">&-", 0, 0), (">/dev/full", 1, 2)], ids=["closed", "full"]
)
def test_output_that_cannot_be_written_is_no_crash(redirect, code, lines):
    ran = spawn(["sh", "-c", f'"$0" -m sprag status {redirect}', sys.executable])
    assert (ran.code, len(ran.err.splitlines())) == (code, lines)
