"""What `status`, `doctor` and the other reports say about Codex and Copilot."""

import os

import pytest
from other_agents import (
    APPROVAL,
    add_their_group,
    both_agents,
    hook_file,
    load,
    save,
    start_session,
)
from running import path_with_sprag

from sprag.clients.registry import client
from sprag.config import paths
from sprag.config.uninstall import delete_stored
from sprag.core import agent_runs


def status_of(sprag, agent):
    return sprag("status", "--json").json["agents"].get(agent)


def test_only_a_real_run_ends_the_approval_step(sprag):
    sprag("cohesion", "on", "--agent", "codex")
    assert sprag("doctor").code == 0
    assert not status_of(sprag, "codex")["has_run"]
    assert APPROVAL in sprag("status").out and APPROVAL in sprag("cohesion", "status").out
    start_session(sprag, "codex")
    status = sprag("status", "--json").json
    assert status["agents"]["codex"]["has_run"] and status["agents"]["codex"]["last_hook_run"]
    assert status["problems"] == [] and status["last_hook_run"] is None


@pytest.mark.parametrize(("position", "stays_approved"), [(0, False), (1, True)])
def test_a_run_counts_until_our_entries_move(sprag, position, stays_approved):
    sprag("cohesion", "on", "--agent", "codex")
    start_session(sprag, "codex")
    sprag("bern", "on", "--agent", "codex")
    add_their_group(hook_file("codex"), position)
    assert status_of(sprag, "codex")["has_run"] == stays_approved
    assert (APPROVAL in sprag("status").out) != stays_approved


@both_agents
def test_a_projects_file_needs_a_run_of_its_own(sprag, agent, monkeypatch):
    monkeypatch.setenv("PATH", path_with_sprag())
    sprag("cohesion", "on", "--agent", agent)
    sprag("bern", "on", "--agent", agent, "--scope", "project")
    start_session(sprag, agent)
    (step,) = status_of(sprag, agent)["steps"]
    assert str(hook_file(agent, "project")) in step and "trust the folder" in step
    start_session(sprag, agent, "--with", "bern")
    assert status_of(sprag, agent)["steps"] == []


def runs_by_file(sprag, agent):
    return {file["path"]: file["has_run"] for file in status_of(sprag, agent)["files"]}


@both_agents
@pytest.mark.parametrize("form", ["--portable", "--no-portable"])
def test_a_run_of_a_projects_entry_does_not_count_for_your_own_file(sprag, agent, form):
    sprag("cohesion", "on", "--agent", agent, form)
    sprag("bern", "on", "--agent", agent, "--scope", "project")
    start_session(sprag, agent, "--with", "bern")
    own, shared = (str(hook_file(agent, scope)) for scope in ("user", "project"))
    assert runs_by_file(sprag, agent) == {own: False, shared: True}


@both_agents
@pytest.mark.parametrize("form", ["--portable", "--no-portable"])
def test_each_home_needs_a_run_of_its_own(sprag, home, monkeypatch, agent, form):
    variable, usual = client(agent).home_variable, str(hook_file(agent))
    sprag("cohesion", "on", "--agent", agent, form)
    monkeypatch.setenv(variable, str(home / "work"))
    sprag("cohesion", "on", "--agent", agent)
    start_session(sprag, agent, *(["--with", "cohesion"] if form == "--portable" else []))
    second = str(hook_file(agent))
    assert runs_by_file(sprag, agent) == {second: True}
    monkeypatch.delenv(variable)
    assert runs_by_file(sprag, agent) == {usual: False, second: True}


def test_copilots_run_of_claude_codes_entries_counts_only_in_that_project(sprag, home, project):
    (home / ".copilot").mkdir()
    (other := home / "other").mkdir()
    key = agent_runs.entry_key(str(hook_file("copilot")), ["cohesion"], str(other))
    agent_runs.note_run(str(paths.state_folder()), "copilot", [key], is_borrowed=True)
    for folder in (project, other):
        os.chdir(folder)
        sprag("cohesion", "on", "--scope", "project")
        assert status_of(sprag, "copilot")["has_run"] == (folder == other)


@pytest.mark.parametrize("before", [[], ["bern", "off"]])
def test_suggested_commands_name_the_only_agent_in_use(sprag, before):
    sprag("bern", "on", "--agent", "codex")
    sprag(*before or ["status"])
    for words in ("korean", "korean stats", "korean reply", "korean lint warn"):
        said = " ".join(sprag(*words.split()).out.split())
        assert "`sprag korean on --agent codex`" in said and "Claude" not in said


def test_on_without_the_agent_says_where_it_is_not_on(sprag):
    sprag("bern", "on", "--agent", "codex")
    said = sprag("korean", "on").out
    assert "is on in Claude Code" in said and "`sprag korean on --agent codex`" in said
    assert "not on in" not in sprag("bern", "on").out


def test_status_says_who_decided(sprag, monkeypatch):
    monkeypatch.setenv("LANG", "ko_KR.UTF-8")
    for words, by in (
        ("install", "locale"),
        ("install", "locale"),
        ("korean on", "user"),
        ("korean on --scope project", "project"),
    ):
        sprag(*words.split(), "--agent", "codex")
        assert status_of(sprag, "codex")["packs"]["korean"]["decided_by"] == by


