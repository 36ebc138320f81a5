"""What `--agent` writes, and that it can all be taken back."""

import json
import os

import pytest
from other_agents import (
    THEIR_GROUP,
    THEIR_HANDLER,
    both_agents,
    has_ours,
    hook_file,
    load,
    save,
    start_session,
)
from systems import has_mode, needs_symlinks

from sprag.clients.claude.own_entries import handler_words
from sprag.clients.registry import client
from sprag.config import paths
from sprag.config.agent_entries import offered_by, our_handlers
from sprag.config.choices import read_choices
from sprag.config.targets import read_agent_targets, read_targets
from sprag.config.uninstall import delete_stored

THEIRS = {
    "codex": {"description": "내 훅", "hooks": {"Stop": [THEIR_GROUP], "PreToolUse": []}},
    "copilot": {"hooks": {"Stop": [THEIR_HANDLER]}},
}
FORMS = {
    "minified": lambda text: json.dumps(json.loads(text), separators=(",", ":")).encode(),
    "tabs and CRLF": lambda text: text.replace("   ", "\t").replace("\n", "\r\n").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: f"\ufeff{text}\r\n".encode("utf-16-le"),
    "blank": lambda text: b" \n",
    "only a BOM": lambda text: "".encode("utf-8-sig"),
    "empty object": lambda text: b"{ }",
    "empty hooks": lambda text: b'{"hooks": {\n}}',
}


@both_agents
@pytest.mark.parametrize("form", FORMS)
def test_a_users_file_works_while_on_and_comes_back_exactly(sprag, agent, form):
    original = FORMS[form](json.dumps(THEIRS[agent], indent=3, ensure_ascii=False))
    path = save(hook_file(agent), original)
    assert sprag("cohesion", "on", "--agent", agent).code == 0
    written = json.loads(path.read_bytes().decode("utf-8"))
    assert len(our_handlers(written)) == len(client(agent).events)
    assert written.items() >= client(agent).file_keys.items()
    if b"theirs" in original.replace(b"\0", b""):
        assert written["hooks"]["Stop"][0] == THEIRS[agent]["hooks"]["Stop"][0]
    assert sprag("cohesion", "off", "--agent", agent).code == 0
    assert path.read_bytes() == original


def test_a_mark_is_not_put_back_on_a_file_that_was_edited_since(sprag):
    path = save(hook_file("codex"), b"\xef\xbb\xbf{}")
    assert "byte order mark" in sprag("cohesion", "on", "--agent", "codex").out
    save(path, load(path) | {"description": "mine"})
    sprag("cohesion", "off", "--agent", "codex")
    assert path.read_bytes() == b'{"description": "mine"}'


@both_agents
def test_a_mark_that_an_editor_adds_is_drift(sprag, agent):
    sprag("cohesion", "on", "--agent", agent)
    good = hook_file(agent).read_bytes()
    save(hook_file(agent), b"\xef\xbb\xbf" + good)
    status = sprag("status", "--json").json
    assert "byte order mark" in status["problems"][0]
    assert not status["agents"][agent]["packs"]["cohesion"]["registered"]
    sprag("apply")
    assert hook_file(agent).read_bytes() == good


@both_agents
@pytest.mark.parametrize("scope", ["user", "project"])
@pytest.mark.parametrize("undo", ["off", "uninstall"])
def test_what_sprag_made_goes_away(sprag, home, project, agent, scope, undo):
    options = ("--agent", agent, "--scope", scope)
    sprag("cohesion", "on", *options)
    assert has_ours(hook_file(agent, scope))
    ran = sprag("uninstall") if undo == "uninstall" else sprag("cohesion", "off", *options)
    assert ran.code == 0
    assert not (home / f".{agent}").exists() and os.listdir(project) == []
    assert not sprag("status", "--json").json["drift"]


def test_copilots_version_stays_with_a_hook_that_the_user_added(sprag):
    sprag("cohesion", "on", "--agent", "copilot")
    file = load(path := hook_file("copilot"))
    file["hooks"]["Stop"].append(THEIR_HANDLER)
    save(path, file)
    sprag("uninstall")
    assert load(path) == {"version": 1, "hooks": {"Stop": [THEIR_HANDLER]}}


