import json
import os
import shutil
import time

import pytest
from reviewing import changes, denying, hooks, install_plugin, kinds, put, script
from running import payload
from settings_samples import load, save
from watching import THEIRS, alerts, eventually

from sprag.daemon import runtime, worker
from sprag.daemon.agenda import Agenda
from sprag.daemon.checks import review_alerts, settle

CHIP = "settings changed: sprag review"


@pytest.fixture
def next_pass(monkeypatch):
    """Acts as the loop does: there is a pass only if a file that it follows has changed."""
    agenda = Agenda()
    monkeypatch.setattr(settle, "MISSING_SECONDS", 0)

    def next_pass():
        is_needed = bool(agenda.is_due or agenda.changed(list(agenda.files)))
        if is_needed:
            result = worker.make_pass(agenda.request())
            assert not any("Unexpected error" in note for note in result.notes), result.notes
            agenda.take(result)
        return is_needed

    return next_pass


@pytest.fixture
def guarded(settings_path, home, next_pass):
    """The user's settings with no pack on, which only the watcher has seen."""
    save(settings_path, THEIRS | hooks("~/guard.sh"))
    script(home / "guard.sh")
    assert next_pass() and alerts() == {}
    return settings_path


def chip(sprag):
    return sprag("hook", "statusline", stdin=json.dumps(payload("statusLine"))).out


def test_a_change_shows_until_it_is_accepted(sprag, guarded, next_pass):
    save(guarded, load(guarded) | denying("Read(.env)"))
    next_pass()
    assert "The deny rule Bash(rm:*) was dropped" in sprag("status").out and CHIP in chip(sprag)
    assert kinds(sprag) == ["permissions-loosened"] and list(alerts()) == ["review"]
    changes(sprag, "--accept")
    assert alerts() == {}
    assert next_pass() and alerts() == {}


def test_a_changed_script_shows_until_it_is_undone(guarded, home, next_pass):
    script(home / "guard.sh", "exit 0")
    next_pass()
    assert "guard.sh has new content" in alerts()["review"]
    script(home / "guard.sh")
    assert next_pass() and alerts() == {}


def test_a_pass_causes_no_further_pass(guarded, next_pass):
    assert not next_pass()
    save(guarded, load(guarded) | hooks("other"))
    assert next_pass() and not next_pass()


def test_the_hourly_pass_looks_at_no_unchanged_place(guarded, next_pass, monkeypatch):
    looked = []
    monkeypatch.setattr(worker, "review_place", lambda subject, *_: looked.append(subject))
    now = time.monotonic()
    monkeypatch.setattr(time, "monotonic", lambda: now + 3700)
    assert next_pass() and looked == []
    monkeypatch.setattr(time, "monotonic", lambda: now + review_alerts.UNCHANGED_SECONDS + 1)
    assert next_pass() and len(looked) == 1


def test_our_own_writes_and_repairs_raise_nothing(sprag, guarded, next_pass):
    before = load(guarded)
    sprag("korean", "on")
    assert next_pass() and alerts() == {}
    save(guarded, before | {"theme": "dark"})
    assert next_pass() and alerts() == {} and changes(sprag) == []


def test_a_repair_does_not_accept_what_came_with_the_overwrite(sprag, guarded, next_pass):
    before = load(guarded)
    sprag("korean", "on")
    save(guarded, before | hooks("~/guard.sh", "evil"))
    next_pass()
    assert "sprag.hooks" in guarded.read_text() and "evil" in alerts()["review"]


def test_a_plugin_that_gets_hooks(guarded, home, next_pass):
    root = install_plugin(home)
    save(guarded, load(guarded) | {"enabledPlugins": {"guards@market": True}})
    assert next_pass() and alerts() == {}
    put(root / "hooks/hooks.json", hooks("new"))
    next_pass()
    assert "plugin guards@market" in alerts()["review"]


def test_a_project_that_was_only_reviewed(sprag, guarded, project, home, next_pass, monkeypatch):
    changes(sprag)
    next_pass()
    path = put(project / ".claude/settings.json", hooks("pulled"))
    next_pass()
    assert f"Run `sprag review` in {project}." in alerts()["review"]
    assert load(path) == hooks("pulled")
    monkeypatch.chdir(home)
    assert "There are changes to review in ~/project" in sprag("review").out
    shutil.move(project, home / "away")
    assert next_pass() and alerts() == {}
    shutil.move(home / "away", project)
    assert next_pass() and list(alerts()) == ["review"]


def test_a_reviewed_file_that_breaks(sprag, guarded, project, next_pass):
    path = put(project / ".claude/settings.json", hooks("guard"))
    changes(sprag)
    save(path, "{")
    next_pass()
    assert "can no longer be reviewed" in alerts()["review"]


def test_the_plugins_of_another_profile(sprag, guarded, home, next_pass, monkeypatch):
    work = put(home / "work/settings.json", {}).parent
    with monkeypatch.context() as patch:
        patch.setenv("CLAUDE_CONFIG_DIR", str(work))
        changes(sprag)
    put(work / "skills/new/.claude-plugin/plugin.json", {"name": "new", **hooks("inline")})
    next_pass()
    assert f"with CLAUDE_CONFIG_DIR set to {work}" in alerts()["review"]
    assert "CLAUDE_CONFIG_DIR" not in os.environ


def test_a_change_in_the_profile_looks_at_no_project(sprag, guarded, next_pass, monkeypatch):
    changes(sprag)
    next_pass()
    looked = []
    environment_of = review_alerts.environment_of
    monkeypatch.setattr(
        review_alerts, "environment_of", lambda p: looked.append(p.project) or environment_of(p)
    )
    save(guarded, load(guarded) | hooks("other"))
    assert next_pass() and looked == [None]


def test_dismissing_accepts_nothing_and_lasts_until_the_next_change(sprag, guarded, next_pass):
    save(guarded, load(guarded) | denying("Read(.env)"))
    next_pass()
    sprag("daemon", "dismiss")
    save(guarded, load(guarded) | {"theme": "dark"})
    assert next_pass() and alerts() == {} and kinds(sprag) == ["permissions-loosened"]
    save(guarded, load(guarded) | denying())
    assert next_pass() and list(alerts()) == ["review"]


def test_lost_memory_does_not_lose_the_alert(guarded, home, next_pass):
    script(home / "guard.sh", "exit 0")
    next_pass()
    runtime.memory_file().write_text("damaged")
    worker.make_pass()
    assert list(alerts()) == ["review"]


@pytest.mark.parametrize("left", [None, {}, {"model": "opus"}, {"theme": "dark"}])
def test_a_wipe_with_no_pack_on(sprag, guarded, next_pass, left):
    before = load(guarded)
    guarded.unlink() if left is None else save(guarded, left)
    next_pass()
    assert "sprag restore" in alerts()["lost"] and "settings lost" in chip(sprag)
    sprag("restore", "--lost")
    assert next_pass() and alerts() == {} and load(guarded) == before | (left or {})


def test_a_small_edit_with_no_pack_on_is_no_wipe(guarded, next_pass):
    save(guarded, {key: value for key, value in load(guarded).items() if key != "model"})
    assert next_pass() and alerts() == {}


def test_the_running_watcher_picks_up_a_review_and_then_a_script(sprag, project):
    put(project / ".claude/settings.json", hooks("./guard.sh"))
    script(project / "guard.sh")
    assert sprag("daemon", "start").code == 0
    changes(sprag)
    script(project / "guard.sh", "exit 0")
    eventually(lambda: CHIP in chip(sprag))