def test_someone_who_uses_only_codex_hears_nothing_of_claude_code(sprag):
    said = sprag("install", "--with", "korean", "--agent", "codex").out
    said += sprag("install", "--agent", "codex").out
    assert "`sprag bern on --agent codex`" in said
    for words in ("status", "korean", "korean stats", "korean reply", "korean lint warn"):
        said += sprag(*words.split()).out
    for wrong in ("Claude", "hip", "No pack is on", "not on here", "`sprag korean on`"):
        assert wrong not in said


@both_agents
def test_a_colleagues_entries_show_only_to_someone_who_has_the_agent(sprag, agent):
    before = sprag("status").out
    sprag("cohesion", "on", "--agent", agent, "--scope", "project")
    delete_stored()
    assert sprag("status").out == before and status_of(sprag, agent) is None
    start_session(sprag, agent, "--with", "cohesion")
    pack = status_of(sprag, agent)["packs"]["cohesion"]
    assert (pack["state"], pack["decided_by"]) == ("on", "shared")
    assert "still calls sprag" in sprag("uninstall").out


def test_entries_that_codex_copied_from_claude_code_are_pointed_out(sprag, home):
    sprag("korean", "on", "--scope", "project")
    save(hook_file("codex", "project"), load(hook_file("claude", "project")))
    (home / ".codex").mkdir()
    said = " ".join(sprag("status").out.split())
    assert "for Claude Code. Run `sprag korean on --agent codex --scope project`" in said
    sprag("korean", "on", "--scope", "project", "--agent", "codex")
    assert load(hook_file("codex", "project"))["hooks"].keys() == client("codex").events.keys()
    assert "written for Claude Code" not in sprag("status").out


@both_agents
def test_a_file_that_has_become_unreadable_is_named_once(sprag, agent):
    sprag("cohesion", "on", "--agent", agent)
    good = hook_file(agent).read_bytes()
    save(hook_file(agent), good + b"// mine")
    (problem,) = sprag("status", "--json").json["problems"]
    assert f"{client(agent).title} ignores the whole file" in problem
    assert sprag("restore").code == 0 and hook_file(agent).read_bytes() == good


@both_agents
def test_doctor_runs_the_agents_hooks(sprag, agent):
    sprag("korean", "on", "--agent", agent)
    found = sprag("doctor", "--json").json
    assert found["ok"] and {probe["agent"] for probe in found["probes"]} == {agent}
    assert {"SessionStart", "PostToolUse", "Stop"} <= {p["event"] for p in found["probes"]}


@both_agents
def test_doctor_does_not_run_a_look_alike(sprag, agent):
    sprag("cohesion", "on", "--agent", agent)
    save(hook_file(agent), hook_file(agent).read_bytes().replace(b"-E", b"-i"))
    ran = sprag("doctor")
    assert ran.code == 1 and "no hook that starts this copy of sprag" in ran.out


def test_off_says_where_the_pack_is_still_on(sprag, project):
    sprag("cohesion", "on", "--agent", "claude", "--agent", "codex")
    sprag("cohesion", "on", "--agent", "copilot", "--scope", "project")
    os.chdir(project.parent)
    said = sprag("cohesion", "off").out
    assert "`sprag cohesion off --agent codex`" in said
    assert "`sprag cohesion off --scope project --agent copilot`" in said
    assert "still on in Claude" not in sprag("cohesion", "off", "--agent", "codex").out


@pytest.mark.parametrize("scope", ["local", "profile"])
def test_a_scope_that_the_agent_lacks_is_refused(sprag, home, scope):
    ran = sprag("cohesion", "on", "--agent", "claude", "--agent", "codex", "--scope", scope)
    assert ran.code == 2 and "--scope project" in " ".join(ran.err.split())
    assert [path for path in home.rglob("*") if path.is_file()] == []


def test_install_asks_once_for_all_agents_and_keeps_earlier_choices(sprag, monkeypatch):
    from sprag.cli.commands import install

    asked = []
    monkeypatch.setattr(install, "is_attended", lambda: True)
    monkeypatch.setattr(
        install, "ask", lambda text, *_, default: asked.append(text) or "bern" in text
    )
    for _ in range(2):
        sprag("install", "--agent", "codex", "--agent", "copilot")
    about_packs = [text.split()[1] for text in asked if text.startswith("Switch")]
    assert about_packs == ["korean", "bern", "cohesion"]
    found = sprag("install", "--agent", "codex", "--agent", "copilot", "--json").json
    assert found["packs_on"] == {"codex": ["bern"], "copilot": ["bern"]}


def test_the_locale_decides_for_an_agent_unless_the_pack_was_declined(sprag, monkeypatch):
    monkeypatch.setenv("LANG", "ko_KR.UTF-8")
    assert sprag("install", "--agent", "codex", "--json").json["packs_on"] == {"codex": ["korean"]}
    sprag("korean", "off")
    assert sprag("install", "--agent", "copilot", "--json").json["packs_on"] == {"copilot": []}