@both_agents
def test_the_entries_are_the_same_whatever_is_on(sprag, agent):
    sprag("cohesion", "on", "--agent", agent)
    first = hook_file(agent).read_bytes()
    for words in (
        f"cohesion on --agent {agent}",
        f"korean on --agent {agent}",
        "korean lint off",
        "korean reply off",
        f"cohesion off --agent {agent}",
        "bern on --portable",
        "apply",
    ):
        assert sprag(*words.split()).code == 0
        assert hook_file(agent).read_bytes() == first, words


@both_agents
def test_claude_code_is_left_alone(sprag, home, agent):
    for words in (f"korean on --agent {agent} --portable", "korean lint warn", "apply", "doctor"):
        assert "Claude" not in sprag(*words.split()).out
    assert not (home / ".claude").exists() and read_targets() == []
    assert not (paths.state_folder() / "review").exists()
    sprag("cohesion", "on")
    states = {name: pack["state"] for name, pack in sprag("status", "--json").json["packs"].items()}
    assert states == {"korean": "undecided", "bern": "undecided", "cohesion": "on"}
    assert all("args" in handler for handler in our_handlers(load(home / ".claude/settings.json")))
    for command in ("audit", "hooks", "review"):
        assert f".{agent}" not in sprag(command, "--json").out


def test_claude_codes_broken_file_troubles_no_one_who_does_not_use_it(sprag, settings_path):
    save(settings_path, b"{broken")
    for words in ("cohesion on --agent codex", "status", "apply", "uninstall"):
        ran = sprag(*words.split())
        assert ran.code == 0 and "Claude" not in ran.out + ran.err, words


def test_claude_codes_lock_is_not_taken(sprag):
    lock = hook_file("codex").with_name("hooks.json.lock")
    lock.mkdir(parents=True)
    os.utime(lock, (0, 0))
    sprag("cohesion", "on", "--agent", "codex")
    sprag("restore", sprag("history", "--json").json["snapshots"][-1]["id"])
    assert os.listdir(lock.parent) == [lock.name]


@both_agents
def test_a_moved_home_is_found_again_without_its_variable(sprag, home, monkeypatch, agent):
    with monkeypatch.context() as moved:
        moved.setenv(client(agent).home_variable, str(home / "다른 곳"))
        sprag("cohesion", "on", "--agent", agent)
        sprag("korean", "on", "--agent", agent)
        path = hook_file(agent)
    assert path.is_relative_to(home / "다른 곳")
    (file,) = sprag("status", "--json").json["agents"][agent]["files"]
    assert file["path"] == str(path)
    path.unlink()
    sprag("apply")
    sprag("korean", "off", "--agent", agent)
    assert has_ours(path) and not (home / f".{agent}").exists()
    sprag("cohesion", "off", "--agent", agent)
    assert not (home / "다른 곳").exists()


@both_agents
def test_portable_entries_name_the_agent_and_the_packs(sprag, agent):
    sprag("korean", "on", "--agent", agent, "--portable")
    sprag("bern", "on", "--agent", agent)
    for handler in our_handlers(load(hook_file(agent))):
        words = handler_words(handler)
        assert (
            words[:2] + words[3:] == f"sprag hook --agent {agent} --with bern --with korean".split()
        )
    sprag("bern", "on", "--agent", agent, "--no-portable")
    assert offered_by(our_handlers(load(hook_file(agent)))) == set()
    assert not sprag("status", "--json").json["drift"]


@both_agents
def test_a_colleagues_entries_stay_until_their_pack_is_switched_off_there(sprag, agent):
    options = ("--agent", agent, "--scope", "project")
    sprag("bern", "on", *options)
    delete_stored()  # This is now another machine.
    sprag("korean", "on", *options)
    path = hook_file(agent, "project")
    assert offered_by(our_handlers(load(path))) == {"bern", "korean"}
    sprag("korean", "off", *options)
    sprag("bern", "off", "--agent", agent)
    assert offered_by(our_handlers(load(path))) == {"bern"}
    sprag("bern", "off", *options)
    assert load(path) == {} if agent == "codex" else not path.exists()


