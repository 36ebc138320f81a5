"""Worktrees and plugin folders. Each layout is put to the audit, and to the real client."""

import os
import shutil
import subprocess

import pytest
from auditing import handler, on, write
from systems import needs_git, unix_only

from sprag.audit.run import audit_live

shares_local = unix_only("on Windows the client reads no other folder's local settings")


def says(word):
    return on("SessionStart", handler(f'echo {word} >> "$HOME/ran"'))


def git(folder, *words):
    who = ("-c", "user.name=a", "-c", "user.email=a@b")
    subprocess.run(["git", *who, "-C", folder, *words], check=True, capture_output=True)


def plugin(folder, name, word):
    write(folder / ".claude-plugin/plugin.json", {"name": name})
    write(folder / "hooks/hooks.json", says(word))


@pytest.fixture(params=["audit", pytest.param("client", marks=pytest.mark.client)])
def running(request, home, monkeypatch):
    def by_audit(folder, env=None):
        for name, value in (env or {}).items():
            monkeypatch.setenv(name, value)
        hooks = audit_live(folder).hooks
        return sorted(hook.action.split()[1] for hook in hooks if hook.state == "runs")

    def by_client(folder, env=None):
        client = request.getfixturevalue("client")
        client.drive(["true"], cwd=folder)  # This trusts the folder.
        if env:
            client.run(["hi"], cwd=folder, env=env)  # A seed is taken up for the next session.
        write(home / "ran", "")
        client.command("--init-only", cwd=folder, env=env)
        return sorted((home / "ran").read_text().split())

    return by_audit if request.param == "audit" else by_client


@pytest.fixture
def checkouts(home, project):
    git(project, "init")
    git(project, "commit", "--allow-empty", "-m", "a")
    git(project, "worktree", "add", home / "tree")
    git(home, "clone", "--bare", project, "bare.git")
    git(home / "bare.git", "worktree", "add", home / "of-bare")
    (home / "forged").mkdir()
    shutil.copy(home / "tree/.git", home / "forged/.git")
    for name in ("project", "tree", "tree/sub", "bare.git", "of-bare", "forged"):
        write(home / name / ".claude/settings.local.json", says(name))


@pytest.mark.parametrize(
    ("folder", "runs"),
    [
        ("tree", ["project", "tree"]),
        ("tree/sub", ["project", "tree/sub"]),
        ("of-bare", ["of-bare"]),
        ("forged", ["forged"]),
    ],
)
@shares_local
def test_a_worktree_gets_the_main_checkouts_local_settings(running, checkouts, home, folder, runs):
    assert running(home / folder) == runs


@shares_local
def test_the_main_checkouts_local_settings_win(running, checkouts, home, project):
    write(project / ".claude/settings.local.json", says("main") | {"disableAllHooks": False})
    write(home / "tree/.claude/settings.local.json", {"disableAllHooks": True})
    assert running(home / "tree") == ["main"]


@needs_git
def test_a_home_folder_under_git_has_no_local_settings_to_share(running, home, project):
    git(home, "init")
    write(home / ".claude/settings.local.json", says("home"))
    assert running(project) == []


@shares_local
def test_a_worktrees_link_to_the_main_checkouts_file_is_no_error(checkouts, home, project):
    link = home / "tree/.claude/settings.local.json"
    link.unlink()
    link.symlink_to(project / ".claude/settings.local.json")
    report = audit_live(home / "tree")
    assert (report.unread, len(report.hooks)) == ({}, 1)


def test_a_projects_skills_folder_holds_plugins(running, home, project, settings_path):
    for name in ("own", "off", "both"):
        plugin(project / ".claude/skills" / name, name, name)
    plugin(home / ".claude/skills/other", "both", "users")
    write(settings_path, {"enabledPlugins": {"off@skills-dir": False}})
    assert running(project) == ["own", "users"]


def market(folder, **entry):
    listing = {"name": "m", "owner": {"name": "o"}, "plugins": [{"name": "a", **entry}]}
    write(folder / ".claude-plugin/marketplace.json", listing)


def known(folder, source, location):
    record = {"source": source, "installLocation": location, "lastUpdated": "2026-01-01T00:00:00Z"}
    write(folder / "known_marketplaces.json", {"m": record})


@pytest.mark.parametrize("place", ["environment", "user", "project"])
def test_the_plugin_folder_can_be_moved(running, home, project, settings_path, place):
    plugin(home / "market/a", "a", "moved")
    market(home / "market", source="./a")
    source = {"source": "directory", "path": str(home / "market")}
    known(home / "moved", source, source["path"])
    env = {"CLAUDE_CODE_PLUGIN_CACHE_DIR": str(home / "moved")}
    write(settings_path, {"enabledPlugins": {"a@m": True}, "env": env if place == "user" else {}})
    write(project / ".claude/settings.json", {"env": env if place == "project" else {}})
    runs = running(project, env if place == "environment" else None)
    assert runs == ([] if place == "project" else ["moved"])


@pytest.mark.parametrize("versions", [["1.0.0"], ["1.0.0", "2.0.0"]])
def test_a_seed_folder_adds_plugins(running, home, project, settings_path, versions):
    seed, source = home / "seed", {"source": "github", "repo": "o/m"}
    market(seed / "marketplaces/m", source=source, version="1.0.0")
    known(seed, source, "/where/it/was/built")
    for version in versions:
        plugin(seed / "cache/m/a" / version, "a", version)
    write(settings_path, {"enabledPlugins": {"a@m": True}})
    env = {"CLAUDE_CODE_PLUGIN_SEED_DIR": f"{home}/none{os.pathsep}{seed}"}
    assert running(project, env) == ["1.0.0"]
