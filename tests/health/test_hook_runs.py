import json
import os
import re
import time
from datetime import UTC, datetime

import pytest
from running import path_with_sprag
from systems import BARE_PATH, python_program

from sprag.config import paths


@pytest.fixture
def client_version(tmp_path, monkeypatch):
    def install(version):
        python_program(tmp_path / "bin", "claude", f"print('{version} (Claude Code)')")
        monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{BARE_PATH}")

    return install


@pytest.fixture
def session(home, project):
    """Leaves the transcript of a session that starts `after` seconds from now."""

    def leave(name, *, after=1, **fields):
        folder = home / ".claude/projects" / re.sub("[^A-Za-z0-9]", "-", str(project))
        folder.mkdir(parents=True, exist_ok=True)
        started = datetime.fromtimestamp(time.time() + after, UTC).isoformat()
        row = {"cwd": str(project), "timestamp": started, "version": "2.1.358", **fields}
        (folder / f"{name}.jsonl").write_text(f'{{"type": "mode"}}\n{json.dumps(row)}\n')

    return leave


def problems(sprag):
    return " ".join(sprag("status", "--json").json["problems"])


def test_status_shows_a_real_run_and_not_the_doctors(sprag, hook):
    sprag("bern", "on")
    assert sprag("doctor").code == 0
    assert sprag("status", "--json").json["last_hook_run"] is None
    assert re.search("Last hook run +never", sprag("status").out)
    assert not hook("UserPromptSubmit", prompt="List the files.").out
    ran = datetime.fromisoformat(sprag("status", "--json").json["last_hook_run"])
    assert ran.astimezone().strftime("%Y-%m-%d %H:%M") in sprag("status").out


@pytest.mark.parametrize("version", ["2.1.138", "1.0.200", "2.0.999"])
def test_an_old_client_is_named(sprag, client_version, version):
    client_version(version)
    assert "2.1.139" in sprag("korean", "on").out
    assert version in problems(sprag) and "NOT RUNNING" in sprag("status").out
    assert sprag("doctor").code == 1


@pytest.mark.parametrize("version", ["2.1.139", "2.1.1000", "3.0.0-beta", "unknown"])
def test_any_other_client_is_no_problem(sprag, client_version, version):
    client_version(version)
    sprag("korean", "on")
    assert not problems(sprag) and sprag("doctor").code == 0


def test_doctor_asks_for_the_version_even_after_a_run(sprag, hook, client_version):
    sprag("korean", "on"), hook("SessionStart.startup")
    client_version("2.1.138")
    assert "2.1.139" in sprag("doctor").out


def test_a_client_in_the_current_folder_is_not_run(sprag, project, monkeypatch):
    python_program(project, "claude", "open('ran', 'w')")
    monkeypatch.setenv("PATH", ".")
    sprag("korean", "on"), sprag("doctor")
    assert not (project / "ran").exists()


def test_a_session_in_which_no_hook_ran_is_a_problem_whatever_the_cause(sprag, hook, session):
    sprag("korean", "on"), hook("SessionStart.startup", session_id="earlier")
    session("mute")
    assert "did not run sprag's hooks" in problems(sprag) and sprag("doctor").code == 1
    hook("UserPromptSubmit", session_id="mute")
    assert not problems(sprag)


def test_a_run_of_an_earlier_release_counts(sprag, hook, session):
    sprag("korean", "on"), session("older")
    hook("SessionStart.startup", session_id="older")
    (paths.state_folder() / "ledger/v1/older/ran").unlink()
    assert sprag("status", "--json").json["last_hook_run"] and not problems(sprag)


def test_the_path_is_suspected_only_for_entries_that_use_it(sprag, session, monkeypatch):
    monkeypatch.setenv("PATH", path_with_sprag())
    for form in ("--portable", "--no-portable"):
        sprag("korean", "on", form), session("mute")
        assert "did not run sprag's hooks" in problems(sprag)
        assert ("PATH" in problems(sprag)) == (form == "--portable")


def test_the_transcript_names_an_old_client_that_is_not_on_the_path(sprag, session):
    sprag("korean", "on")
    session("old", version="2.1.138")
    assert "2.1.139" in problems(sprag)


@pytest.mark.parametrize(
    "fields", [{"after": -60}, {"cwd": "/other"}, {"timestamp": 5}, {"timestamp": "soon"}]
)
def test_a_session_that_proves_nothing_is_no_problem(sprag, session, fields):
    sprag("korean", "on")
    session("any", **fields)
    assert not problems(sprag)