def test_purge_leaves_nothing_of_the_agents(sprag):
    sprag("cohesion", "on", "--agent", "codex")
    start_session(sprag, "codex")
    sprag("uninstall", "--purge")
    assert not paths.state_folder().exists()


@needs_symlinks
def test_a_link_and_the_mode_stay(sprag, home):
    real = save(home / "dotfiles" / "hooks.json", THEIRS["codex"])
    real.chmod(0o640)
    original = real.read_bytes()
    hook_file("codex").parent.mkdir()
    hook_file("codex").symlink_to(real)
    sprag("cohesion", "on", "--agent", "codex")
    assert has_ours(real)
    sprag("uninstall")
    assert hook_file("codex").is_symlink() and real.read_bytes() == original
    assert has_mode(real, 0o640)


@needs_symlinks
@both_agents
def test_a_projects_link_to_the_outside_needs_the_flag(sprag, home, agent):
    outside = save(home / "outside.json", b"{}")
    (link := hook_file(agent, "project")).parent.mkdir(parents=True)
    link.symlink_to(outside)
    words = ("cohesion", "on", "--agent", agent, "--scope", "project")
    assert "--follow-links" in sprag(*words).err and outside.read_bytes() == b"{}"
    assert sprag(*words, "--follow-links").code == 0 and has_ours(outside)
    sprag("uninstall")
    assert outside.read_bytes() == b"{}"


@needs_symlinks
def test_a_link_to_claude_codes_settings_is_refused(sprag, settings_path):
    save(settings_path, b"{}")
    hook_file("codex").parent.mkdir()
    hook_file("codex").symlink_to(settings_path)
    assert "Claude Code's settings" in sprag("cohesion", "on", "--agent", "codex").err
    assert settings_path.read_bytes() == b"{}"


@both_agents
def test_a_read_only_file_gets_a_block_that_works_and_no_other_agent_is_changed(
    sprag, settings_path, agent
):
    path = save(hook_file(agent), b"{}")
    path.chmod(0o444)
    ran = sprag("cohesion", "on", "--agent", "claude", "--agent", agent)
    assert ran.code == 1 and path.read_bytes() == b"{}"
    assert not settings_path.exists() and not read_choices().agents
    path.chmod(0o644)
    save(path, ran.err[ran.err.index("{\n") :].encode())
    assert sprag("status", "--json").json["agents"][agent]["packs"]["cohesion"]["registered"]
    assert sprag("cohesion", "on", "--agent", agent, "--json").json["changed_files"] == []


def test_a_dry_run_shows_each_file_and_writes_nothing(sprag, home):
    ran = sprag("korean", "on", "--agent", "codex", "--agent", "copilot", "--dry-run")
    assert all(f"+++ {hook_file(agent)}" in ran.out for agent in ("codex", "copilot"))
    assert [path for path in home.rglob("*") if path.is_file()] == []


def test_choices_that_were_written_by_hand_are_applied(sprag, project):
    text = f"""\
        agents.codex.packs.Cohesion = "on"
        agents.copilot.projects.'{project / "."}'.cohesion = "on"
        agents.copilot.pack = 1
        agents.eliza = 1
    """
    save(paths.choices_file(), text.encode())
    problems = " ".join(sprag("status", "--json").json["problems"])
    assert "`agents.copilot.pack` is not" in problems and "`agents.eliza` is not" in problems
    sprag("apply")
    assert has_ours(hook_file("codex")) and has_ours(hook_file("copilot", "project"))
    sprag("cohesion", "off", "--agent", "codex")
    assert 'Cohesion = "off"' in paths.choices_file().read_text()


def test_version_1_of_the_record_opens(home):
    entry = {"scope": "user", "project": None, "chip": False, "inherited_line": None}
    entry |= {"path": str(home / "moved" / "hooks.json"), "allowed_link": ""}
    entries = [entry | {"agent": "codex"}, entry | {"agent": "of-a-later-release"}]
    save(paths.state_folder() / "agent-targets.json", {"version": 1, "targets": entries})
    (target,) = read_agent_targets()
    assert (target.agent, target.path) == ("codex", home / "moved" / "hooks.json")
